#include "runtime/vm/selection.h"

#include <ranges>

#include "runtime/agent/events.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/goal_states.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/mail.h"
#include "runtime/vm/last_calls.h"

namespace conatus::engine::vm {
namespace {

// A belief's event that no intention waits for also goes to the sub-plans of goals in progress.
bool reaches_scopes(const Machine& machine) {
  const Selector& selector = machine.worker.selector;
  return selector.relevant().has_sub_plans && selector.kind() <= TriggerKind::belief_removed &&
         machine.intention == nullptr && machine.agent.extras() != nullptr;
}

void react_in_scope(Agent& agent, Frame& scope, TriggerKind kind, const Fact& belief) {
  std::vector<Candidate> candidates;
  gather_sub_plans(kind, belief.literal, scope, false, candidates);
  for (const Candidate& candidate : candidates) {
    const Plan& plan = plan_of(candidate.code);
    FrameReference frame = frame_for(belief.literal, belief.annotations, plan.slot_count);
    assign(frame, candidate);
    Unifier keeper;
    if (!plan.can_take(frame->slots()) ||
        !agent.worker().solve(agent, *frame, 0, &keeper, [] { return false; }))
      continue;
    frame->role = Frame::Role::reaction;
    scope.extras->has_had_reaction = true;
    frame->stand_on(share(&scope).release());
    frame->is_atomic = plan.is_atomic;
    Intention& reaction = agent.intentions().add_to(scope.extras->sharing.family);
    reaction.top = std::move(frame);
    prepare_frame(agent, reaction);
    return agent.intentions().make_runnable(reaction);
  }
}

void react_in_scopes(Agent& agent, TriggerKind kind, const Fact& belief) {
  const std::vector<FrameReference> scopes = agent.extras()->scopes.with_sub_plans();
  for (const FrameReference& scope : std::views::reverse(scopes)) {
    if (!scope->has_ended) react_in_scope(agent, *scope, kind, belief);
  }
}

// Gives whether to take another event at once.
bool go_without_plan(Agent& agent, std::unique_ptr<Event> event) {
  const bool is_belief = event->kind <= TriggerKind::belief_removed;
  if (event->message && event->kind == TriggerKind::goal_added) {
    mail::ignore(agent, *event->message, "ask_failed", "no +!kqml_received plan takes it");
  } else if (is_belief && event->intention != nullptr) {
    event->intention->top->go_to_next_step();
    agent.intentions().make_runnable(*event->intention);
  } else if (is_belief && agent.options().requeues_events && !event->is_signal) {
    agent.events().push(std::move(event));
  } else if (!agent.plans().has_message_handlers() && event->kind == TriggerKind::goal_added &&
             functor_of(event->literal).is("kqml_received")) {
    knowledge::reveal_message_handlers(agent, event->literal);
    events::post(agent, std::move(event));
  } else if (is_belief || event->is_signal || event->kind >= TriggerKind::goal_state) {
    return true;
  } else {
    failures::fail_without_plan(agent, *event);
  }
  return false;
}

[[gnu::noinline]] void copy_original(Frame& frame) {
  const TriggerKind kind = frame.plan().kind;
  if (kind != TriggerKind::goal_added && kind != TriggerKind::test_added) return;
  frame.more().original =
      renamed(frame.has_plain_goal() ? frame.literal() : frame.goal_and_answer());
}

// With variables of its own.
FrameReference copy_of(const Frame& frame) {
  Renaming renaming;
  FrameReference copy = make_frame(frame.slot_count, renaming(frame.literal()),
                                   Annotations::unpack(renaming(frame.annotations.packed())));
  copy->assign(frame.code);
  std::ranges::transform(frame.values(), copy->slots(), std::ref(renaming));
  copy->arity = frame.arity;
  copy->is_open = frame.is_open;
  copy->answer = renaming(frame.answer);
  return copy;
}

bool wants_all_answers(const Plan& plan) {
  return std::ranges::any_of(Items(annotations_of(plan.label())), [](const Term& each) {
    return each.is_atom() && each.text() == "all_unifs";
  });
}

// As in Jason, it is offered only the first answer of a plan's context, unless the label says so.
std::optional<std::size_t> offer_options(Policy& policy, std::vector<FrameReference>& options,
                                         const Intention* intention) {
  const auto repeats = std::ranges::unique(options, [](const auto& first, const auto& second) {
    return first->code.is(second->code) && !wants_all_answers(first->plan());
  });
  options.erase(repeats.begin(), repeats.end());
  return policy.select_option(options, intention);
}

}  // namespace

bool offer_events(Agent& agent) {
  Policy* policy = agent.policy_for(&binding::Hooks::select_event);
  return policy == nullptr || agent.events().empty() || agent.intentions().atomic() != nullptr ||
         policy->select_event();
}

[[gnu::noinline]] Next select_by_rule(Machine& machine) {
  Agent& agent = machine.agent;
  Selector& selector = machine.worker.selector;
  const auto publish = [&](const Plan& plan) {
    machine.worker.publish(&Subscriber::before_trying, plan);
  };
  std::vector<FrameReference> options;
  while (selector.next(agent.plans(), publish)) {
    machine.worker.solve(agent, selector.frame(), 0, nullptr, [&] {
      options.push_back(copy_of(selector.frame()));
      return true;
    });
  }
  std::erase_if(options, [&](const FrameReference& option) {
    const Term question = make_structure(
        known("select__option"), make_trigger(selector.kind(), renamed(selector.frame().whole())),
        Term(machine.intention != nullptr ? static_cast<double>(machine.intention->id) : -1),
        renamed(substitute(option->plan().source, option->values())), bindings_term(*option));
    const Sequence* rules = agent.beliefs().find(Key(question));
    return rules != nullptr && rules->size() > 0 &&
           !agent.solve(question, nullptr, [] { return false; });
  });
  if (options.empty()) return end_selection(machine);
  Policy* policy = agent.policy_for(&binding::Hooks::select_option);
  const std::optional<std::size_t> chosen =
      policy != nullptr ? offer_options(*policy, options, machine.intention) : 0;
  if (!chosen) return end_selection(machine);
  selector.replace_frame(std::move(options[*chosen]));
  machine.use(selector.frame());
  return push_plan(machine, true);
}

[[gnu::noinline]] Next end_selection(Machine& machine) {
  Agent& agent = machine.agent;
  std::unique_ptr<Event> event = machine.worker.selector.take_event();
  if (reaches_scopes(machine))
    react_in_scopes(agent, event->kind, {event->literal, event->annotations});
  bool takes_another = false;
  if (!is_goal_over(machine)) {
    machine.worker.publish(&Subscriber::after_selection, agent, nullptr);
    takes_another = !is_goal_over(machine) && go_without_plan(agent, std::move(event));
  }
  agent.intentions().release_current();
  return takes_another && offer_events(agent) ? control<Opcode::deliberate>
                                              : control<Opcode::take_intention>;
}

[[gnu::noinline]] void push_slowly(Machine& machine, Intention& intention, Frame& frame) {
  frame.is_watched =
      machine.agent.tells_goal_states() || machine.worker.selector.relevant().kinds.has_any(
                                               {TriggerKind::goal_state, TriggerKind::test_state});
  goal_states::note(machine.agent, frame, "executing");
  if (!intention.failure) return;
  frame.role = Frame::Role::handler;
  frame.more().resumes = std::exchange(intention.failure, nullptr)->resumes;
}

[[gnu::noinline]] void prepare_frame(Agent& agent, Intention& intention) {
  Frame& frame = *intention.top;
  if (frame.plan().is_scope) {
    frame.more().sharing = agent.intentions().begin_sharing(intention);
    intention.own(frame);
    const meter::Scope unpaid(meter::limits());  // The plan has begun, so no limit may stop this.
    agent.more().scopes.add(frame, agent.beliefs());
    if (frame.plan().has_goal_condition())
      agent.worker().attention = agent.extras()->conditions.are_due = true;
  }
  if (!frame.is(TriggerKind::goal_added) && !frame.is(TriggerKind::test_added)) return;
  const Term* deadline = find_annotation(frame.annotations.packed(), "hard_deadline");
  if (deadline == nullptr || !arguments_of(*deadline)[0].is_number()) return;
  const Time due = agent.host().now() + from_milliseconds(arguments_of(*deadline)[0].number());
  frame.more().deadline = agent.more().waits.set_timer(due, {.deadline = &frame});
  intention.own(frame);
}

[[gnu::noinline]] void keep_original(Frame& frame) {
  // New variables that are still unbound, or have a ground value, need no copy.
  bool needs_copy = frame.fresh == 0;
  for (unsigned rest = frame.fresh; rest != 0; rest &= rest - 1) {
    const Term& slot = frame.slots()[std::countr_zero(rest)];
    const Term& value = slot.value();
    if (value.is_variable()) {
      needs_copy = needs_copy || !slot.is_unbound() || slot.cell().reachable != 0;
    } else {
      frame.fresh ^= static_cast<std::uint16_t>(rest & -rest);
      needs_copy = needs_copy || !value.is_ground();
    }
  }
  if (needs_copy) copy_original(frame);
}

[[gnu::noinline]] Next queue_intention(Machine& machine, Intention& intention) {
  Agent& agent = machine.agent;
  if (intention.top->depth > machine.worker.usual_depth && machine.worker.has_short_turns())
    fold_last_calls(agent, intention);
  agent.intentions().make_runnable(intention);
  if (machine.worker.is_observed() || reaches_scopes(machine)) {
    const FrameReference frame = share(intention.top.get());
    machine.worker.publish(&Subscriber::after_selection, agent, &frame->plan());
    if (reaches_scopes(machine))
      react_in_scopes(agent, frame->plan().kind, {frame->literal(), frame->annotations});
  }
  agent.intentions().release_current();
  return control<Opcode::take_intention>;
}

}  // namespace conatus::engine::vm
