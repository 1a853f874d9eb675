// The only signal is one that the program raises itself, when a page tells it to stop.
#include "runtime/platform/signals.h"

#include <cstdlib>

namespace conatus::platform {

void handle_ending_signals(SignalHandler handler) {
  for (const int number : {SIGINT, SIGPIPE}) std::signal(number, handler);
}

void signal_closed_pipe() { std::raise(SIGPIPE); }

void die_by_signal(int number) { std::_Exit(128 + number); }

// The page ends a worker that is slow to stop.
void die_by_signal_after(int /*number*/, std::chrono::seconds /*delay*/) {}

// It is raised only while the program waits, so there is nothing to hold back.
struct BlockedSignals::Previous {};

BlockedSignals::BlockedSignals() = default;

BlockedSignals::~BlockedSignals() = default;

}  // namespace conatus::platform
