// Lines to and from another process. No call waits without a limit, and none raises a signal.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace conatus::outside {

using Deadline = std::chrono::steady_clock::time_point;

// How long to wait for the peer, and whether to give up sooner.
struct Patience {
  std::chrono::milliseconds limit;
  std::function<bool()> is_interrupted;

  [[nodiscard]] Deadline deadline() const { return std::chrono::steady_clock::now() + limit; }
};

// Everything here throws Error. One thread may read while others write.
class Channel {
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

  Channel(int socket, Patience patience) : socket_(socket), patience_(std::move(patience)) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  // A child gets a second to end by itself.
  ~Channel();

  [[nodiscard]] const Patience& patience() const { return patience_; }
  void write(std::string line, Deadline deadline);
  // Nothing if the deadline passes first.
  [[nodiscard]] std::optional<std::string> read(Deadline deadline);
  // Makes a read on another thread end.
  void stop_reading() const;

 private:
  [[nodiscard]] bool wait_for(short events, Deadline deadline) const;
  [[nodiscard]] std::string reason_for_closing() const;

  int socket_;
  pid_t child_ = 0;
  Patience patience_;
  std::mutex writing_;
  std::string buffer_;
  std::size_t line_start_ = 0;
};

}  // namespace conatus::outside
