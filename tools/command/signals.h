// How the process ends when it is cut short.
//
// Ctrl-C, SIGTERM, a hang-up or a closed pipe ends it at once, unless there is an OrderlyEnd.
// Either way it dies by that signal, since only that stops a shell's loop.
#pragma once

namespace conatus::engine {
class System;
}  // namespace conatus::engine

namespace conatus::engine::cli {

// First of all. It also makes a file that passes `ulimit -f` a failed write, and not a death.
void watch_signals();

// While there is one, a signal only cuts the work short, and interrupts `system`. The process then
// has five seconds to end, or until a second Ctrl-C. Only for the main thread.
class OrderlyEnd {
 public:
  explicit OrderlyEnd(System* system = nullptr);
  OrderlyEnd(const OrderlyEnd&) = delete;
  OrderlyEnd& operator=(const OrderlyEnd&) = delete;
  ~OrderlyEnd();

 private:
  System* outer_;
};

// While there is one, those five seconds do not run. Only for the main thread.
class NoDeadline {
 public:
  NoDeadline();
  NoDeadline(const NoDeadline&) = delete;
  NoDeadline& operator=(const NoDeadline&) = delete;
  ~NoDeadline();
};

// For output that is being lost: the work stops as for a signal, and the command fails.
void cut_short();
[[nodiscard]] bool is_cut_short();

// Dies if there has been a signal, and otherwise gives the status to exit with.
[[nodiscard]] int last_status(int status);
// With that status, and without freeing anything.
[[noreturn]] void exit_now(int status);

}  // namespace conatus::engine::cli
