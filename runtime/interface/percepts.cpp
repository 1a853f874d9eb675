#include "runtime/interface/percepts.h"

#include <map>

#include "conatus/value.h"
#include "runtime/term/print.h"

namespace conatus::engine {

Percept::Percept(Term its_literal)
    : literal(std::move(its_literal)),
      belief(add_annotations(literal, Annotations::from(known("percept")).list())),
      hash(hash_of(literal).value_or(0)) {}

bool PerceptSet::add(const Percept& percept) {
  if (!by_hash_.insert(percept).second) return false;
  if (in_order_) in_order_->insert(percept.literal);
  return true;
}

absl::InlinedVector<Percept, 1> PerceptSet::remove(const Percept& pattern) {
  // Those that fit lie together, from the pattern's name and the arguments that lead it.
  const Term& wanted = pattern.literal;
  const std::span<const Term> arguments = arguments_of(wanted);
  const std::span<const Term> known_part(arguments.begin(),
                                         std::ranges::find_if_not(arguments, is_closed));
  const auto is_in_range = [&](const Term& percept) {
    const std::span<const Term> values = arguments_of(percept);
    return functor_of(percept).is(functor_of(wanted)) && values.size() >= known_part.size() &&
           std::ranges::equal(known_part, values.first(known_part.size()), equal);
  };
  absl::InlinedVector<Percept, 1> removed;
  Unifier unifier;
  if (known_part.size() == arguments.size()) {
    Percept first = pattern;
    first.literal = without_annotations(wanted);
    for (auto each = by_hash_.lower_bound(first);
         each != by_hash_.end() && each->hash == pattern.hash && is_in_range(each->literal);
         ++each) {
      if (unifier.unifiable(wanted, each->literal)) removed.push_back(*each);
    }
  } else {
    const Term first = decorate(structure_of(functor_of(wanted), known_part), namespace_of(wanted),
                                is_negated(wanted), Term::nil());
    for (auto each = in_order().lower_bound(first); each != in_order().end() && is_in_range(*each);
         ++each) {
      if (unifier.unifiable(wanted, *each)) removed.emplace_back(*each);
    }
  }
  for (const Percept& each : removed) {
    by_hash_.erase(each);
    if (in_order_) in_order_->erase(each.literal);
  }
  return removed;
}

const std::set<Term, TermOrder>& PerceptSet::in_order() {
  if (in_order_) return *in_order_;
  std::set<Term, TermOrder> sorted;
  for (const Percept& each : by_hash_) sorted.insert(each.literal);
  return in_order_.emplace(std::move(sorted));
}

void Percepts::add(std::span<const std::string> agents, const Term& literal) {
  if (!is_closed(literal))
    throw Error("a percept cannot hold a variable, but got " + abridged(literal));
  const Percept percept(literal);
  for (const std::string& agent : agents) {
    if (agent.empty()) {
      if (shared_.add(percept)) tell_everyone(percept, true);
      continue;
    }
    Private& own = private_[agent];
    if (own.agent.is_empty()) own.agent = Term::atom(agent);
    if (own.percepts.add(percept)) tell(own, percept, true);
  }
}

void Percepts::remove(std::span<const std::string> agents, const Term& literal) {
  Percept pattern(literal);
  for (const std::string& agent : agents) {
    if (agent.empty()) {
      for (const Percept& each : shared_.remove(pattern)) tell_everyone(each, false);
    } else if (const auto own = private_.find(agent); own != private_.end()) {
      for (const Percept& each : own->second.percepts.remove(pattern)) {
        tell(own->second, each, false);
        // Agents that were shown it together hold the same term, which compares at once.
        if (agents.size() > 1 && equal(each.literal, pattern.literal)) pattern = each;
      }
    }
  }
}

void Percepts::clear() {
  PerceptSet shared = std::exchange(shared_, {});
  for (const Term& each : shared.in_order()) tell_everyone(Percept(each), false);
  std::map<std::string, Private> by_name(private_.begin(), private_.end());
  private_.clear();
  for (auto& [agent, own] : by_name) {
    for (const Term& each : own.percepts.in_order()) tell(own, Percept(each), false);
  }
}

void Percepts::greet(Member& agent) {
  for (const Term& each : shared_.in_order()) tell(agent, Percept(each), true);
  const auto own = private_.find(std::string(agent.name().text()));
  if (own == private_.end()) return;
  for (const Term& each : own->second.percepts.in_order()) tell(agent, Percept(each), true);
}

void Percepts::tell_everyone(const Percept& percept, bool is_there) {
  for (Member& each : system_->population().members()) {
    const std::string_view name = each.name().text();
    const auto own = private_.find(absl::string_view(name.data(), name.size()));
    if (own == private_.end() || !own->second.percepts.contains(percept))
      tell(each, percept, is_there);
  }
}

void Percepts::tell(const Private& own, const Percept& percept, bool is_there) {
  Member* found = system_->find_member(own.agent);
  if (found != nullptr && !shared_.contains(percept)) tell(*found, percept, is_there);
}

void Percepts::tell(Member& agent, const Percept& percept, bool is_there) {
  system_->scheduler().transport().perceive(agent, detached(percept.belief), is_there);
}

}  // namespace conatus::engine
