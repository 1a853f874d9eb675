// Approaches as the page has them: lists of [x, y, heading, action], with the target at the origin.
#pragma once

#include <cstddef>
#include <vector>

#include "stdlib/navigation/simulation.h"
#include "tools/labs/given.h"

namespace conatus::engine::labs {

// In all the approaches of one request: twice the paper's largest set.
inline constexpr std::size_t most_frames = 100'000;

// From [x, y, heading].
[[nodiscard]] navigation::Pose pose_from(const Given& given);
[[nodiscard]] navigation::Action action_from(const Given& given);
[[nodiscard]] std::vector<navigation::Run> runs_from(const Given& approaches);
// The first frame, each `stride`th after it, and the last.
[[nodiscard]] nlohmann::json frames_of(const navigation::Run& run, std::size_t stride = 1);

}  // namespace conatus::engine::labs
