#include "runtime/interface/percepts.h"

#include <map>

#include "conatus/value.h"
#include "runtime/term/print.h"

namespace conatus::engine {

Percept::Percept(Term its_literal)
    : literal(std::move(its_literal)),
      hash(mix_hash(hash_of(literal).value_or(0), hash_of(annotations_of(literal)).value_or(0))) {}

bool PerceptSet::add(const Percept& percept) {
  if (!by_hash_.insert(percept).second) return false;
  if (in_order_) in_order_->insert(percept.literal);
  has_annotations_ = has_annotations_ || !annotations_of(percept.literal).is_nil();
  return true;
}

absl::InlinedVector<Percept, 1> PerceptSet::remove(const Percept& pattern) {
  const Term& wanted = pattern.literal;
  absl::InlinedVector<Percept, 1> removed;
  if (wanted.is_ground() && !has_annotations_) {
    if (auto found = by_hash_.extract(pattern)) removed.push_back(std::move(found.value()));
    if (in_order_) in_order_->erase(wanted);
    return removed;
  }
  // Those that fit lie together, from the pattern's name and the arguments that lead it.
  const std::span<const Term> arguments = arguments_of(wanted);
  const std::span<const Term> known_part(arguments.begin(),
                                         std::ranges::find_if_not(arguments, is_closed));
  const auto is_in_range = [&](const Term& percept) {
    const std::span<const Term> values = arguments_of(percept);
    return functor_of(percept).is(functor_of(wanted)) && values.size() >= known_part.size() &&
           std::ranges::equal(known_part, values.first(known_part.size()), equal);
  };
  const Term first = decorate(structure_of(functor_of(wanted), known_part), namespace_of(wanted),
                              is_negated(wanted), Term::nil());
  Unifier unifier;
  std::set<Term, TermOrder>& sorted = in_order();
  for (auto each = sorted.lower_bound(first); each != sorted.end() && is_in_range(*each);) {
    const bool fits = unifier.unifiable(wanted, *each);
    if (fits) by_hash_.erase(removed.emplace_back(*each));
    each = fits ? sorted.erase(each) : std::next(each);
  }
  return removed;
}

std::set<Term, TermOrder>& PerceptSet::in_order() {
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
    if (PerceptSet& set = set_of(agent); set.add(percept)) tell(set, percept, true);
  }
}

void Percepts::record(const std::string& agent, const Term& literal) {
  set_of(agent).add(Percept(literal));
}

PerceptSet& Percepts::set_of(const std::string& agent) {
  PerceptSet* set = find(agent);
  return set != nullptr ? *set : private_.try_emplace(agent, Term::atom(agent)).first->second;
}

void Percepts::remove(std::span<const std::string> agents, const Term& literal) {
  Percept pattern(literal);
  for (const std::string& agent : agents) {
    PerceptSet* set = find(agent);
    if (set == nullptr) continue;
    for (const Percept& each : set->remove(pattern)) {
      tell(*set, each, false);
      // Agents that were shown it together hold the same term, which compares at once.
      if (agents.size() > 1 && each == pattern) pattern = each;
    }
  }
}

void Percepts::clear() {
  std::map<std::string, PerceptSet> by_name(private_.begin(), private_.end());
  by_name.emplace("", std::exchange(shared_, PerceptSet()));
  for (auto& [agent, set] : by_name) {
    for (const Term& each : set.in_order()) tell(set, Percept(each), false);
  }
  private_.clear();
}

void Percepts::greet(Member& agent) {
  for (const Term& each : shared_.in_order()) transport().perceive(agent, each, true);
  if (PerceptSet* own = find(agent.name().text())) {
    for (const Term& each : own->in_order()) transport().perceive(agent, each, true);
  }
}

void Percepts::tell(const PerceptSet& set, const Percept& percept, bool is_there) {
  if (set.agent().is_empty()) {
    for (Member& each : system_->population().members()) {
      const PerceptSet* own = find(each.name().text());
      if (own == nullptr || own == &shared_ || !own->contains(percept))
        transport().perceive(each, percept.literal, is_there);
    }
  } else if (Member* found = system_->find_member(set.agent())) {
    if (!shared_.contains(percept)) transport().perceive(*found, percept.literal, is_there);
  }
}

PerceptSet* Percepts::find(std::string_view agent) {
  if (agent.empty()) return &shared_;
  const auto found = private_.find(absl::string_view(agent.data(), agent.size()));
  return found != private_.end() ? &found->second : nullptr;
}

}  // namespace conatus::engine
