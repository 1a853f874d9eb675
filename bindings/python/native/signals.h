// Python takes a signal only when its own code runs, which may be never while agents think.
#pragma once

#include <array>
#include <csignal>
#include <ctime>

#include "conatus/system.h"

namespace conatus::python {

// While it lasts on the main thread, a signal that Python handles pauses the system between two
// rounds, so that the handler runs.
//
// Python gets Ctrl-C only after that, so that no goal fails. If an action keeps the round from
// ending, Python gets it there. If even that does not help, a further Ctrl-C stops the system for
// good. It gets the others at once, since an action may have set an alarm for itself.
class SignalWatch {
 public:
  explicit SignalWatch(System& system);
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch();

 private:
  static constexpr std::array watched = {SIGINT, SIGTERM, SIGALRM, SIGHUP, SIGUSR1, SIGUSR2};

  static void take_signal(int number);

  System* system_;
  SignalWatch* outer_ = nullptr;  // An action may run another system.
  bool is_watching_ = false;
  std::array<bool, watched.size()> has_replaced_ = {};
  timer_t reminder_ = {};
  volatile std::sig_atomic_t ctrl_c_count_ = 0;
};

}  // namespace conatus::python
