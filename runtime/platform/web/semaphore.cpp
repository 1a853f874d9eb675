#include "runtime/platform/semaphore.h"

// Lets JavaScript's event loop run, for at most that long. bindings/web defines it.
extern "C" void conatus_wait(double milliseconds);

namespace conatus::platform {

struct Semaphore::State {
  bool is_released = false;
};

Semaphore::Semaphore() : state_(std::make_unique<State>()) {}

Semaphore::~Semaphore() = default;

void Semaphore::release() { state_->is_released = true; }

// The event loop stands for the other threads, so it gets a turn even if the deadline has passed.
void Semaphore::acquire_until(std::chrono::steady_clock::time_point deadline) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  if (!state_->is_released)
    conatus_wait(Milliseconds(deadline - std::chrono::steady_clock::now()).count());
  state_->is_released = false;
}

}  // namespace conatus::platform
