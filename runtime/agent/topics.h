// Finds the waits and goal conditions that an event may concern, so that the others are not tested.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/logic/belief_base.h"

namespace conatus::engine {

// The literals that have a certain name, and certain values for some arguments. From the top, its
// bits are a hash of the key, the set of those arguments, and a hash of their values.
using Topic = std::uint64_t;
inline constexpr Topic every_event = 0;

namespace topics {

inline constexpr Topic value_bits = 0xFFFF'FFFF;
inline constexpr Topic argument_bits = 0xFF'0000'0000;

// `pattern` may be a variable.
[[nodiscard]] Topic of_pattern(const Term& pattern);
// The beliefs that it depends on, through rules. If it calls an action, that is every event.
[[nodiscard]] std::vector<Topic> of_condition(const Term& condition, const BeliefBase& beliefs);
[[nodiscard]] Topic of_key(const Key& key);
// With the literal's values for the arguments that `shape` has. Nothing if one is not known.
[[nodiscard]] std::optional<Topic> with_values(Topic shape, const Term& literal);

}  // namespace topics

// Each watcher has a number of its own, and any number of topics.
template <typename Watcher>
class TopicTable {
 public:
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] bool has_every_event() const {
    return !empty() && entries_.begin()->first.first == every_event;
  }
  bool add(Topic topic, std::uint64_t number, Watcher& watcher) {
    return entries_.emplace(std::pair(topic, number), &watcher).second;
  }
  void remove(Topic topic, std::uint64_t number) { entries_.erase({topic, number}); }

  // Whether any literal of that key could concern a watcher.
  [[nodiscard]] bool may_concern(const Key& key) const {
    const Topic first = topics::of_key(key);
    const auto entry = entries_.lower_bound({first, 0});
    return has_every_event() ||
           (entry != entries_.end() &&
            entry->first.first <= (first | topics::argument_bits | topics::value_bits));
  }
  // These may give a watcher more than once.
  [[nodiscard]] std::vector<Watcher*> all() const { return between(every_event, UINT64_MAX); }
  [[nodiscard]] std::vector<Watcher*> of_every_event() const {
    return between(every_event, every_event);
  }
  [[nodiscard]] std::vector<Watcher*> concerned_by(const Term& literal) const {
    std::vector<Watcher*> found = of_every_event();
    const Topic first = topics::of_key(Key(literal));
    const Topic last = first | topics::argument_bits | topics::value_bits;
    auto entry = entries_.lower_bound({first, 0});
    while (entry != entries_.end() && entry->first.first <= last) {
      const Topic shape = entry->first.first & ~topics::value_bits;
      const std::optional<Topic> exact = topics::with_values(shape, literal);
      found = between(exact.value_or(shape), exact.value_or(shape | topics::value_bits),
                      std::move(found));
      entry = entries_.upper_bound({shape | topics::value_bits, UINT64_MAX});
    }
    return found;
  }

 private:
  [[nodiscard]] std::vector<Watcher*> between(Topic first, Topic last,
                                              std::vector<Watcher*> found = {}) const {
    for (auto entry = entries_.lower_bound({first, 0});
         entry != entries_.end() && entry->first.first <= last; ++entry)
      found.push_back(entry->second);
    return found;
  }

  pool::Map<std::pair<Topic, std::uint64_t>, Watcher*> entries_;
};

}  // namespace conatus::engine
