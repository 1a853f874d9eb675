#pragma once

#include <absl/time/time.h>
#include <semaphore.h>

#include <chrono>

namespace conatus::platform {

// Unlike the standard library's, it may be released in a signal handler.
class Semaphore {
 public:
  Semaphore() { sem_init(&count_, 0, 0); }
  Semaphore(const Semaphore&) = delete;
  Semaphore& operator=(const Semaphore&) = delete;
  ~Semaphore() { sem_destroy(&count_); }

  void release() { sem_post(&count_); }
  // A signal also ends the wait.
  void acquire_until(std::chrono::steady_clock::time_point deadline) {
    const timespec limit = absl::ToTimespec(absl::FromChrono(deadline.time_since_epoch()));
    sem_clockwait(&count_, CLOCK_MONOTONIC, &limit);
  }

 private:
  sem_t count_{};
};

}  // namespace conatus::platform
