#include "runtime/agent/scopes.h"

#include <algorithm>

namespace conatus::engine {
namespace {

// Whether the plan's body could give a value to a variable of its goal condition.
bool may_bind_condition(const Frame& frame) {
  const Term& source = frame.plan().source;
  return any_variable(source[goal_condition_part], [&](const Term& slot) {
    const Term& value = frame.values()[slot.slot_index()];
    if (!value.is_empty()) return !is_closed(value);
    return any_variable(source[body_part],
                        [&](const Term& each) { return each.slot_index() == slot.slot_index(); });
  });
}

std::vector<Topic> topics_of_goal_condition(const Frame& frame, const BeliefBase& beliefs) {
  if (may_bind_condition(frame)) return {};
  std::vector<Topic> found = topics::of_condition(
      substitute(frame.plan().source[goal_condition_part], frame.values()), beliefs);
  if (std::ranges::count(found, every_event) > 0) found.clear();
  return found;
}

}  // namespace

void Scopes::add(Frame& frame, const BeliefBase& beliefs) {
  const std::uint64_t number = frame.more().scope = ++last_number_;
  if (!frame.plan().sub_plans.empty()) with_sub_plans_.emplace(number, share(&frame));
  if (!frame.plan().has_goal_condition()) return;
  due_.insert(number);
  watch(conditions_[number] = {share(&frame)}, beliefs);
}

void Scopes::watch(Condition& condition, const BeliefBase& beliefs) {
  Frame& frame = *condition.frame;
  condition.topics = topics_of_goal_condition(frame, beliefs);
  for (const Topic topic : condition.topics) watchers_.add(topic, frame.extras->scope, frame);
}

void Scopes::remove(const Frame& frame) {
  const std::uint64_t number = frame.extras->scope;
  with_sub_plans_.erase(number);
  due_.erase(number);
  if (const auto condition = conditions_.extract(number)) stop_watching(condition.mapped());
}

std::vector<FrameReference> Scopes::with_sub_plans() const {
  std::vector<FrameReference> all;
  all.reserve(with_sub_plans_.size());
  for (const auto& [number, frame] : with_sub_plans_) all.push_back(share(frame.get()));
  return all;
}

void Scopes::notice(const Term& literal) {
  for (const Frame* frame : watchers_.concerned_by(literal)) due_.insert(frame->extras->scope);
}

void Scopes::distrust_topics() {
  for (const Frame* frame : watchers_.all()) {
    stop_watching(conditions_.at(frame->extras->scope));
    due_.insert(frame->extras->scope);
  }
}

FrameReference Scopes::take_due(std::uint64_t after) {
  const auto next = due_.upper_bound(after);
  if (next == due_.end()) return nullptr;
  const Condition& condition = conditions_.at(*next);
  if (!condition.topics.empty()) due_.erase(next);
  return share(condition.frame.get());
}

void Scopes::stop_watching(Condition& condition) {
  for (const Topic topic : std::exchange(condition.topics, {}))
    watchers_.remove(topic, condition.frame->extras->scope);
}

}  // namespace conatus::engine
