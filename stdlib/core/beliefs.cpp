// Queries and changes of the belief base.
#include "runtime/agent/agent.h"
#include "runtime/term/print.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

bool abolish(Call& call) {
  agent_of(call).abolish(call.pattern(0), call.unifier());
  return true;
}

template <bool AtFront>
bool assert_belief(Call& call) {
  agent_of(call).add_belief(call[0].has_form(Form::rule) ? call[0] : call.literal(0), AtFront);
  return true;
}

Answers belief(Call& call) {
  const BeliefBase& beliefs = agent_of(call).beliefs();
  std::vector<Term> facts = beliefs.facts(call.pattern(0));
  for (const Term& rule : beliefs.rules(call[0])) {
    if (rule[1].is("true")) facts.push_back(Fact::of(rule[0]).whole());
  }
  for (const Term& fact : facts) co_yield call.unify(0, fact);
}

Term count(Call& call) {
  double answers = 0;
  agent_of(call).solve(call[0], nullptr, [&] {
    ++answers;
    return true;
  });
  return Term(answers);
}

bool relevant_rules(Call& call) {
  std::vector<Term> rules = agent_of(call).beliefs().rules(call.pattern(0));
  std::erase_if(rules, [&](const Term& rule) {
    return !call.unifier().unifiable(call[0], Fact::of(rule[0]).whole());
  });
  return call.unify(1, make_list(rules));
}

bool list_rules(Call& call) {
  for (const Term& rule : agent_of(call).beliefs().rules(Term::variable()))
    call.caller().print(to_string(rule, Style::bare));
  return true;
}

Answers known_namespace(Call& call) {
  call.require(call[0].is_atom() || call[0].is_variable(), 0, "an atom or a variable");
  std::vector<Term> names = {known("default")};
  for (const Sequence* sequence : agent_of(call).beliefs().sequences())
    names.push_back(namespace_of(sequence->name()));
  sort_unique(names);
  for (const Term& name : names) co_yield call.unify(0, name);
}

bool set_property(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  call.require(call[1].is_atom(), 1, "an atom");
  agent_of(call).properties()[make_pair(call[0], call[1])] = renamed(call[2]);
  return true;
}

Answers get_property(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  std::vector<std::pair<Term, Term>> found;
  for (const auto& [key, value] : agent_of(call).properties()) {
    if (key[0].is(call[0]) && (call[1].is_variable() || key[1].is(call[1])))
      found.emplace_back(key[1], renamed(value));
  }
  // As in Jason, asking for a property that is not set succeeds.
  if (found.empty() && !call[1].is_variable()) {
    const bool fits = call.size() < 4 || call.unify(2, call[3]);
    co_yield fits;
  }
  for (const auto& [name, value] : found) {
    const bool fits = call.unify(1, name) && (call.size() < 3 || call.unify(2, value));
    co_yield fits;
  }
}

bool perceive(Call& /*call*/) { return true; }

}  // namespace

void install_beliefs(Library& library) {
  using enum Touches;
  library.action(".abolish(+Pattern)", local, abolish,
                 "Removes every fact that matches, whatever its source.");
  library.action(".asserta(+Belief)", local, assert_belief<true>, "Adds a belief or a rule first.");
  library.action(".assertz(+Belief)", local, assert_belief<false>, "Adds a belief or a rule last.");
  library.action(".belief(?Belief)", nothing, belief, "Belief is a fact; rules are not used.");
  library.gathering(".findall(+Term, +Query, ?List)", Gathering::list, nullptr,
                    "List has Term for each answer to Query.");
  library.gathering(".setof(+Term, +Query, ?Set)", Gathering::set, nullptr,
                    "As .findall, sorted and without repeats.");
  library.gathering(".count(+Query, ?Count)", Gathering::count, nullptr,
                    "Query has Count answers.");
  library.gathering(".eval(?Truth, +Query)", Gathering::any, nullptr,
                    "Truth is true if Query has an answer, and false if not.");
  library.function(".count(+Query)", count, "The number of answers to Query.",
                   {.takes_formula = true});
  library.action(".relevant_rules(+Head, ?Rules)", nothing, relevant_rules,
                 "Rules are those whose head matches.");
  library.action(".list_rules", local, list_rules, "Prints every rule.");
  library.action(".namespace(?Name)", nothing, known_namespace,
                 "Name is a namespace that has beliefs.");
  library.action(".namespace_set_prop(+Namespace, +Key, +Value)", local, set_property,
                 "Sets a property of a namespace.");
  library.action(".namespace_get_prop(+Namespace, ?Key[, ?Value[, +Default]])", nothing,
                 get_property, "Reads the properties of a namespace.");
  library.action(".perceive", nothing, perceive,
                 "Succeeds: percepts arrive as they change, so there is nothing to fetch.");
}

}  // namespace conatus::engine::core
