#include "runtime/vm/event_instructions.h"

#include "runtime/agent/failures.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/overruns.h"
#include "runtime/term/print.h"

namespace conatus::engine::vm {
namespace {

// The literal or rule that the step is about.
Term subject_of(const Machine& machine, const Step& step) {
  Term subject = machine.bindings.build_resolved(step.formula);
  if (Key::exists_for(subject) || step.kind == StepKind::test ||
      (step.kind == StepKind::change && subject.has_form(Form::rule)))
    return subject;
  if (is_unknown(subject) || is_literal(subject))
    throw ActionError("body_var_without_value", abridged(step.formula) + " has no value here");
  throw ActionError(
      subject.has_form(Form::body) ? KnownName("body_var_with_op")
                                   : KnownName("body_var_not_literal"),
      "'" + std::string(spelling(step.prefix)) + "' needs a literal, but got " + abridged(subject));
}

std::unique_ptr<Event> goal_event(const Step& step, Fact goal) {
  std::unique_ptr<Event> event = events::make(step.trigger_kind, std::move(goal));
  if (step.span.file != nullptr) event->origin = &step.span;
  return event;
}

// A test goal that no plan could answer fails at once.
bool fails_test(Machine& machine, const Step& step, const Term& goal) {
  if (step.kind != StepKind::test ||
      (Key::exists_for(goal) &&
       failures::has_plans_in_scope(machine.agent, TriggerKind::test_added, goal, machine.frame)))
    return false;
  failures::fail(machine.agent, *machine.intention, make_failure("test_goal_failed"));
  return true;
}

// `goal` has its annotations, and the caller's own variables.
Next post_term(Machine& machine, const Step& step, Term goal) {
  if (fails_test(machine, step, goal)) return end_step(machine);
  Frame& frame = *machine.frame;
  const bool replaces_caller = is_last_call(machine, step, goal);
  Term answer = replaces_caller ? frame.answer_to_pass_on() : Term();
  if (!replaces_caller && !goal.is_ground()) {
    frame.more().posted = goal;
    frame.outputs = Frame::whole_goal;
    goal = answer = renamed(goal);
  }
  std::unique_ptr<Event> event = goal_event(step, Fact::of(goal));
  event->intention = machine.intention;
  event->answer = std::move(answer);
  event->replaces_caller = replaces_caller;
  events::post(machine.agent, std::move(event));
  return end_step(machine);
}

Next announce(Machine& machine, const Instruction& own, TriggerKind kind, const Key& key,
              Fact fact) {
  Agent& agent = machine.agent;
  const Step& step = step_of(own);
  if (step.prefix == Prefix::add_apart || step.prefix == Prefix::remove_apart ||
      !agent.options().beliefs_share_focus) {
    events::raise_belief(agent, kind, key, std::move(fact));
    return own.next();
  }
  if (is_alone(machine) && !agent.plans().look_up(step, fact.literal).kinds.has(kind))
    return skip_event(machine, own);
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  std::unique_ptr<Event> event = events::make(kind, std::move(fact));
  event->intention = machine.intention;
  event->answer = Term::nil();
  events::post(agent, std::move(event));
  return end_step(machine);
}

}  // namespace

Next spawn(Machine& machine, const Instruction& own) {
  const Step& step = step_of(own);
  const Bindings& bindings = machine.bindings;
  overruns::require_room_for_intentions(machine.agent, 1);
  Term annotations = annotations_of(step, bindings);
  Fact goal =
      annotations.is_empty()
          ? Fact::of(renamed(subject_of(machine, step)))
          : Fact{renamed(in_namespace_of(step, bindings.build_resolved(step.literal), bindings)),
                 Annotations::unpack(std::move(annotations))};
  events::post(machine.agent, goal_event(step, std::move(goal)));
  return own.next();
}

[[gnu::noinline]] Next look_up_and_achieve(Machine& machine, const Step& step) {
  const Term annotations = annotations_of(step, machine.bindings);
  if (annotations.is_empty()) return post_term(machine, step, subject_of(machine, step));
  const Term goal = in_namespace_of(step, step.literal, machine.bindings);
  return call_goal(machine, step, goal, annotations, machine.agent.plans().look_up(step, goal));
}

[[gnu::noinline]] bool add_open_argument(Machine& machine, const Step& step, Frame& callee,
                                         bool replaces_caller) {
  const Bindings& bindings = machine.bindings;
  const Term& pattern = step.arguments[callee.arity];
  if (!replaces_caller && step.is_lone_slot(callee.arity)) {
    // The caller's own output, which it passes on. No other may be the same variable.
    const Term& held = bindings.peek(pattern);
    bool is_output = held.is_variable();
    for (unsigned rest = callee.fresh; rest != 0 && is_output; rest &= rest - 1)
      is_output =
          !held.is(bindings.peek(step.arguments[static_cast<unsigned>(std::countr_zero(rest))]));
    if (is_output) {
      callee.place_output(callee.arity, held.cell().name);
      return true;
    }
  }
  Term value = replaces_caller ? resolve_lazily(bindings.build(pattern), &machine.agent)
                               : bindings.build_resolved(pattern);
  const bool is_ground = value.is_ground();
  if (!is_ground) callee.is_open = true;
  callee.add_argument(std::move(value));
  return is_ground || replaces_caller;
}

[[gnu::noinline]] Next post_shared_goal(Machine& machine, const Step& step, Frame& callee) {
  const Bindings& bindings = machine.bindings;
  for (unsigned rest = callee.fresh; rest != 0; rest &= rest - 1) {
    const auto index = static_cast<unsigned>(std::countr_zero(rest));
    callee.slots()[index] = bindings.build(step.arguments[index]);
  }
  for (const Term& pattern : step.arguments.subspan(callee.arity))
    callee.add_argument(bindings.build_resolved(pattern));
  return post_term(machine, step, step.annotations.is_nil() ? callee.literal() : callee.whole());
}

[[gnu::noinline]] Next post_goal(Machine& machine, const Step& step, const Frame& callee,
                                 bool replaces_caller) {
  if (!fails_test(machine, step, callee.goal)) {
    events::post(machine.agent,
                 event_for(callee, *machine.intention, step.trigger_kind, replaces_caller));
  }
  return end_step(machine);
}

[[gnu::noinline]] bool is_replaceable(Agent& agent, const Frame& frame) {
  if (frame.role == Frame::Role::handler && agent.plans().has_meta_plans()) return false;
  const Frame* end = frame.continuation();
  for (const Frame* each = &frame; each != end; each = each->caller) {
    if (each->extras && (each->extras->deadline || each->extras->question || each->is_scope()))
      return false;
    if (each->is_atomic && (end == nullptr || !end->is_atomic) && each != &frame) return false;
  }
  return true;
}

[[gnu::noinline]] Next change_term(Machine& machine, const Instruction& own) {
  const Step& step = step_of(own);
  const Term subject = subject_of(machine, step);
  if (!subject.has_form(Form::rule))
    return change_fact(machine, own, Key(subject), Fact::of(subject));
  Unifier& unifier = machine.query->unifier;
  step.removes() ? knowledge::remove_belief(machine.agent, subject, unifier)
                 : knowledge::add_belief(machine.agent, subject, step.prefix != Prefix::add_last);
  unifier.forget(0);
  return own.next();
}

[[gnu::noinline]] Next change_fact(Machine& machine, const Instruction& own, const Key& key,
                                   Fact fact) {
  Agent& agent = machine.agent;
  subscriptions::look_at(agent, key);
  BeliefBase& beliefs = agent.beliefs();
  Unifier& unifier = machine.query->unifier;
  const Prefix prefix = step_of(own).prefix;
  if (prefix == Prefix::add_apart || prefix == Prefix::remove_apart)
    overruns::require_room_for_intentions(agent, 1);
  if (step_of(own).removes()) {
    std::optional<Fact> removed = beliefs.remove(key, fact, unifier);
    unifier.forget(0);
    if (!removed || !knowledge::confirm_removal(agent, key, *removed)) return own.next();
    return announce(machine, own, TriggerKind::belief_removed, key, std::move(*removed));
  }
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  if (prefix == Prefix::replace) {
    if (Term old = fact.literal; fact.annotations.packed().is("self") &&
                                 agent.policy() == nullptr && beliefs.replace_only(key, old)) {
      events::raise_belief(agent, TriggerKind::belief_removed, key,
                           {std::move(old), Annotations::self()});
      return announce(machine, own, TriggerKind::belief_added, key, std::move(fact));
    }
    std::optional<Fact> removed = beliefs.remove_replaced(key, fact, unifier);
    if (removed && knowledge::confirm_removal(agent, key, *removed))
      events::raise_belief(agent, TriggerKind::belief_removed, key, std::move(*removed));
  }
  if (!knowledge::store(agent, key, fact, prefix != Prefix::add_last)) return own.next();
  return announce(machine, own, TriggerKind::belief_added, key, std::move(fact));
}

}  // namespace conatus::engine::vm
