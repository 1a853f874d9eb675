#include "runtime/platform/semaphore.h"

#include <array>
#include <climits>

#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

// A plain wait may be 16 ms late.
Handle precise_timer() {
  constexpr DWORD high_resolution = 2;  // MinGW's headers lack its name.
  HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS);
  return owned(timer != nullptr ? timer : CreateWaitableTimerW(nullptr, FALSE, nullptr));
}

}  // namespace

struct Semaphore::State {
  Handle count = owned(CreateSemaphoreW(nullptr, 0, LONG_MAX, nullptr));
  Handle timer = precise_timer();
};

Semaphore::Semaphore() : state_(std::make_unique<State>()) {}

Semaphore::~Semaphore() = default;

void Semaphore::release() { ReleaseSemaphore(state_->count.get(), 1, nullptr); }

void Semaphore::acquire_until(std::chrono::steady_clock::time_point deadline) {
  using Ticks = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
  const Ticks left = std::chrono::ceil<Ticks>(deadline - std::chrono::steady_clock::now());
  if (left.count() <= 0) return;
  LARGE_INTEGER due;
  due.QuadPart = -left.count();  // A negative time counts from now.
  SetWaitableTimer(state_->timer.get(), &due, 0, nullptr, nullptr, FALSE);
  const std::array<HANDLE, 2> either = {state_->count.get(), state_->timer.get()};
  WaitForMultipleObjects(2, either.data(), FALSE, INFINITE);
}

}  // namespace conatus::platform
