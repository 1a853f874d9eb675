#include "runtime/interface/percepts.h"

#include "conatus/value.h"
#include "runtime/term/print.h"

namespace conatus::engine {

void Percepts::add(const std::string& agent, const Term& percept) {
  if (!is_closed(percept))
    throw Error("a percept cannot hold a variable, but got " + abridged(percept));
  if ((agent.empty() ? shared_ : private_[agent]).insert(percept).second)
    tell(agent, percept, true);
}

void Percepts::remove(const std::string& agent, const Term& pattern) {
  const auto own = private_.find(agent);
  if (!agent.empty() && own == private_.end()) return;
  Set& percepts = agent.empty() ? shared_ : own->second;
  // Those that fit lie together, from the pattern's name and the arguments that lead it.
  const std::span<const Term> arguments = arguments_of(pattern);
  const std::span<const Term> known_part(arguments.begin(),
                                         std::ranges::find_if_not(arguments, is_closed));
  const Term first = decorate(structure_of(functor_of(pattern), known_part), namespace_of(pattern),
                              is_negated(pattern), Term::nil());
  const auto is_in_range = [&](const Term& percept) {
    const std::span<const Term> values = arguments_of(percept);
    return functor_of(percept).is(functor_of(pattern)) && values.size() >= known_part.size() &&
           std::ranges::equal(known_part, values.first(known_part.size()), equal);
  };
  Unifier unifier;
  for (auto each = percepts.lower_bound(first); each != percepts.end() && is_in_range(*each);) {
    const auto current = each++;
    if (unifier.unifiable(pattern, *current)) tell(agent, percepts.extract(current).value(), false);
  }
}

void Percepts::clear() {
  for (const Term& percept : std::exchange(shared_, {})) tell("", percept, false);
  for (const auto& [agent, own] : std::exchange(private_, {})) {
    for (const Term& percept : own) tell(agent, percept, false);
  }
}

void Percepts::greet(Member& agent) {
  for (const Term& percept : shared_) tell(agent, percept, true);
  const auto own = private_.find(agent.name().text());
  if (own == private_.end()) return;
  for (const Term& percept : own->second) tell(agent, percept, true);
}

void Percepts::tell(const std::string& agent, const Term& percept, bool is_there) {
  if (!agent.empty()) {
    Member* found = system_->find_member(Term::atom(agent));
    if (found != nullptr && !shared_.contains(percept)) tell(*found, percept, is_there);
    return;
  }
  for (Member& each : system_->population().members()) {
    const auto own = private_.find(each.name().text());
    if (own == private_.end() || !own->second.contains(percept)) tell(each, percept, is_there);
  }
}

void Percepts::tell(Member& agent, const Term& percept, bool is_there) {
  const Term belief =
      add_annotations(detached(percept), Annotations::from(known("percept")).list());
  system_->scheduler().transport().perceive(agent, belief, is_there);
}

}  // namespace conatus::engine
