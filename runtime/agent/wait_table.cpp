#include "runtime/agent/wait_table.h"

#include <algorithm>

#include "runtime/compile/assembler.h"

namespace conatus::engine {
namespace {

// A topic is a hash of a key, above one of the first argument if that is known, so a key's topics
// sort together. Zero is every event.
constexpr std::uint64_t everything = 0;
constexpr std::uint64_t argument_bits = UINT32_MAX;

std::uint64_t topic_of(const Key& key) { return (mix_hash(0, key.hash()) | 1U) << 32U; }

std::uint64_t topic_of(const Key& key, const Term& literal) {
  const std::span<const Term> arguments = arguments_of(literal);
  const std::optional<std::uint64_t> hash =
      arguments.empty() ? std::nullopt : hash_of(arguments[0].value());
  return topic_of(key) | (hash ? (mix_hash(0, *hash) | 1U) & argument_bits : 0);
}

bool is_for_goal(const Wait& wait) {
  return wait.kind == Wait::Kind::event && !wait.topics.empty() &&
         operator_of<TriggerKind>(wait.awaited) > TriggerKind::belief_removed;
}

std::vector<std::uint64_t> topics_of_condition(const Term& condition, const BeliefBase& beliefs) {
  std::vector<std::uint64_t> topics;
  std::vector<Key> expanded;
  std::vector<const Term*> pending = {&condition};
  while (!pending.empty()) {
    const Term& formula = pending.back()->value();
    pending.pop_back();
    if (formula.has_form(Form::formula) &&
        operator_of<Connective>(formula) >= Connective::conjunction) {
      for (const Term& operand : formula.compound()) pending.push_back(&operand);
      continue;
    }
    if (has_function(formula)) return {everything};
    if (formula.has_form(Form::formula)) continue;
    if (!Key::exists_for(formula) || is_internal_action(formula)) return {everything};
    const Key key(formula);
    topics.push_back(topic_of(key, formula));
    const Sequence* sequence = beliefs.find(key);
    if (sequence == nullptr || !sequence->has_code() || std::ranges::count(expanded, key) > 0)
      continue;
    expanded.push_back(key);
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      if (!cursor.entry().is_code()) continue;
      const Term& rule = rule_of(cursor.entry().payload).source;
      if (rule.has_form(Form::rule)) pending.push_back(&rule[1]);
    }
  }
  return topics;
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
  if (wait.kind == Wait::Kind::answer) {
    if (first_asker_ == nullptr) {
      first_asker_ = &intention;
    } else {
      askers_.emplace(wait.number, &intention);
    }
    return;
  }
  wait.number = ++last_number_;
  if (wait.kind == Wait::Kind::condition) wait.topics = topics_of_condition(wait.awaited, beliefs);
  if (wait.kind == Wait::Kind::event) {
    const Term& literal = wait.awaited[0];
    wait.topics = {Key::exists_for(literal) ? topic_of(Key(literal), literal) : everything};
  }
  if (is_for_goal(wait)) ++goal_watchers_;
  for (const std::uint64_t topic : wait.topics)
    watchers_.emplace(std::pair(topic, wait.number), &intention);
}

void WaitTable::remove(Intention& intention) {
  Wait& wait = *intention.wait;
  cancel_timer(wait.timer);
  if (first_asker_ == &intention) {
    first_asker_ = nullptr;
  } else if (wait.kind == Wait::Kind::answer) {
    askers_.erase(wait.number);
  }
  for (const std::uint64_t topic : wait.topics) watchers_.erase({topic, wait.number});
  if (is_for_goal(wait)) --goal_watchers_;
  wait.topics.clear();
}

void WaitTable::wake(Intention& waiter) {
  remove(waiter);
  waiter.wait->is_over = true;
  woken_.push_back(waiter);
}

void WaitTable::collect(std::uint64_t topic, std::vector<Intention*>& found) const {
  for (auto entry = watchers_.lower_bound({topic, 0});
       entry != watchers_.end() && entry->first.first == topic; ++entry) {
    found.push_back(entry->second);
  }
}

std::vector<Intention*> WaitTable::concerned_by(TriggerKind kind, const Term& literal) const {
  std::vector<Intention*> found;
  const Key key(literal);
  const std::uint64_t general = topic_of(key);
  const auto first = watchers_.lower_bound({general, 0});
  if (first == watchers_.end() || first->first.first > (general | argument_bits)) {
    // Hashing a large argument would be work for nothing.
    collect(everything, found);
  } else if (const std::uint64_t exact = topic_of(key, literal);
             exact == general && !arguments_of(literal).empty()) {
    // Its first argument is unknown, so it may match any.
    for (const auto& [place, intention] : watchers_) found.push_back(intention);
  } else {
    for (const std::uint64_t topic : {everything, general, exact}) collect(topic, found);
  }
  std::erase_if(found, [&](const Intention* intention) {
    const Wait& wait = *intention->wait;
    return wait.kind == Wait::Kind::event && operator_of<TriggerKind>(wait.awaited) != kind;
  });
  std::ranges::sort(found, {}, [](const Intention* intention) { return intention->wait->number; });
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<Intention*> WaitTable::unpredictable() const {
  std::vector<Intention*> found;
  collect(everything, found);
  std::erase_if(found, [](const Intention* intention) {
    return intention->wait->kind != Wait::Kind::condition;
  });
  return found;
}

void WaitTable::distrust_topics() {
  for (const auto& [place, intention] : decltype(watchers_)(watchers_)) {
    if (intention->wait->kind == Wait::Kind::condition &&
        watchers_.emplace(std::pair(everything, place.second), intention).second) {
      intention->wait->topics.push_back(everything);
    }
  }
}

}  // namespace conatus::engine
