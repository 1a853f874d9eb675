// Child processes. Failures are thrown as std::system_error.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>

#include "runtime/platform/file.h"

namespace conatus::platform {

[[nodiscard]] int process_id();

struct Exit {
  bool is_by_signal = false;
  int number = 0;  // The signal's, or else the exit status.
};

// It dies with this process. The destructor kills what is left of it, and of its process group.
class ChildProcess {
 public:
  // Starts a program in a group of its own, which Ctrl-C does not reach. The channel is a socket,
  // which is its standard input and output.
  ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder);
  // Forks. `work` is given the other end of the channel, and must end the process.
  explicit ChildProcess(absl::FunctionRef<void(Descriptor)> work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] File& channel() { return channel_; }
  void ask_to_end() const;
  // Nothing if it still runs after `limit`.
  [[nodiscard]] std::optional<Exit> wait_for(std::chrono::milliseconds limit) const;
  [[nodiscard]] Exit wait() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
  File channel_;
};

}  // namespace conatus::platform
