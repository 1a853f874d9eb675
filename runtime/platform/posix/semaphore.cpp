#include "runtime/platform/semaphore.h"

#include <absl/time/time.h>
#include <semaphore.h>

namespace conatus::platform {

struct Semaphore::State {
  sem_t count;
};

Semaphore::Semaphore() : state_(std::make_unique<State>()) { sem_init(&state_->count, 0, 0); }

Semaphore::~Semaphore() { sem_destroy(&state_->count); }

void Semaphore::release() { sem_post(&state_->count); }

void Semaphore::acquire_until(std::chrono::steady_clock::time_point deadline) {
  const timespec limit = absl::ToTimespec(absl::FromChrono(deadline.time_since_epoch()));
  sem_clockwait(&state_->count, CLOCK_MONOTONIC, &limit);
}

}  // namespace conatus::platform
