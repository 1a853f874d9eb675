#pragma once

#include <atomic>
#include <csignal>

#include "runtime/system/system.h"

namespace conatus::engine::cli {

// Makes Ctrl-C end the run in good order. A second one ends the process at once.
class InterruptOnSignal {
 public:
  explicit InterruptOnSignal(System& system) {
    target = &system;
    struct sigaction action = {};
    action.sa_handler = [](int /*number*/) {
      if (System* running = target) running->interrupt();
    };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
  }
  InterruptOnSignal(const InterruptOnSignal&) = delete;
  InterruptOnSignal& operator=(const InterruptOnSignal&) = delete;
  ~InterruptOnSignal() { target = nullptr; }

 private:
  static inline std::atomic<System*> target = nullptr;
};

}  // namespace conatus::engine::cli
