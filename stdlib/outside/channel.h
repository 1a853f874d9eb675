// Links to other processes. No call waits without a limit, and none raises a signal.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "stdlib/outside/link.h"

namespace conatus::outside {

inline constexpr std::size_t longest_line = std::size_t{16} << 20U;

// To a child's standard input and output. No shell reads `command`.
[[nodiscard]] std::unique_ptr<Link> link_to_child(const std::vector<std::string>& command,
                                                  const std::filesystem::path& folder,
                                                  const Patience& patience);
// Keeps trying, since the peer may still be starting.
[[nodiscard]] std::unique_ptr<Link> link_to_server(const std::string& host, std::uint16_t port,
                                                   const Patience& patience);
[[nodiscard]] std::unique_ptr<Link> link_to_client(const std::string& host, std::uint16_t port,
                                                   const Patience& patience);

}  // namespace conatus::outside
