// Queries and changes of the belief base.
#include "runtime/agent/agent.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/term/print.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"

namespace conatus::engine::core {
namespace {

bool abolish(Call& call) {
  knowledge::abolish(agent_of(call), call.pattern(0), call.unifier());
  return true;
}

template <bool AtFront>
bool assert_belief(Call& call) {
  knowledge::add_belief(agent_of(call), call[0].has_form(Form::rule) ? call[0] : call.literal(0),
                        AtFront);
  return true;
}

bool belief(Call& call) {
  return unify_next(call, 0, [&] {
    subscriptions::look_at(agent_of(call), call.pattern(0));
    const BeliefBase& beliefs = agent_of(call).beliefs();
    std::vector<Term> facts = beliefs.facts(call.pattern(0));
    for (const Term& rule : beliefs.rules(call[0])) {
      if (rule[1].is("true")) facts.push_back(Fact::of(rule[0]).whole());
    }
    return make_list(facts);
  });
}

Term count(Call& call) {
  if (Key::exists_for(call[0]) && annotations_of(call[0]).is_nil()) {
    const Sequence* facts = agent_of(call).beliefs().find(Key(call[0]));
    if (facts != nullptr && facts->all_fit(arguments_of(call[0])))
      return Term(static_cast<double>(facts->size()));
  }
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

bool perceive(Call& /*call*/) { return true; }

}  // namespace

void install_beliefs(Library& library) {
  using enum Touches;
  library.action(".abolish(+Pattern)", tracked, abolish, R"(
      Removes every belief that matches Pattern, whatever its source. It does not remove rules.
      > +seen(ann); +seen(cy)[source(ann)]; .abolish(seen(_)); .print(.count(seen(_)))
      0)");
  library.action(".asserta(+Belief)", tracked, assert_belief<true>, R"(
      Adds a belief or a rule, before the others of that name.
      > .asserta(n(1)); .asserta(n(2)); .findall(N, n(N), All); .print(All)
      [2,1])");
  library.action(".assertz(+Belief)", tracked, assert_belief<false>, R"(
      Adds a belief or a rule, after the others of that name.
      > .assertz(n(1)); .assertz(n(2)); .findall(N, n(N), All); .print(All)
      [1,2])");
  library.search(".belief(?Belief)", nothing, belief, R"(
      Finds each belief that matches Belief. Unlike a query, it does not use rules.
      > +n(1); .assertz({n(2) :- n(1)}); .findall(N, .belief(n(N)), Facts); .print(Facts)
      [1])");
  library.gathering(".findall(+Term, +Query, ?List)", Gathering::list, nullptr, R"(
      List has the value of Term for each answer to Query, in the order of the answers.
      > .findall(N * N, .member(N, [3, 1, 3]), Squares); .print(Squares)
      [9,1,9])");
  library.gathering(".setof(+Term, +Query, ?Set)", Gathering::set, nullptr, R"(
      Set has the value of Term for each answer to Query. Unlike the list from .findall, it is
      sorted and has no repeats.
      > .setof(N, .member(N, [3, 1, 3]), Set); .print(Set)
      [1,3])");
  library.gathering(".count(+Query, ?Count)", Gathering::count, nullptr, R"(
      Count is the number of answers to Query.
      > +guest(ann); +guest(cy); .count(guest(_), N); .print(N)
      2)");
  library.gathering(".eval(?Truth, +Query)", Gathering::any, nullptr, R"(
      Truth is true if Query has an answer, and false if not.
      > .eval(Truth, 1 < 2 & not raining); .print(Truth)
      true)");
  library.function(".count(+Query)", count, R"(
      The number of answers to Query.
      > +guest(ann); +guest(cy); .print(10 * .count(guest(_)))
      20)",
                   {.takes_formula = true});
  library.action(".relevant_rules(+Head, ?Rules)", nothing, relevant_rules, R"(
      Rules is a list of the rules whose head matches Head.
      > .assertz({wet :- rain}); .relevant_rules(wet, Rules); .print(.length(Rules))
      1)");
  library.action(".list_rules", local, list_rules, R"(
      Prints all of this agent's rules.
      > .assertz({wet :- rain}); .list_rules
      wet :- rain)");
  library.action(".perceive", nothing, perceive, R"(
      Does nothing, and succeeds. In conatus, each percept arrives as it changes, so there is
      nothing to fetch.
      > .perceive; .print("up to date")
      up to date)");
}

}  // namespace conatus::engine::core
