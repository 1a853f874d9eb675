// What the environment shows to whom. Agents hear only of changes.
#pragma once

#include <map>
#include <set>
#include <string>

#include "runtime/system/system.h"

namespace conatus::engine {

// An empty `agent` is everyone.
class Percepts {
 public:
  explicit Percepts(System& system) : system_(&system) {}

  void add(const std::string& agent, const Term& percept);
  void remove(const std::string& agent, const Term& pattern);
  void clear();
  // Shows a new agent what is there already.
  void greet(Member& agent);
  void forget(const std::string& agent) { private_.erase(agent); }

 private:
  using Set = std::set<Term, TermOrder>;

  // Tells those who do not also see the percept in the other way.
  void tell(const std::string& agent, const Term& percept, bool is_there);
  void tell(Member& agent, const Term& percept, bool is_there);

  System* system_;
  Set shared_;
  std::map<std::string, Set, std::less<>> private_;
};

}  // namespace conatus::engine
