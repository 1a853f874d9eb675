// The percepts that any agent may get. All are in the namespace `world`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace conatus::world {

// What a class may choose to perceive. An actor always perceives itself.
inline constexpr std::array topic_names = {"positions",  "presence", "orders", "resources",
                                           "containers", "places",   "noise",  "rooms",
                                           "objects",    "jobs"};
inline constexpr std::size_t topics_of_version_1 = 7;

enum class Percept : std::uint8_t {
  at,
  present,
  gone,
  waiting,
  served,
  user,
  queue,
  free_slots,
  supplies,
  count,
  in,
  taken,
  seated,
  noise,
  in_room,
  object,
  property,
  step,
  jobs_done
};

struct PerceptKind {
  std::string_view name;
  std::size_t arity;
  std::string_view topic;
};

// In the order of Percept.
inline constexpr std::array<PerceptKind, 19> percept_kinds = {{
    {"at", 3, "positions"},     {"present", 1, "presence"},     {"gone", 2, "presence"},
    {"waiting", 1, "orders"},   {"served", 1, "orders"},        {"user", 2, "resources"},
    {"queue", 2, "resources"},  {"free_slots", 2, "resources"}, {"supplies", 2, "resources"},
    {"count", 2, "containers"}, {"in", 2, "containers"},        {"taken", 2, "places"},
    {"seated", 2, "places"},    {"noise", 1, "noise"},          {"in_room", 2, "rooms"},
    {"object", 4, "objects"},   {"property", 3, "objects"},     {"step", 3, "jobs"},
    {"jobs_done", 1, "jobs"},
}};

}  // namespace conatus::world
