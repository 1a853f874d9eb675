// The rows that a run adds to its tables.
#pragma once

#include <string_view>

#include "conatus/value.h"

namespace conatus::engine {

// The table that has the points of every series, in the fields `name` and `value`.
inline constexpr const char* series_table = "series";

// Throws Error unless it is like census(age(34), town("Leeds")).
void check_row(const Value& row);

// Called between rounds, in an order that does not depend on threads. An Error ends the run.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  // `agent` is empty for a point of a series.
  virtual void record(double seconds, std::string_view agent, const Value& row) = 0;
  // `will_sleep` if real time is about to pass with nothing to do.
  virtual void end_instant(bool will_sleep) = 0;
};

}  // namespace conatus::engine
