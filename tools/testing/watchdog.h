#pragma once

#include <chrono>
#include <thread>

#include "runtime/platform/machine.h"
#include "runtime/system/system.h"

namespace conatus::engine::testing {

// Interrupts the system, unless it is itself destroyed first. On the web it does nothing.
[[nodiscard]] inline std::jthread watchdog(System& system, Time limit) {
  if constexpr (platform::is_web) return {};
  return std::jthread([&system, limit](const std::stop_token& stop) {
    // Under MinGW, a wait on a stop_token may hang.
    const auto start = std::chrono::steady_clock::now();
    while (!stop.stop_requested() &&
           absl::FromChrono(std::chrono::steady_clock::now() - start) < limit)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (!stop.stop_requested()) system.interrupt();
  });
}

}  // namespace conatus::engine::testing
