#include "tools/command/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime/system/system.h"
#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

// What the handlers see.
struct SignalState {
  pthread_t main_thread{};
  std::atomic<int> orderly_ends = 0;
  std::atomic<System*> system = nullptr;
  std::atomic<bool> is_cut_short = false;
  std::atomic<int> first = 0;
  std::atomic<std::chrono::steady_clock::time_point> first_at;
};

constinit SignalState signal_state;

// Without SA_RESTART, so that a wait for input ends.
void set_handler(int number, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigfillset(&action.sa_mask);
  sigaction(number, &action, nullptr);
}

[[noreturn]] void die_by(int number) {
  set_handler(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
  std::_Exit(128 + number);  // The first process of a container cannot kill itself.
}

void take_signal(int number) {
  constexpr unsigned seconds_to_tidy_up = 5;
  // `timeout` sends its signal twice in a row.
  constexpr std::chrono::milliseconds shortest_repeat(100);
  const auto now = std::chrono::steady_clock::now();
  if (signal_state.first != 0) {
    if (number == SIGINT && now - signal_state.first_at.load() > shortest_repeat) die_by(number);
    return;
  }
  if (signal_state.orderly_ends == 0) die_by(number);
  signal_state.first = number;
  signal_state.first_at = now;
  set_handler(SIGALRM, [](int /*alarm*/) { die_by(signal_state.first); });
  alarm(seconds_to_tidy_up);
  cut_short();
}

// On the main thread, the system cannot be destroyed in the meantime.
void handle_signal(int number) {
  const int saved = errno;
  if (pthread_equal(pthread_self(), signal_state.main_thread) != 0) {
    take_signal(number);
  } else {
    pthread_kill(signal_state.main_thread, number);
  }
  errno = saved;
}

}  // namespace

void watch_signals() {
  signal_state.main_thread = pthread_self();
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) set_handler(number, handle_signal);
  struct sigaction hang_up = {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) set_handler(SIGHUP, handle_signal);  // As under nohup.
  // Other programs would inherit SIG_IGN.
  set_handler(SIGXFSZ, [](int /*number*/) {});
}

OrderlyEnd::OrderlyEnd(System* system) : outer_(signal_state.system.exchange(system)) {
  ++signal_state.orderly_ends;
  if (is_cut_short()) cut_short();
}

OrderlyEnd::~OrderlyEnd() {
  --signal_state.orderly_ends;
  signal_state.system = outer_;
}

void cut_short() {
  signal_state.is_cut_short = true;
  if (System* system = signal_state.system) system->interrupt();
}

bool is_cut_short() { return signal_state.is_cut_short; }

int last_status(int status) {
  if (signal_state.first == 0) return status == 0 && is_cut_short() ? status_failed : status;
  std::fflush(stdout);  // What a plugin has printed.
  die_by(signal_state.first);
}

void exit_now(int status) { std::_Exit(last_status(status)); }

void note_closed_pipe() { handle_signal(SIGPIPE); }

}  // namespace conatus::engine::cli
