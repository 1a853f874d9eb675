// What the environment shows to whom. Agents hear only of changes.
#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <optional>
#include <set>
#include <span>
#include <string>

#include "runtime/system/system.h"

namespace conatus::engine {

// A literal with its hash, which is worked out once however many agents are shown it.
struct Percept {
  explicit Percept(Term its_literal);

  bool operator==(const Percept& other) const {
    return hash == other.hash && equal(literal, other.literal);
  }
  struct Hash {
    std::size_t operator()(const Percept& percept) const { return percept.hash; }
  };

  Term literal;
  std::uint64_t hash;
};

class PerceptSet {
 public:
  // With no agent, it is everyone's.
  explicit PerceptSet(Term agent = {}) : agent_(std::move(agent)) {}

  [[nodiscard]] const Term& agent() const { return agent_; }
  [[nodiscard]] bool contains(const Percept& percept) const { return by_hash_.contains(percept); }
  // Gives whether it is new.
  bool add(const Percept& percept);
  // Gives those that unify, in order.
  [[nodiscard]] absl::InlinedVector<Percept, 1> remove(const Percept& pattern);
  [[nodiscard]] std::set<Term, TermOrder>& in_order();

 private:
  template <typename>
  friend struct Layout;

  Term agent_;
  absl::flat_hash_set<Percept, Percept::Hash> by_hash_;
  std::optional<std::set<Term, TermOrder>> in_order_;  // Kept from its first use on.
  bool has_annotations_ = false;
};

// An empty name is everyone.
class Percepts {
 public:
  explicit Percepts(System& system) : system_(&system) {}

  void add(std::span<const std::string> agents, const Term& literal);
  void remove(std::span<const std::string> agents, const Term& literal);
  // For one that the agent has fetched by itself.
  void record(const std::string& agent, const Term& literal);
  void clear();
  // Shows a new agent what is there already.
  void greet(Member& agent);
  void forget(const std::string& agent) { private_.erase(agent); }

 private:
  template <typename>
  friend struct Layout;

  // Tells those who do not also see the percept in the other way.
  void tell(const PerceptSet& set, const Percept& percept, bool is_there);
  [[nodiscard]] PerceptSet& set_of(const std::string& agent);
  [[nodiscard]] PerceptSet* find(std::string_view agent);
  [[nodiscard]] Transport& transport() { return system_->scheduler().transport(); }

  System* system_;
  PerceptSet shared_;
  absl::node_hash_map<std::string, PerceptSet> private_;
};

}  // namespace conatus::engine
