#pragma once

#include <chrono>
#include <memory>

namespace conatus::platform {

// Unlike the standard library's, it may be released in a signal handler.
class Semaphore {
 public:
  Semaphore();
  Semaphore(const Semaphore&) = delete;
  Semaphore& operator=(const Semaphore&) = delete;
  ~Semaphore();

  void release();
  // A signal may also end the wait.
  void acquire_until(std::chrono::steady_clock::time_point deadline);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace conatus::platform
