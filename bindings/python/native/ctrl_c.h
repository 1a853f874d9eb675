// Python takes a signal only when its own code runs, which may be never while agents think.
#pragma once

#include <csignal>
#include <ctime>

#include "conatus/system.h"

namespace conatus::python {

// While it lasts on the main thread, Ctrl-C pauses the system between two rounds, and Python gets
// the signal afterwards. If an action keeps the round from ending, Python gets it there. If even
// that does not help, a further Ctrl-C stops the system for good.
class CtrlC {
 public:
  explicit CtrlC(System& system);
  CtrlC(const CtrlC&) = delete;
  CtrlC& operator=(const CtrlC&) = delete;
  ~CtrlC();

 private:
  static void take_signal(int number);

  System* system_;
  CtrlC* outer_ = nullptr;  // An action may run another system.
  bool is_watching_ = false;
  struct sigaction replaced_ = {};
  void (*pythons_handler_)(int) = nullptr;
  timer_t reminder_ = {};
  volatile std::sig_atomic_t count_ = 0;
};

}  // namespace conatus::python
