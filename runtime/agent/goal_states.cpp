#include "runtime/agent/goal_states.h"

#include "runtime/agent/introspection.h"
#include "runtime/term/print.h"

namespace conatus::engine::goal_states {
namespace {

bool has_states(TriggerKind kind) {
  return kind == TriggerKind::goal_added || kind == TriggerKind::test_added;
}

TriggerKind meta_kind(TriggerKind kind) {
  return kind == TriggerKind::goal_added ? TriggerKind::goal_state : TriggerKind::test_state;
}

// Whether a ^! plan may want that state of the goal. Most want only one or two.
bool has_plans_for(Agent& agent, TriggerKind kind, const Term& goal, const Term& annotations,
                   KnownName state) {
  const PlanLibrary& plans = agent.plans();
  if (!has_states(kind) || !plans.has_plans(meta_kind(kind), Key(goal))) return false;
  const RelevantPlans relevant = plans.look_up(meta_kind(kind), Key(goal));
  if (plans.features().changes_plans || relevant.others_from != RelevantPlans::no_others ||
      find_annotation(annotations, "state") != nullptr)
    return true;
  for (Cursor cursor(*relevant.named); !cursor.done(); cursor.advance()) {
    const Term* wanted = find_annotation(plan_of(cursor.entry().payload).annotations, "state");
    if (wanted == nullptr || !arguments_of(*wanted)[0].is_atom() ||
        arguments_of(*wanted)[0].is(state))
      return true;
  }
  return false;
}

void publish(Agent& agent, TriggerKind kind, const Term& goal, KnownName state,
             const Term& reason) {
  agent.worker().publish(&Subscriber::after_goal_state, agent, kind, goal, state, reason);
  if (Policy* policy = agent.policy_for(&binding::Hooks::goal_states))
    policy->note_goal_state(kind, goal, state, reason);
}

void publish(Agent& agent, const Frame& frame, KnownName state, const Term& reason) {
  if (!has_states(frame.plan().kind) || !agent.tells_goal_states()) return;
  publish(agent, frame.plan().kind, frame.whole(), state, reason);
}

// Watching a goal must not fail it, nor take its steps, nor make the walk of a long list quadratic.
std::string text_to_watch(const Term& goal) {
  constexpr std::uint64_t longest = 1000;
  const Limits limits = {.text = longest};
  const meter::Scope unpaid(limits);
  try {
    return to_string(goal, Style::source);
  } catch (const LimitError&) {
    return abridged(goal);
  }
}

}  // namespace

void note(Agent& agent, TriggerKind kind, const Term& goal, KnownName state, const Term& reason) {
  if (!has_states(kind)) return;
  publish(agent, kind, goal, state, reason);
  if (!has_plans_for(agent, kind, goal, annotations_of(goal), state)) return;
  const Term why = make_structure(known("reason"), reason.is_empty() ? Term::string("") : reason);
  const Term annotation =
      with_annotations(make_structure(known("state"), known(state)), make_list({&why, 1}));
  const Term literal = add_annotations(renamed(goal), make_list({&annotation, 1}));
  agent.events().push_meta(
      std::unique_ptr<Event>(new Event{.literal = without_annotations(literal),
                                       .annotations = Annotations::of(annotations_of(literal)),
                                       .kind = meta_kind(kind)}));
  agent.worker().attention = true;
}

void note(Agent& agent, const Event& event, KnownName state, const Term& reason) {
  if (has_states(event.kind) &&
      (agent.tells_goal_states() ||
       has_plans_for(agent, event.kind, event.literal, event.annotations.packed(), state)))
    note(agent, event.kind, event.whole(), state, reason);
}

void note(Agent& agent, const Frame& frame, KnownName state, const Term& reason) {
  if (!frame.is_watched) return;
  frame.is_unannounced ||
          !has_plans_for(agent, frame.plan().kind, frame.goal, frame.annotations.packed(), state)
      ? publish(agent, frame, state, reason)
      : note(agent, frame.plan().kind, frame.whole(), state, reason);
}

void note(Agent& agent, const Intention& intention, KnownName state, const Term& reason,
          const Frame* goal) {
  if (!are_watched(agent)) return;
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (!frame->has_trigger() || frame->has_failed) continue;
    if (goal == nullptr) goal = frame;
    frame == goal ? note(agent, *frame, state, reason) : publish(agent, *frame, state, reason);
    if (frame == goal && !agent.tells_goal_states()) return;
  }
}

void Recorder::after_goal_state(Agent& agent, TriggerKind kind, const Term& goal, KnownName state,
                                const Term& reason) {
  // These three would only repeat, for every goal on the stack, what the others say. So would a
  // failure that comes from a subgoal, whose reason is an empty string.
  const Term name = known(state);
  if (name.is("executing") || name.is("waiting") || name.is("finished") || reason.is_string())
    return;
  auto output = std::make_unique<Output>();
  output->goal_change = std::make_unique<GoalChange>(GoalChange{
      (kind == TriggerKind::goal_added ? "!" : "?") + text_to_watch(without_own_source(goal)),
      to_text(name), reason.is_empty() ? "" : to_text(reason)});
  agent.output().push(std::move(output));
}

}  // namespace conatus::engine::goal_states
