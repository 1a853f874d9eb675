// The frames in progress whose plans have sub-plans or a goal condition.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "runtime/agent/frame.h"

namespace conatus::engine {

class Scopes {
 public:
  void add(Frame& frame) {
    frame.more().scope = ++last_number_;
    if (!frame.plan->sub_plans.empty()) with_sub_plans_.emplace(last_number_, share(&frame));
    if (frame.plan->has_goal_condition()) with_conditions_.emplace(last_number_, share(&frame));
  }
  // Somebody else holds the frame too.
  void remove(const Frame& frame) {
    with_sub_plans_.erase(frame.extras->scope);
    with_conditions_.erase(frame.extras->scope);
  }

  [[nodiscard]] bool has_conditions() const { return !with_conditions_.empty(); }
  // These give the oldest first.
  [[nodiscard]] std::vector<FrameReference> with_sub_plans() const { return copy(with_sub_plans_); }
  [[nodiscard]] std::vector<FrameReference> with_conditions() const {
    return copy(with_conditions_);
  }

 private:
  using Frames = std::map<std::uint64_t, FrameReference>;

  static std::vector<FrameReference> copy(const Frames& frames) {
    std::vector<FrameReference> all;
    all.reserve(frames.size());
    for (const auto& [number, frame] : frames) all.push_back(share(frame.get()));
    return all;
  }

  Frames with_sub_plans_;
  Frames with_conditions_;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
