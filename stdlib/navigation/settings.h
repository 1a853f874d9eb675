// What the paper leaves open. docs/navigation.md explains each setting.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "conatus/value.h"

namespace conatus::navigation {

struct Settings {
  std::size_t k = 1;
  bool printed_metric = false;

  double step_seconds = 0.05;
  double step_metres = 0.05;
  double step_degrees = 4;
  std::size_t step_limit = 1000;

  double goal = 0;  // The recordings give it.
  double arrival_bearing = 60;
  double arrival_facing = 45;
  double intrusion = 0.45;

  bool guards = true;
  double stall_metres = 0.5;
  std::size_t stall_steps = 60;
  std::size_t escape_steps = 10;
  double homing_facing = 10;

  bool avoidance = true;
  double clearance = 0.3;
  double person_radius = 0.3;
  double look_ahead = 1;
  double look_behind = 0.1;
  std::size_t detour_steps = 10;

  std::size_t round_runs = 48;
  double nearest_start = 4;
  double farthest_start = 14;

  // Throws Error if there is no such setting, or the value does not suit it.
  void set(const std::string& name, const Value& value);
  // Each as name(Value).
  [[nodiscard]] std::vector<Value> terms() const;
};

}  // namespace conatus::navigation
