// The plan library.
#include <fmt/format.h>

#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/syntax/parser.h"
#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"

namespace conatus::engine::core {
namespace {

std::vector<Term> each_of(const Term& term) {
  return term.is_list() ? Items(term).to_vector() : std::vector{term};
}

Term source_of(const Call& call) { return call.size() > 1 ? renamed(call[1]) : known("self"); }

bool add_plan(Call& call) {
  Agent& agent = agent_of(call);
  const bool at_front = call.size() > 2 && call[2].is("begin");
  const Term source = source_of(call);
  for (const Term& plan : each_of(call[0])) {
    meter::check_memory(0);
    knowledge::add_plan(agent, to_plan(agent, plan), source, at_front);
  }
  return true;
}

bool remove_plan(Call& call) {
  Agent& agent = agent_of(call);
  const Term source = source_of(call);
  for (Term label : each_of(call[0])) {
    if (label.is_string())
      label = knowledge::parse(agent, label.text().substr(label.text().starts_with('@') ? 1 : 0),
                               syntax::parse_term);
    call.require(is_literal(label) || label.has_form(Form::plan), 0, "a label or a list of labels");
    knowledge::remove_plan(agent, label, source);
  }
  return true;
}

bool plan_label(Call& call) {
  const PlanLibrary& plans = agent_of(call).plans();
  if (call[0].has_form(Form::plan) && call[1].is_variable())
    return call.unify(1, call[0][label_part]);
  if (!is_unknown(call[1])) {
    const Term label = call[1].is_string() ? Term::atom(call[1].text()) : call[1];
    knowledge::reveal_message_handlers(agent_of(call), label);
    const Term code = plans.labelled(label);
    return !code.is_empty() && call.unify(0, plan_term(plan_of(code)));
  }
  const Term code = next_candidate(call, [&] { return make_list(plans.all()); });
  if (code.is_empty()) return false;
  const Term plan = plan_term(plan_of(code));
  return call.unify(1, plan[label_part]) && call.unify(0, plan);
}

bool relevant_plan(Call& call) {
  if (call[0].is_variable() && call[1].has_form(Form::plan))
    return call.unify(0, call[1][trigger_part]);
  return unify_next(call, 1, [&] {
    return make_list(relevant_plans(agent_of(call), to_trigger(agent_of(call), call[0])));
  });
}

bool all_relevant_plans(Call& call) {
  std::vector<Term> plans = relevant_plans(agent_of(call), to_trigger(agent_of(call), call[0]));
  if (!call.unify(1, make_list(plans))) return false;
  for (Term& plan : plans) plan = Term(plan[label_part]);
  return call.size() < 3 || call.unify(2, make_list(plans));
}

bool list_plans(Call& call) {
  Agent& agent = agent_of(call);
  std::vector<Term> plans;
  if (call.size() == 1) {
    plans = relevant_plans(agent, to_trigger(agent, call[0]));
  } else {
    for (const Term& code : agent.plans().all()) plans.push_back(plan_term(plan_of(code)));
  }
  for (const Term& plan : plans) agent.print(to_string(plan, Style::bare) + ".");
  return true;
}

bool include(Call& call) {
  System& system = system_of(call);
  meter::check_memory(0);
  std::string name;
  if (call.size() > 1)
    name = call[1].is_variable() ? fmt::format("#included{}", system.next_number()) : call.name(1);
  if (name == "default") name.clear();
  const Program* module =
      system.load({std::string(path_of(call, 0)), {agent_of(call).program().file, 0, 0}}, name);
  if (module == nullptr)
    throw ActionError("internal_action", fmt::format("cannot load {}", call.name(0)), 0);
  system.programs().note_inclusion(agent_of(call), *module);
  knowledge::include(agent_of(call), *module);
  return call.size() < 2 || !call[1].is_variable() || call.unify(1, Term::atom(name));
}

}  // namespace

void install_plans(Library& library) {
  using enum Touches;
  library.action(".add_plan(+Plans[, +Source[, +Where]])", local, add_plan, R"(
      Adds a plan, or a list of plans, after the agent's other plans.
      - Source says who the plans came from. The default is `self`.
      - If Where is `begin`, the plans go before the others.
      > .add_plan({+!greet(Who) <- .print("hello, ", Who)}); !greet(ann)
      hello, ann)");
  library.action(".remove_plan(+Labels[, +Source])", tracked, remove_plan, R"(
      Removes the plan that has a label, or those for a list of labels. It removes only plans that
      came from Source, which is `self` by default.
      > !start.
      > +!start <- .remove_plan(formal); !greet.
      > @formal +!greet <- .print("good day").
      > +!greet <- .print("hi").
      hi)");
  library.search(".plan_label(?Plan, ?Label)", nothing, plan_label, R"(
      Plan is the plan that has Label, in a form that you can send to another agent.
      > !teach.
      > +!teach <- .plan_label(Plan, polite); .create_agent(ann);
      >    .send(ann, tellHow, Plan); .send(ann, achieve, greet).
      > @polite +!greet <- .print("good day").
      [ann] good day)");
  library.search(".relevant_plan(?Trigger, ?Plan)", nothing, relevant_plan, R"(
      Gives each Plan whose trigger matches Trigger, on backtracking.
      > .add_plan([{+!go(home)}, {+!go(out)}]); .print(.count(.relevant_plan({+!go(out)}, _)))
      1)");
  library.action(".relevant_plans(+Trigger, ?Plans[, ?Labels])", nothing, all_relevant_plans, R"(
      Plans is a list of the plans whose trigger matches Trigger, and Labels is a list of their
      labels.
      > .add_plan({@walk +!go(_)}); .relevant_plans({+!go(home)}, _, Labels); .print(Labels)
      [walk[source(self)]])");
  library.action(".list_plans[(+Trigger)]", local, list_plans, R"(
      Prints all of this agent's plans. With Trigger, it prints only those that match it.
      > .add_plan({@walk +!go(To) <- step(To)}); .list_plans({+!go(_)})
      @walk[source(self)] +!go(To) <- step(To).)");
  library.action(".include(+File[, ?Namespace])", serial, include, R"(
      Loads File, and adds its beliefs, goals and plans to this agent. With Namespace, they go in
      that namespace.
      > .include("conatus/contract_net.asl");
      > if (.relevant_plan({+!contract_net::award(_, _, _, _, _)}, _)) { .print(ready) }
      ready)");
}

}  // namespace conatus::engine::core
