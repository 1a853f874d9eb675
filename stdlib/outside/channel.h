// Lines to and from another process. No call waits without a limit, and none raises a signal.
#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "stdlib/outside/link.h"

namespace conatus::outside {

class Channel final : public Link {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20U;

  // The child's standard input and output are the channel. No shell reads `command`.
  [[nodiscard]] static std::unique_ptr<Channel> spawn(const std::vector<std::string>& command,
                                                      const std::filesystem::path& folder,
                                                      const Patience& patience);
  // Keeps trying, since the peer may still be starting.
  [[nodiscard]] static std::unique_ptr<Channel> connect(const std::string& host, std::uint16_t port,
                                                        const Patience& patience);
  [[nodiscard]] static std::unique_ptr<Channel> listen(const std::string& host, std::uint16_t port,
                                                       const Patience& patience);

  Channel(int socket, Patience patience) : Link(std::move(patience)), socket_(socket) {}
  // Kills what is left of a child's process group.
  ~Channel() override;

  void write(std::string line, Deadline deadline) override;
  [[nodiscard]] std::optional<std::string> read(Deadline deadline) override;
  void stop_reading() const override;
  // Throws unless the child ends well within `limit`.
  void finish(std::chrono::milliseconds limit) override;

 private:
  [[nodiscard]] bool wait_for(short events, Deadline deadline) const;
  [[nodiscard]] std::string reason_for_closing() const;

  int socket_;
  pid_t child_ = 0;
  std::array<int, 2> lifeline_ = {-1, -1};
  mutable std::atomic<bool> has_stopped_reading_ = false;
  std::mutex writing_;
  std::string buffer_;
  std::size_t line_start_ = 0;
};

}  // namespace conatus::outside
