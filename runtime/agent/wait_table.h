// What an agent's intentions are waiting for, filed so that nothing is polled.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/agent/event_queue.h"
#include "runtime/agent/topics.h"

namespace conatus::engine {

class WaitTable {
 public:
  // One of these is set.
  struct Timer {
    Intention* waiter = nullptr;
    std::unique_ptr<Event> event;  // From .at.
    Frame* deadline = nullptr;
  };

  [[nodiscard]] Time next_due() const { return timers_.empty() ? never : timers_.begin()->first; }
  [[nodiscard]] Time next_due_after(Time now) const {
    if (timers_.empty()) return never;
    const auto found = timers_.upper_bound(now);
    return found == timers_.end() ? never : found->first;
  }
  TimerKey set_timer(Time due, Timer timer);
  void cancel_timer(std::optional<TimerKey>& key);
  void cancel_scheduled_events();
  [[nodiscard]] std::vector<const Event*> scheduled_events() const;
  Timer take_next_timer();
  // Whether `holds` does for each intention in .wait(0).
  [[nodiscard]] bool all_yielding(absl::FunctionRef<bool(const Intention&)> holds) const;

  // Files `intention.wait`.
  void add(Intention& intention, const BeliefBase& beliefs, Time timeout);
  // Leaves `intention.wait` itself.
  void remove(Intention& intention);

  // Those whose wait is over go on in the next cycle.
  void wake(Intention& waiter);
  [[nodiscard]] bool has_woken() const { return !woken_.empty(); }
  [[nodiscard]] Chain<Intention>& woken() { return woken_; }

  [[nodiscard]] bool awaits_goals() const { return goal_watchers_ > 0; }
  [[nodiscard]] bool is_watching() const { return !watchers_.empty(); }
  [[nodiscard]] bool is_watching(const Key& key) const {
    return is_watching() && watchers_.may_concern(key);
  }
  // Those that an event may wake, oldest first.
  [[nodiscard]] std::vector<Intention*> concerned_by(TriggerKind kind, const Term& literal) const;
  // Those whose conditions call actions, and so may come true without any event.
  [[nodiscard]] bool has_unpredictable() const { return watchers_.has_every_event(); }
  [[nodiscard]] std::vector<Intention*> unpredictable() const;
  // After a change of rules, the topics no longer cover the conditions.
  void distrust_topics();

  [[nodiscard]] Intention* asker(std::uint64_t question) const {
    if (first_asker_ != nullptr && first_asker_->wait->number == question) return first_asker_;
    const auto found = askers_.find(question);
    return found != askers_.end() ? found->second : nullptr;
  }

 private:
  template <typename>
  friend struct Layout;

  void add_asker(Intention& intention);
  void watch(Intention& intention, const BeliefBase& beliefs);
  void distrust_topics(Intention& waiter);

  // By time, then number. Simulated timers share few times, so each goes straight to an end.
  pool::Map<Time, pool::Map<std::uint64_t, Timer>> timers_;
  TopicTable<Intention> watchers_;
  Intention* first_asker_ = nullptr;  // Usually there is no other.
  absl::flat_hash_map<std::uint64_t, Intention*> askers_;
  Chain<Intention> woken_;
  std::uint64_t last_number_ = 0;
  std::size_t goal_watchers_ = 0;
};

}  // namespace conatus::engine
