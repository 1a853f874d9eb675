#include "runtime/agent/failures.h"

#include <algorithm>

#include "runtime/agent/events.h"
#include "runtime/agent/explain.h"
#include "runtime/agent/goal_states.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/mail.h"

namespace conatus::engine::failures {
namespace {

bool is_goal(const Frame& frame) {
  return frame.is(TriggerKind::goal_added) || frame.is(TriggerKind::test_added);
}

std::unique_ptr<Event> failure_event(TriggerKind failed, Term literal, Annotations annotations,
                                     Term answer) {
  return std::unique_ptr<Event>(new Event{.literal = std::move(literal),
                                          .annotations = std::move(annotations),
                                          .answer = std::move(answer),
                                          .kind = failure_of(failed)});
}

// A failure plan must not see what the failed plan bound.
std::unique_ptr<Event> failure_event(const Frame& frame) {
  const TriggerKind kind = frame.plan().kind;
  Term goal = frame.extras ? frame.extras->original : Term();
  if (goal.is_empty())
    goal = frame.has_plain_goal() ? frame.literal(frame.fresh) : frame.goal_and_answer();
  goal = renamed(goal);
  if (!goal.is_pair()) return failure_event(kind, goal, frame.annotations, {});
  return failure_event(kind, goal[0], Annotations::unpack(goal[1][0]), goal[1][1]);
}

// Nor does the caller get what the failed plan's trigger and context bound.
void forget_bound_outputs(const Frame& failed) {
  Frame* caller = failed.caller;
  if (caller != nullptr && caller->outputs != Frame::whole_goal && failed.answer.is_empty())
    caller->outputs &= failed.fresh;
}

// A failure plan that fails passes over the goal it was handling, however often that was retried.
Frame* beyond_handler(const Frame& handler) {
  Unifier unifier;
  const Term handled = handler.literal();
  Frame* frame = handler.extras->resumes;
  while (frame != nullptr && frame->has_trigger() && frame->role != Frame::Role::reaction &&
         unifier.unifiable(frame->literal(), handled))
    frame = frame->continuation();
  return frame;
}

// Describing a failure takes longer than handling it, so only what some plan asks for is said.
void describe(Agent& agent, Event& event, const Failure& failure) {
  const PlanLibrary& plans = agent.plans();
  bool wants_all = plans.look_up(event.kind, Key(event.literal)).has_sub_plans ||
                   plans.features().changes_plans ||
                   (agent.extras() != nullptr && agent.extras()->waits.awaits_goals());
  absl::InlinedVector<Word, 4> wanted;
  plans.for_candidates(event.kind, event.literal, [&](const Sequence::Entry& entry) {
    const Plan& plan = plan_of(entry.payload);
    wants_all = wants_all || !is_literal(plan.head) || !Items(plan.annotations).tail().is_nil();
    for (const Term& annotation : Items(plan.annotations)) {
      wants_all = wants_all || !is_literal(annotation);
      if (!wants_all) wanted.push_back(functor_of(annotation).word());
    }
  });
  if (!wants_all && wanted.empty()) return;
  event.annotations = annotate_failure(failure, event.annotations, [&](KnownName name) {
    return wants_all || std::ranges::count(wanted, known(name).word()) > 0;
  });
}

void post_failure(Agent& agent, Intention& intention, std::unique_ptr<Event> event,
                  std::unique_ptr<Failure> failure) {
  if (goal_states::are_watched(agent) && !(intention.top && intention.top->is_abandoned)) {
    const bool is_test = event->kind == TriggerKind::test_failed;
    goal_states::note(agent, is_test ? TriggerKind::test_added : TriggerKind::goal_added,
                      event->whole(), "executing", Term::atom("has_failure_plan"));
  }
  describe(agent, *event, *failure);
  event->intention = &intention;
  intention.failure = std::move(failure);
  events::post(agent, std::move(event));
}

}  // namespace

bool has_plans_in_scope(Agent& agent, TriggerKind kind, const Term& literal, Frame* scope) {
  if (agent.plans().has_plans(kind, Key(literal))) return true;
  if (scope == nullptr || !agent.plans().may_have_plans(kind, Key(literal))) return false;
  std::vector<Candidate> found;
  gather_sub_plans(kind, literal, *scope, true, found);
  return !found.empty();
}

void fail(Agent& agent, Intention& intention, std::unique_ptr<Failure> failure) {
  Frame* const top = intention.top.get();
  if (!failure->frame) failure->frame = share(top);
  if (top != nullptr) top->forget_subgoal();
  if (failure->goal.is_empty()) {
    const Frame* frame = top;
    while (frame != nullptr && !frame->has_trigger()) frame = frame->caller;
    if (frame != nullptr) goal_states::note(agent, *frame, "failed", known(failure->error));
  }
  for (Frame* frame = top; frame != nullptr;) {
    if (frame->role == Frame::Role::branch) {
      // The other branches of a race may yet win; if none is left, the intention is lost.
      const bool races = frame->caller->step()->races;
      if (races && frame->caller->extras->open_branches > 1) return goals::drop(agent, intention);
      if (races) break;
      goals::drop_others_on(agent, *frame->caller, intention);
    }
    if (is_goal(*frame)) {
      frame->has_failed = true;
      if (has_plans_in_scope(agent, failure_of(frame->plan().kind), frame->goal, top)) {
        failure->resumes = frame->caller;
        forget_bound_outputs(*frame);
        return post_failure(agent, intention, failure_event(*frame), std::move(failure));
      }
    }
    if (frame->role == Frame::Role::reaction) break;
    frame = frame->role == Frame::Role::handler ? beyond_handler(*frame) : frame->caller;
  }
  intention.failure = std::move(failure);
  give_up(agent, intention, *intention.failure, nullptr);
}

void fail(Agent& agent, Intention& intention, Frame& goal, std::unique_ptr<Failure> failure) {
  goals::interrupt(agent, intention);
  if (!failure->frame) failure->frame = share(intention.top.get());
  goals::unwind(agent, intention, &goal, "failed");
  if (goal.extras && goal.extras->open_branches > 0) goals::drop_others_on(agent, goal, intention);
  fail(agent, intention, std::move(failure));
}

void abandon(Agent& agent, Intention& intention, Frame& goal, std::unique_ptr<Failure> failure) {
  goals::cut_short(agent, intention, goal);
  goal.is_abandoned = true;
  fail(agent, intention, goal, std::move(failure));
}

// The goal never got a frame, so its own failure plans come first.
void fail_event(Agent& agent, Event& goal, std::unique_ptr<Failure> failure) {
  Intention& intention = goal.intention != nullptr ? *goal.intention : agent.intentions().add();
  failure->origin = goal.origin;
  failure->frame = share(intention.top.get());
  const bool is_handled =
      has_plans_in_scope(agent, failure_of(goal.kind), goal.literal, intention.top.get());
  goal_states::note(agent, goal, "failed", known(failure->error));
  if (!is_handled) {
    goal_states::note(agent, goal, "finished");
    return fail(agent, intention, std::move(failure));
  }
  failure->resumes = intention.top.get();
  // A last call shares its variables with the caller, and so has no answer to hand back.
  post_failure(agent, intention,
               failure_event(goal.kind, goal.literal, goal.annotations,
                             goal.replaces_caller ? Term::nil() : goal.answer),
               std::move(failure));
}

void fail_without_plan(Agent& agent, Event& event) {
  Intention* intention = event.intention;
  if (event.kind == TriggerKind::goal_failed || event.kind == TriggerKind::test_failed) {
    if (intention == nullptr) return;
    return give_up(agent, *intention, *intention->failure, &event);
  }
  if (event.message) return mail::reply(agent, *event.message, "untell", event.message->content);
  const bool had_candidates = has_plans_in_scope(
      agent, event.kind, event.literal, intention != nullptr ? intention->top.get() : nullptr);
  auto failure =
      make_failure(had_candidates ? KnownName("no_applicable") : KnownName("no_relevant"));
  failure->goal = make_trigger(event.kind, event.whole());
  fail_event(agent, event, std::move(failure));
}

void give_up(Agent& agent, Intention& intention, const Failure& failure, const Event* unwanted) {
  // The asker is told that there is no answer, which is no fault of this agent's.
  const bool is_refusal = intention.top && mail::question_of(*intention.top) != nullptr &&
                          failure.message.empty() && failure.goal.is_empty();
  // Subscribers find any other failure in the intention. It has to outlast the intention's end.
  std::unique_ptr<Failure> kept = is_refusal ? std::move(intention.failure) : nullptr;
  agent.worker().publish(&Subscriber::before_giving_up, agent, intention);
  if (!is_refusal) kept = std::move(intention.failure);
  if (known(failure.error).is("over_limit"))
    mail::refuse_question_of(agent, intention, failure.message);
  if (!is_refusal) report_failure(agent, intention, failure, unwanted);
  // The goals below the one that was at fault have yet to hear of it.
  bool is_below = !failure.goal.is_empty();
  for (Frame* frame = agent.plans().has_meta_plans() ? intention.top.get() : nullptr;
       frame != nullptr; frame = frame->caller) {
    if (!is_goal(*frame) || !frame->has_failed) continue;
    if (std::exchange(is_below, true)) {
      frame->is_unannounced = intention.top->is_abandoned;
      goal_states::note(agent, *frame, "failed", Term::string(""));
    }
    goals::end_frame(agent, intention, *frame, "dropped");
  }
  goals::drop(agent, intention);
}

}  // namespace conatus::engine::failures
