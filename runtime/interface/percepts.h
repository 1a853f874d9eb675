// What the environment shows to whom. Agents hear only of changes.
#pragma once

#include <absl/container/btree_set.h>
#include <absl/container/node_hash_map.h>

#include <optional>
#include <set>
#include <span>
#include <string>

#include "runtime/system/system.h"

namespace conatus::engine {

// Ordered by hash, which is quick to compare.
struct Percept {
  explicit Percept(Term its_literal);

  bool operator<(const Percept& other) const {
    if (hash != other.hash) return hash < other.hash;
    return !literal.is(other.literal) && compare(literal, other.literal) < 0;
  }

  Term literal;
  Term belief;  // With source(percept).
  std::uint64_t hash;
};

class PerceptSet {
 public:
  [[nodiscard]] bool contains(const Percept& percept) const { return by_hash_.contains(percept); }
  // Gives whether it is new.
  bool add(const Percept& percept);
  // Gives those that unify, in order.
  [[nodiscard]] absl::InlinedVector<Percept, 1> remove(const Percept& pattern);
  [[nodiscard]] const std::set<Term, TermOrder>& in_order();

 private:
  absl::btree_set<Percept> by_hash_;
  std::optional<std::set<Term, TermOrder>> in_order_;  // Kept from its first use on.
};

// An empty name is everyone.
class Percepts {
 public:
  explicit Percepts(System& system) : system_(&system) {}

  void add(std::span<const std::string> agents, const Term& literal);
  void remove(std::span<const std::string> agents, const Term& literal);
  void clear();
  // Shows a new agent what is there already.
  void greet(Member& agent);
  void forget(const std::string& agent) { private_.erase(agent); }

 private:
  struct Private {
    Term agent;
    PerceptSet percepts;
  };

  // These tell those who do not also see the percept in the other way.
  void tell_everyone(const Percept& percept, bool is_there);
  void tell(const Private& own, const Percept& percept, bool is_there);
  void tell(Member& agent, const Percept& percept, bool is_there);

  System* system_;
  PerceptSet shared_;
  absl::node_hash_map<std::string, Private> private_;
};

}  // namespace conatus::engine
