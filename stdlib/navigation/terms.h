// The model's values as terms. Readers throw Error, naming the field that is wrong.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "conatus/value.h"
#include "stdlib/navigation/simulation.h"

namespace conatus::navigation {

[[nodiscard]] std::shared_ptr<const Clone> as_clone(const Value& term);
// [X, Y, Heading]
[[nodiscard]] Pose as_pose(std::string_view field, const Value& term);
// A list of disc([X, Y], Radius) and person([X, Y]).
[[nodiscard]] std::vector<Disc> as_obstacles(const Value& term, const Settings& settings);
// `start`, or what term_of() gave.
[[nodiscard]] Memory as_memory(const Value& term);

[[nodiscard]] Value term_of(const Pose& pose);
[[nodiscard]] Value term_of(const Memory& memory);
// How many arrived, intruded and so on, as a list of name(Count).
[[nodiscard]] Value report_on(std::span<const Run> runs);

}  // namespace conatus::navigation
