// Speaks the protocol to an environment in another process.
#pragma once

#include <memory>
#include <string>

#include "conatus/environment.h"
#include "stdlib/outside/link.h"

namespace conatus::outside {

// Greets the peer, and throws Error unless it answers.
[[nodiscard]] std::unique_ptr<Environment> make_peer(World& world, std::string name,
                                                     std::unique_ptr<Link> link,
                                                     bool is_free_running);

}  // namespace conatus::outside
