// Remembers which steps have been taken, and which loops have gone on for long.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "runtime/agent/agent.h"

namespace conatus::engine::testing {

class StepLog {
 public:
  void note(const Step& step) { count(steps_[&step]); }
  void note(const Event& event) {
    if (round_ > 0 && Key::exists_for(event.literal)) count(events_[name_of(event)]);
  }
  // For each round after the test's goal has ended.
  void next_late_round() { ++round_; }

  [[nodiscard]] bool has_taken(const Step& step) const { return steps_.contains(&step); }
  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  // Whether it has come so often since the goal ended that it is taken to repeat for ever.
  [[nodiscard]] bool repeats(const Step& step) const {
    return has_taken(step) && steps_.at(&step).rounds > most_repeats;
  }
  [[nodiscard]] bool repeats(const Event& event) const {
    if (!Key::exists_for(event.literal)) return false;
    const auto found = events_.find(name_of(event));
    return found != events_.end() && found->second.rounds > most_repeats;
  }

 private:
  static constexpr std::uint64_t most_repeats = 1000;

  // By rounds, so that many agents with one plan count once.
  struct Count {
    std::uint64_t rounds = 0;
    std::uint64_t latest = 0;
  };

  static std::string name_of(const Event& event) {
    return std::string(functor_of(event.literal).text());
  }
  void count(Count& count) const {
    if (count.latest != round_) count = {count.rounds + 1, round_};
  }

  std::uint64_t round_ = 0;
  std::unordered_map<const Step*, Count> steps_;
  std::map<std::string, Count> events_;
};

}  // namespace conatus::engine::testing
