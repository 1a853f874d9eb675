// The signals that end a process: Ctrl-C, SIGTERM, a hang-up and a closed pipe.
#pragma once

#include <chrono>
#include <csignal>
#include <memory>

namespace conatus::platform {

using SignalHandler = void (*)(int number);

inline constexpr int ctrl_c = SIGINT;

// `handler` ends the calling thread's wait for input. It runs on that thread, or on Windows on one
// of its own. A file that passes `ulimit -f` becomes a failed write, and not a death.
void handle_ending_signals(SignalHandler handler);
// Calls that handler as a closed pipe would. A library may have turned the signal itself off.
void signal_closed_pipe();
[[noreturn]] void die_by_signal(int number);
// Replaces an earlier one. A delay of zero only cancels that.
void die_by_signal_after(int number, std::chrono::seconds delay);

// While there is one, Ctrl-C calls only `handler`, and ends no wait for input.
class InterruptHandler {
 public:
  explicit InterruptHandler(SignalHandler handler);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  struct Previous;

  std::unique_ptr<Previous> previous_;
};

// While there is one, those signals wait. A thread that is started meanwhile never takes them.
class BlockedSignals {
 public:
  BlockedSignals();
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

 private:
  struct Previous;

  std::unique_ptr<Previous> previous_;
};

}  // namespace conatus::platform
