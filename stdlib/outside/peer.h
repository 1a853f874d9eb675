// Speaks the protocol to an environment in another process.
#pragma once

#include <memory>

#include "conatus/environment.h"
#include "stdlib/outside/channel.h"

namespace conatus::outside {

// Greets the peer, and throws Error unless it answers.
[[nodiscard]] std::unique_ptr<Environment> make_peer(World& world, std::unique_ptr<Channel> channel,
                                                     bool is_free_running);

}  // namespace conatus::outside
