// How a system is to run.
#pragma once

#include <cstdint>

#include "runtime/agent/monitor.h"
#include "runtime/syntax/decode.h"
#include "runtime/system/clock.h"
#include "runtime/term/limits.h"

namespace conatus::engine {

struct SystemOptions {
  ClockKind clock = ClockKind::real;
  double speed = 0;  // Of the simulated clock; zero is as fast as it can go.
  Time until = never;
  Time think_time;  // Of each reasoning cycle.
  std::uint64_t seed = 0;
  std::size_t threads = 1;
  bool keep_alive = false;
  // The run is to be saved when it is cut short. So it stops only between rounds, and leaves no
  // trace of having stopped.
  bool is_saved = false;
  bool profile = false;
  bool reports_messages = false;
  bool reports_goals = false;
  Limits limits;
  syntax::Encoding encoding;
  Monitor* monitor = nullptr;  // It must outlive the system.
};

}  // namespace conatus::engine
