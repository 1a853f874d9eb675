#include "bindings/python/native/ctrl_c.h"

#include <unistd.h>

#include <atomic>

namespace conatus::python {
namespace {

constinit std::atomic<CtrlC*> innermost = nullptr;

}  // namespace

CtrlC::CtrlC(System& system) : system_(&system) {
  if (gettid() != getpid()) return;
  sigaction(SIGINT, nullptr, &replaced_);
  if (replaced_.sa_handler == SIG_DFL || replaced_.sa_handler == SIG_IGN ||
      (replaced_.sa_flags & SA_SIGINFO) != 0)
    return;
  sigevent again = {};
  again.sigev_notify = SIGEV_SIGNAL;
  again.sigev_signo = SIGINT;
  if (timer_create(CLOCK_MONOTONIC, &again, &reminder_) != 0) return;
  is_watching_ = true;
  outer_ = innermost;
  pythons_handler_ =
      replaced_.sa_handler == take_signal ? outer_->pythons_handler_ : replaced_.sa_handler;
  innermost = this;
  struct sigaction ours = replaced_;
  ours.sa_handler = take_signal;
  sigaction(SIGINT, &ours, nullptr);
}

CtrlC::~CtrlC() {
  if (!is_watching_) return;
  timer_delete(reminder_);
  sigaction(SIGINT, &replaced_, nullptr);
  innermost = outer_;
  if (count_ == 1) pythons_handler_(SIGINT);
}

void CtrlC::take_signal(int number) {
  CtrlC* self = innermost;
  if (self == nullptr) return;
  self->count_ = self->count_ + 1;
  self->count_ <= 2 ? self->system_->pause() : self->system_->interrupt();
  if (self->count_ > 1) return self->pythons_handler_(number);
  constexpr itimerspec patience = {.it_value = {.tv_nsec = 500'000'000}};
  timer_settime(self->reminder_, 0, &patience, nullptr);
}

}  // namespace conatus::python
