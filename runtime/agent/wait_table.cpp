#include "runtime/agent/wait_table.h"

#include <algorithm>

namespace conatus::engine {
namespace {

bool is_for_goal(const Wait& wait) {
  return wait.kind == Wait::Kind::event && !wait.topics.empty() &&
         operator_of<TriggerKind>(wait.awaited) > TriggerKind::belief_removed;
}

}  // namespace

TimerKey WaitTable::set_timer(Time due, Timer timer) {
  auto& together = timers_.try_emplace(timers_.end(), due)->second;
  together.emplace_hint(together.end(), ++last_number_, std::move(timer));
  return {due, last_number_};
}

void WaitTable::cancel_timer(std::optional<TimerKey>& key) {
  if (!key) return;
  const auto together = timers_.find(key->first);
  together->second.erase(key->second);
  if (together->second.empty()) timers_.erase(together);
  key.reset();
}

std::vector<const Event*> WaitTable::scheduled_events() const {
  std::vector<const Event*> events;
  for (const auto& [due, timers] : timers_) {
    for (const auto& [number, timer] : timers)
      if (timer.event) events.push_back(timer.event.get());
  }
  return events;
}

void WaitTable::cancel_scheduled_events() {
  for (auto& [due, together] : timers_) {
    std::erase_if(together, [](const auto& entry) { return entry.second.event != nullptr; });
  }
  std::erase_if(timers_, [](const auto& entry) { return entry.second.empty(); });
}

WaitTable::Timer WaitTable::take_next_timer() {
  auto& together = timers_.begin()->second;
  Timer timer = std::move(together.extract(together.begin()).mapped());
  if (together.empty()) timers_.erase(timers_.begin());
  if (timer.waiter != nullptr) timer.waiter->wait->timer.reset();
  if (timer.deadline != nullptr) timer.deadline->extras->deadline.reset();
  return timer;
}

bool WaitTable::all_yielding(absl::FunctionRef<bool(const Intention&)> holds) const {
  if (timers_.empty()) return true;
  for (const auto& [number, timer] : timers_.begin()->second) {
    if (timer.waiter == nullptr || !timer.waiter->wait->is_yield) break;
    if (!holds(*timer.waiter)) return false;
  }
  return true;
}

void WaitTable::add(Intention& intention, const BeliefBase& beliefs, Time timeout) {
  Wait& wait = *intention.wait;
  if (timeout != never) wait.timer = set_timer(wait.since + timeout, {.waiter = &intention});
  if (wait.kind == Wait::Kind::answer) return add_asker(intention);
  wait.number = ++last_number_;
  watch(intention, beliefs);
}

void WaitTable::add_asker(Intention& intention) {
  if (first_asker_ == nullptr) {
    first_asker_ = &intention;
  } else {
    askers_.emplace(intention.wait->number, &intention);
  }
}

void WaitTable::watch(Intention& intention, const BeliefBase& beliefs) {
  Wait& wait = *intention.wait;
  if (wait.kind == Wait::Kind::condition) wait.topics = topics::of_condition(wait.awaited, beliefs);
  if (wait.kind == Wait::Kind::event) wait.topics = {topics::of_pattern(wait.awaited[0])};
  if (is_for_goal(wait)) ++goal_watchers_;
  for (const Topic topic : wait.topics) watchers_.add(topic, wait.number, intention);
}

void WaitTable::remove(Intention& intention) {
  Wait& wait = *intention.wait;
  cancel_timer(wait.timer);
  if (first_asker_ == &intention) {
    first_asker_ = nullptr;
  } else if (wait.kind == Wait::Kind::answer) {
    askers_.erase(wait.number);
  }
  for (const Topic topic : wait.topics) watchers_.remove(topic, wait.number);
  if (is_for_goal(wait)) --goal_watchers_;
  wait.topics.clear();
}

void WaitTable::wake(Intention& waiter) {
  remove(waiter);
  waiter.wait->is_over = true;
  woken_.push_back(waiter);
}

std::vector<Intention*> WaitTable::concerned_by(TriggerKind kind, const Term& literal) const {
  std::vector<Intention*> found = watchers_.concerned_by(literal);
  std::erase_if(found, [&](const Intention* intention) {
    const Wait& wait = *intention->wait;
    return wait.kind == Wait::Kind::event && operator_of<TriggerKind>(wait.awaited) != kind;
  });
  std::ranges::sort(found, {}, [](const Intention* intention) { return intention->wait->number; });
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<Intention*> WaitTable::unpredictable() const {
  std::vector<Intention*> found = watchers_.of_every_event();
  std::erase_if(found, [](const Intention* intention) {
    return intention->wait->kind != Wait::Kind::condition;
  });
  return found;
}

void WaitTable::distrust_topics() {
  for (Intention* waiter : watchers_.all()) distrust_topics(*waiter);
}

void WaitTable::distrust_topics(Intention& waiter) {
  Wait& wait = *waiter.wait;
  if (wait.kind == Wait::Kind::condition && watchers_.add(every_event, wait.number, waiter))
    wait.topics.push_back(every_event);
}

}  // namespace conatus::engine
