// The frames in progress whose plans have sub-plans or a goal condition. Each has a number.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "runtime/agent/frame.h"
#include "runtime/agent/topics.h"

namespace conatus::engine {

class Scopes {
 public:
  void add(Frame& frame, const BeliefBase& beliefs);
  // Somebody else holds the frame too.
  void remove(const Frame& frame);
  // Oldest first.
  [[nodiscard]] std::vector<FrameReference> with_sub_plans() const;

  // A condition is due at first, and after an event on one of its topics. One that could come true
  // in any other way has none, and is always due.
  [[nodiscard]] bool has_conditions() const { return !conditions_.empty(); }
  [[nodiscard]] bool is_watching() const { return !watchers_.empty(); }
  void notice(const Term& literal);
  // After a change of rules, the topics no longer cover the conditions.
  void distrust_topics();
  // The oldest whose condition is due, among those after that number. May be null.
  [[nodiscard]] FrameReference take_due(std::uint64_t after);

 private:
  template <typename>
  friend struct Layout;

  struct Condition {
    FrameReference frame;
    std::vector<Topic> topics;
  };
  void watch(Condition& condition, const BeliefBase& beliefs);
  void stop_watching(Condition& condition);

  std::map<std::uint64_t, FrameReference> with_sub_plans_;
  std::map<std::uint64_t, Condition> conditions_;
  std::set<std::uint64_t> due_;
  TopicTable<Frame> watchers_;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
