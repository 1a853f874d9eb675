// Finds the failure plan for whatever went wrong.
#include <algorithm>

#include "runtime/agent/agent.h"
#include "runtime/agent/explain.h"
#include "runtime/term/list.h"

namespace conatus::engine {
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

std::unique_ptr<Event> failure_event(const Frame& frame) {
  const TriggerKind kind = frame.plan->kind;
  Term goal = frame.extras ? frame.extras->original : Term();
  if (goal.is_empty()) goal = frame.has_plain_goal() ? frame.literal : frame.goal_and_answer();
  goal = renamed(goal);
  if (!goal.is_pair()) return failure_event(kind, goal, frame.annotations, {});
  return failure_event(kind, goal[0], Annotations::unpack(goal[1][0]), goal[1][1]);
}

// A failure plan that fails passes over the goal it was handling, however often that was retried.
Frame* beyond_handler(const Frame& handler) {
  Unifier unifier;
  Frame* frame = handler.extras->resumes;
  while (frame != nullptr && frame->has_trigger() && frame->role != Frame::Role::reaction &&
         unifier.unifiable(frame->literal, handler.literal)) {
    frame = frame->role == Frame::Role::handler ? frame->extras->resumes : frame->caller;
  }
  return frame;
}

}  // namespace

bool Agent::has_plans_in_scope(TriggerKind kind, const Term& literal, Frame* scope) {
  if (plans_.has_plans(kind, Key(literal), literal)) return true;
  if (!plans_.features().sub_plans || scope == nullptr) return false;
  std::vector<Candidate> found;
  gather_sub_plans(kind, literal, *scope, true, found);
  return !found.empty();
}

void Agent::fail(Intention& intention, std::unique_ptr<Failure> failure) {
  if (!failure->frame) failure->frame = share(intention.top.get());
  if (intention.top && intention.top->extras) intention.top->extras->posted.clear();
  if (plans_.features().meta_events && failure->goal.is_empty()) {
    const Frame* frame = intention.top.get();
    while (frame != nullptr && !frame->has_trigger()) frame = frame->caller;
    if (frame != nullptr) {
      note_state(*frame, "failed", known(failure->error));
    }
  }
  for (Frame* frame = intention.top.get(); frame != nullptr;) {
    if (frame->role == Frame::Role::branch) {
      // The other branches of a race may yet win; if none is left, the intention is lost.
      if (frame->caller->step->races && frame->caller->extras->open_branches > 1)
        return drop(intention);
      if (frame->caller->step->races) break;
      drop_others_on(*frame->caller, intention);
    }
    if (is_goal(*frame)) {
      frame->has_failed = true;
      if (plans_.features().failure_plans &&
          has_plans_in_scope(failure_of(frame->plan->kind), frame->literal, intention.top.get())) {
        failure->resumes = frame->caller;
        return post_failure(intention, failure_event(*frame), std::move(failure));
      }
    }
    if (frame->role == Frame::Role::reaction) break;
    frame = frame->role == Frame::Role::handler ? beyond_handler(*frame) : frame->caller;
  }
  give_up(intention, *failure, nullptr);
}

void Agent::fail(Intention& intention, Frame& goal, std::unique_ptr<Failure> failure) {
  interrupt(intention);
  if (!failure->frame) failure->frame = share(intention.top.get());
  unwind(intention, &goal, "failed");
  if (goal.extras && goal.extras->open_branches > 0) drop_others_on(goal, intention);
  fail(intention, std::move(failure));
}

void Agent::abandon(Intention& intention, Frame& goal, std::unique_ptr<Failure> failure) {
  cut_short(intention, goal);
  goal.is_abandoned = true;
  fail(intention, goal, std::move(failure));
}

void Agent::fail(Event& goal, std::unique_ptr<Failure> failure) {
  fail_event(*withdraw(goal), std::move(failure));
}

