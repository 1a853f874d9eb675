#include "runtime/platform/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace conatus::platform {
namespace {

pthread_t handling_thread;
SignalHandler ending_handler = die_by_signal;
std::atomic<int> delayed_signal = 0;

struct sigaction set_handler(int number, SignalHandler handler, int flags = 0) {
  struct sigaction action = {};
  struct sigaction previous = {};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigfillset(&action.sa_mask);
  sigaction(number, &action, &previous);
  return previous;
}

void pass_to_handling_thread(int number) {
  const int saved = errno;
  if (pthread_equal(pthread_self(), handling_thread) != 0) {
    ending_handler(number);
  } else {
    pthread_kill(handling_thread, number);
  }
  errno = saved;
}

}  // namespace

void handle_ending_signals(SignalHandler handler) {
  handling_thread = pthread_self();
  ending_handler = handler;
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) set_handler(number, pass_to_handling_thread);
  // It stays ignored under nohup.
  if (set_handler(SIGHUP, SIG_IGN).sa_handler != SIG_IGN)
    set_handler(SIGHUP, pass_to_handling_thread);
  set_handler(SIGXFSZ, [](int /*number*/) {});  // Other programs would inherit SIG_IGN.
}

void signal_closed_pipe() { pass_to_handling_thread(SIGPIPE); }

void die_by_signal(int number) {
  set_handler(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
  std::_Exit(128 + number);  // The first process of a container cannot kill itself.
}

void die_by_signal_after(int number, std::chrono::seconds delay) {
  delayed_signal = number;
  set_handler(SIGALRM, [](int /*alarm*/) { die_by_signal(delayed_signal); });
  alarm(static_cast<unsigned>(delay.count()));
}

struct InterruptHandler::Previous {
  struct sigaction action;
};

InterruptHandler::InterruptHandler(SignalHandler handler)
    : previous_(std::make_unique<Previous>()) {
  previous_->action = set_handler(SIGINT, handler, SA_RESTART);
}

InterruptHandler::~InterruptHandler() { sigaction(SIGINT, &previous_->action, nullptr); }

struct BlockedSignals::Previous {
  sigset_t mask;
};

BlockedSignals::BlockedSignals() : previous_(std::make_unique<Previous>()) {
  sigset_t all;
  sigfillset(&all);
  sigdelset(&all, SIGALRM);  // A process that is slow to end must still be ended.
  pthread_sigmask(SIG_BLOCK, &all, &previous_->mask);
}

BlockedSignals::~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &previous_->mask, nullptr); }

}  // namespace conatus::platform
