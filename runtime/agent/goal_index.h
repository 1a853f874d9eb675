// Finds the goals that may fit a pattern, in an agent that has many.
//
// Calls, returns and posting cost these indexes nothing: they catch up only when somebody asks.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "runtime/agent/intention.h"
#include "runtime/agent/queue.h"
#include "runtime/logic/store.h"

namespace conatus::engine {

// Looking through fewer goals than this is faster.
inline constexpr std::size_t goals_worth_indexing = 32;

// Goals by name and ground arguments, each with a term of the user's.
class GoalTable {
 public:
  struct Place {
    Key key;
    Position position = nowhere;
  };

  [[nodiscard]] Place add(const Term& goal, Term payload, bool at_front);
  void remove(const Place& place);
  // The payloads, in order. `pattern` has a key.
  [[nodiscard]] std::vector<Term> find(const Term& pattern) const;

 private:
  Store goals_;
};

struct IntendedGoal {
  Intention* intention;
  Frame* frame;
};

class IntentionIndex {
 public:
  // It may get new frames.
  void mark(Intention& intention);
  void forget(Intention& intention);
  [[nodiscard]] bool is_small() const;
  // Oldest intention first, and each from its top. `current` may be null.
  [[nodiscard]] std::vector<IntendedGoal> find(const Term& pattern, Intention* current);

 private:
  struct Filed {
    Frame* frame = nullptr;  // It may have been freed since.
    GoalTable::Place place;
  };
  void remove_ended(const Intention& intention);
  void add_new(Intention& intention);
  void cut(std::vector<Filed>& stack, std::size_t depth);

  GoalTable goals_;  // Each payload is an intention's address and a frame's depth.
  absl::flat_hash_map<const Intention*, std::vector<Filed>> stacks_;
  absl::flat_hash_set<Intention*> marked_;
  std::size_t frame_count_ = 0;
};

// For one queue. Events join at its ends, so that is where those not seen yet are.
class EventIndex {
 public:
  void forget(Event& event);
  // In the queue's order.
  [[nodiscard]] std::vector<Event*> find(const Chain<Event>& queue, const Term& pattern);

 private:
  void add(Event& event, bool at_front);

  GoalTable goals_;
  absl::flat_hash_map<const Event*, GoalTable::Place> places_;
};

}  // namespace conatus::engine
