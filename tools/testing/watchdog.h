#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "runtime/platform/machine.h"
#include "runtime/system/system.h"

namespace conatus::engine::testing {

// Interrupts the system, unless it is itself destroyed first. On the web it does nothing.
[[nodiscard]] inline std::jthread watchdog(System& system, Time limit) {
  if constexpr (platform::is_web) return {};
  return std::jthread([&system, limit](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, stop, absl::ToChronoNanoseconds(std::min(limit, absl::Hours(1'000'000))),
        [] { return false; });
    if (!stop.stop_requested()) system.interrupt();
  });
}

}  // namespace conatus::engine::testing
