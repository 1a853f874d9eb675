#include "tools/command/signals.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "runtime/platform/process.h"
#include "runtime/platform/signals.h"
#include "runtime/system/system.h"
#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

// What the handlers see.
struct SignalState {
  std::atomic<int> orderly_ends = 0;
  std::atomic<System*> system = nullptr;
  std::atomic<bool> is_cut_short = false;
  std::atomic<bool> has_deadline = true;
  std::atomic<int> first = 0;
  std::atomic<std::chrono::steady_clock::time_point> first_at;
};

constinit SignalState signal_state;

void set_deadline() {
  constexpr std::chrono::seconds time_to_tidy_up(5);
  if (signal_state.first == 0) return;
  platform::die_by_signal_after(
      signal_state.first, signal_state.has_deadline ? time_to_tidy_up : std::chrono::seconds());
}

void take_signal(int number) {
  // `timeout` sends its signal twice in a row.
  constexpr std::chrono::milliseconds shortest_repeat(100);
  const auto now = std::chrono::steady_clock::now();
  if (signal_state.first != 0) {
    if (number == platform::ctrl_c && now - signal_state.first_at.load() > shortest_repeat)
      platform::die_by_signal(number);
    return;
  }
  if (signal_state.orderly_ends == 0) platform::die_by_signal(number);
  signal_state.first = number;
  signal_state.first_at = now;
  set_deadline();
  cut_short();
}

}  // namespace

void watch_signals() { platform::handle_ending_signals(take_signal); }

OrderlyEnd::OrderlyEnd(System* system) : outer_(signal_state.system.exchange(system)) {
  ++signal_state.orderly_ends;
  if (is_cut_short()) cut_short();
}

OrderlyEnd::~OrderlyEnd() {
  const platform::BlockedSignals blocked;  // A handler on another thread may be using the system.
  --signal_state.orderly_ends;
  signal_state.system = outer_;
}

NoDeadline::NoDeadline() {
  signal_state.has_deadline = false;
  set_deadline();
}

NoDeadline::~NoDeadline() {
  signal_state.has_deadline = true;
  set_deadline();
}

void cut_short() {
  signal_state.is_cut_short = true;
  if (System* system = signal_state.system) system->interrupt();
}

bool is_cut_short() { return signal_state.is_cut_short; }

int last_status(int status) {
  if (signal_state.first == 0) return status == 0 && is_cut_short() ? status_failed : status;
  std::fflush(stdout);  // What a plugin has printed.
  platform::die_by_signal(signal_state.first);
}

void exit_now(int status) { platform::exit_at_once(last_status(status)); }

}  // namespace conatus::engine::cli