void Agent::fail_without_plan(Event& event, bool had_candidates) {
  if (event.kind == TriggerKind::goal_failed || event.kind == TriggerKind::test_failed) {
    if (event.intention == nullptr) return;
    const std::unique_ptr<Failure> cause = std::move(event.intention->failure);
    return give_up(*event.intention, *cause, &event);
  }
  if (event.message) return reply(*event.message, "untell", event.message->content);
  auto failure =
      make_failure(had_candidates ? KnownName("no_applicable") : KnownName("no_relevant"));
  failure->goal = make_trigger(event.kind, event.whole());
  fail_event(event, std::move(failure));
}

// The goal never got a frame, so its own failure plans come first.
void Agent::fail_event(Event& goal, std::unique_ptr<Failure> failure) {
  Intention& intention = goal.intention != nullptr ? *goal.intention : new_intention();
  failure->origin = goal.origin;
  failure->frame = share(intention.top.get());
  const bool handled = has_plans_in_scope(failure_of(goal.kind), goal.literal, intention.top.get());
  if (plans_.features().meta_events) {
    note_state(goal.kind, goal.whole(), "failed", known(failure->error));
    if (!handled) note_state(goal.kind, goal.whole(), "finished");
  }
  if (!handled) return fail(intention, std::move(failure));
  failure->resumes = intention.top.get();
  // A last call shares its variables with the caller, and so has no answer to hand back.
  post_failure(intention,
               failure_event(goal.kind, goal.literal, goal.annotations,
                             goal.replaces_caller ? Term::nil() : goal.answer),
               std::move(failure));
}

void Agent::post_failure(Intention& intention, std::unique_ptr<Event> event,
                         std::unique_ptr<Failure> failure) {
  if (plans_.features().meta_events && !(intention.top && intention.top->is_abandoned)) {
    const bool is_test = event->kind == TriggerKind::test_failed;
    note_state(is_test ? TriggerKind::test_added : TriggerKind::goal_added, event->whole(),
               "executing", Term::atom("has_failure_plan"));
  }
  // Describing a failure takes longer than handling it, so only what some plan asks for is said.
  bool wants_all = plans_.features().sub_plans || plans_.features().changes_plans ||
                   (extras_ && extras_->waits.is_watching());
  absl::InlinedVector<Word, 4> wanted;
  plans_.for_candidates(event->kind, Key(event->literal), event->literal, [&](const Term& code) {
    const Plan& plan = plan_of(code);
    wants_all = wants_all || !plan.has_key || !Items(plan.annotations).tail().is_nil();
    for (const Term& annotation : Items(plan.annotations)) {
      wants_all = wants_all || !is_literal(annotation);
      if (!wants_all) wanted.push_back(functor_of(annotation).word());
    }
  });
  if (wants_all || !wanted.empty()) {
    event->annotations = annotate_failure(*failure, event->annotations, [&](KnownName name) {
      return wants_all || std::ranges::count(wanted, known(name).word()) > 0;
    });
  }
  event->intention = &intention;
  intention.failure = std::move(failure);
  post(std::move(event));
}

void Agent::give_up(Intention& intention, const Failure& failure, const Event* unwanted) {
  if (worker().monitor != nullptr) worker().monitor->before_giving_up(*this, intention);
  // The asker is told that there is no answer, which is no fault of this agent's.
  const Frame* bottom = intention.top.get();
  while (bottom != nullptr && bottom->caller != nullptr) bottom = bottom->caller;
  const bool is_refusal = bottom != nullptr && bottom->extras && bottom->extras->question &&
                          failure.message.empty() && failure.goal.is_empty();
  if (known(failure.error).is("over_limit")) refuse_question_of(intention, failure.message);
  if (!is_refusal) report_failure(*this, intention, failure, unwanted);
  // The goals below the one that was at fault have yet to hear of it.
  bool is_below = !failure.goal.is_empty();
  for (Frame* frame = plans_.has_meta_plans() ? intention.top.get() : nullptr; frame != nullptr;
       frame = frame->caller) {
    if (!is_goal(*frame) || !frame->has_failed) continue;
    if (std::exchange(is_below, true)) {
      frame->is_unannounced = intention.top->is_abandoned;
      note_state(*frame, "failed", Term::string(""));
    }
    end_frame(intention, *frame, "dropped");
  }
  drop(intention);
}

}  // namespace conatus::engine
