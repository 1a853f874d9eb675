#include "bindings/python/native/signals.h"

#include <unistd.h>

#include <atomic>

namespace conatus::python {
namespace {

constinit std::atomic<SignalWatch*> innermost = nullptr;
constinit std::array<void (*)(int), NSIG> pythons_handlers = {};  // By signal.

}  // namespace

SignalWatch::SignalWatch(System& system) : system_(&system) {
  if (gettid() != getpid()) return;
  sigevent again = {};
  again.sigev_notify = SIGEV_SIGNAL;
  again.sigev_signo = SIGINT;
  if (timer_create(CLOCK_MONOTONIC, &again, &reminder_) != 0) return;
  is_watching_ = true;
  outer_ = innermost;
  innermost = this;
  for (std::size_t index = 0; index < watched.size(); ++index) {
    struct sigaction action = {};
    sigaction(watched[index], nullptr, &action);
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
        action.sa_handler == take_signal || (action.sa_flags & SA_SIGINFO) != 0)
      continue;
    pythons_handlers[static_cast<std::size_t>(watched[index])] = action.sa_handler;
    action.sa_handler = take_signal;
    has_replaced_[index] = sigaction(watched[index], &action, nullptr) == 0;
  }
}

SignalWatch::~SignalWatch() {
  if (!is_watching_) return;
  timer_delete(reminder_);
  for (std::size_t index = 0; index < watched.size(); ++index) {
    if (!has_replaced_[index]) continue;
    struct sigaction action = {};
    sigaction(watched[index], nullptr, &action);
    if (action.sa_handler != take_signal) continue;  // An action has set its own.
    action.sa_handler = pythons_handlers[static_cast<std::size_t>(watched[index])];
    sigaction(watched[index], &action, nullptr);
  }
  innermost = outer_;
  if (ctrl_c_count_ == 1) pythons_handlers[SIGINT](SIGINT);
}

void SignalWatch::take_signal(int number) {
  SignalWatch* self = innermost;
  const auto pythons_handler = pythons_handlers[static_cast<std::size_t>(number)];
  if (self == nullptr) return pythons_handler(number);
  if (number != SIGINT) {
    pythons_handler(number);
    return self->system_->pause();
  }
  self->ctrl_c_count_ = self->ctrl_c_count_ + 1;
  self->ctrl_c_count_ <= 2 ? self->system_->pause() : self->system_->interrupt();
  if (self->ctrl_c_count_ > 1) return pythons_handler(number);
  constexpr itimerspec patience = {.it_value = {.tv_nsec = 500'000'000}};
  timer_settime(self->reminder_, 0, &patience, nullptr);
}

}  // namespace conatus::python
