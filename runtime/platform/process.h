// Child processes. Failures are thrown as std::system_error.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>

#include "runtime/platform/file.h"

namespace conatus::platform {

[[nodiscard]] int process_id();
// Runs no destructor, and flushes no stream.
[[noreturn]] void exit_at_once(int status);

struct Exit {
  bool is_by_signal = false;
  int number = 0;  // The signal's, or else the exit status.
};

// What a copy of this program is to do, on a system that cannot fork.
struct Assignment {
  std::string task;
  File channel;
  File shared;
};

// Nothing, unless this process is such a copy. Only the first call gets it.
[[nodiscard]] std::optional<Assignment> own_assignment();

// It dies with this process. The destructor kills what is left of it, and of its process group.
class ChildProcess {
 public:
  // Starts a program in a group of its own, which Ctrl-C does not reach. This one may also throw
  // std::runtime_error.
  ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder);
  // Forks. `work` is given the other end of the channel, and must end the process. Windows starts
  // this program again instead, with the same arguments, and with an Assignment.
  ChildProcess(absl::FunctionRef<void(Descriptor)> work, const std::string& task,
               Descriptor shared);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // That of a program, which is its standard input and output. The caller closes it.
  [[nodiscard]] std::intptr_t take_socket();
  // These two are for a copy of this process.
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
