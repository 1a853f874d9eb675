#include "runtime/platform/signals.h"

#include <atomic>
#include <mutex>
#include <thread>

#include "runtime/platform/process.h"
#include "runtime/platform/semaphore.h"
#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

struct Signals {
  std::recursive_mutex delivering;
  SignalHandler ending_handler = die_by_signal;
  SignalHandler interrupt_handler = nullptr;
  std::atomic<int> delivered = 0;
  std::atomic<int> delays = 0;
  Semaphore wakes;
};

// Never destroyed, since a handler may run while the process ends.
Signals& signals() {
  static Signals& all = *new Signals;
  return all;
}

// Windows starts a thread for each call.
BOOL WINAPI take_console_event(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
    deliver_signal(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
  } else {
    deliver_signal(hang_up);
    Sleep(INFINITE);  // The window is closing, and to return would end the process at once.
  }
  return TRUE;
}

}  // namespace

void deliver_signal(int number) {
  const std::scoped_lock lock(signals().delivering);
  if (number == SIGINT && signals().interrupt_handler != nullptr)
    return signals().interrupt_handler(number);
  signals().ending_handler(number);
  ++signals().delivered;
  signals().wakes.release();
  CancelIoEx(handle_of(standard_input), nullptr);
}

bool nap(std::chrono::milliseconds length) {
  const int before = signals().delivered;
  signals().wakes.acquire_until(std::chrono::steady_clock::now() + length);
  return signals().delivered != before;
}

void handle_ending_signals(SignalHandler handler) {
  signals().ending_handler = handler;
  SetConsoleCtrlHandler(take_console_event, TRUE);
}

void signal_closed_pipe() { deliver_signal(closed_pipe); }

// By this status a shell knows that its user has pressed Ctrl-C.
void die_by_signal(int number) {
  exit_at_once(number == SIGINT ? static_cast<int>(STATUS_CONTROL_C_EXIT) : 128 + number);
}

void die_by_signal_after(int number, std::chrono::seconds delay) {
  const int own = ++signals().delays;
  if (delay.count() == 0) return;
  std::thread([=] {
    std::this_thread::sleep_for(delay);
    if (signals().delays == own) die_by_signal(number);
  }).detach();
}

struct InterruptHandler::Previous {
  SignalHandler handler;
};

InterruptHandler::InterruptHandler(SignalHandler handler)
    : previous_(std::make_unique<Previous>()) {
  const BlockedSignals blocked;
  previous_->handler = std::exchange(signals().interrupt_handler, handler);
}

InterruptHandler::~InterruptHandler() {
  const std::scoped_lock lock(signals().delivering);
  signals().interrupt_handler = previous_->handler;
}

struct BlockedSignals::Previous {};

BlockedSignals::BlockedSignals() { signals().delivering.lock(); }

BlockedSignals::~BlockedSignals() { signals().delivering.unlock(); }

}  // namespace conatus::platform
