#include "tools/testing/goal_tracker.h"

#include "runtime/agent/events.h"
#include "runtime/term/pattern.h"
#include "tools/testing/discovery.h"

namespace conatus::engine::testing {

GoalTracker::GoalTracker(Agent& agent, const Plan& test) : agent_(&agent), test_(&test) {
  // An earlier test with the same trigger would run in this one's place.
  for (const Term& code : agent.plans().all()) {
    const Plan& plan = plan_of(code);
    if (&plan == &test) break;
    if (is_test(plan) && equal(plan.head, test.head)) agent.plans().remove(code);
  }
  const Term goal = instantiate(test.head, test.slot_count);
  events::raise(agent, TriggerKind::goal_added,
                test.annotations.is_ground() ? add_annotations(goal, test.annotations) : goal,
                &test.trigger_span);
}

bool GoalTracker::is_about_goal(TriggerKind kind, const Term& literal) const {
  return (kind == TriggerKind::goal_added || kind == TriggerKind::goal_failed) &&
         Key(literal) == Key(test_->head);
}

void GoalTracker::before_step(const Intention& intention) {
  Frame& frame = *intention.top;
  has_run_test_ = has_run_test_ || &frame.plan() == test_;
  const bool is_outermost =
      (frame.role == Frame::Role::handler ? frame.extras->resumes : frame.caller) == nullptr;
  if (is_outermost && is_about_goal(frame.plan().kind, frame.literal())) root_ = share(&frame);
  if (!root_ || root_->has_ended) return;
  if (&frame == root_.get()) latest_step_ = frame.step();
  latest_action_.clear();
  if (frame.step()->kind == StepKind::act) latest_action_ = frame.step()->action->signature.name();
}

GoalTracker::State GoalTracker::state() const {
  const auto is_pending = [&](const Event* event) {
    return is_about_goal(event->kind, event->literal);
  };
  if ((root_ && !root_->has_ended) || intention() != nullptr ||
      std::ranges::any_of(agent_->events().pending(), is_pending))
    return State::under_way;
  if (!root_) return State::dropped;
  // A goal with a condition may end at any step, and outlasts its body.
  const bool is_achieved = !root_->plan().has_goal_condition()
                               ? root_->step() == nullptr || latest_action_ == ".succeed_goal"
                               : !root_->has_failed;
  if (!is_achieved) return State::dropped;
  return latest_action_ != ".succeed_goal" && has_skipped_steps() ? State::cut_short
                                                                  : State::achieved;
}

// The last step may still be under way, and a last .wait need not begin.
bool GoalTracker::has_skipped_steps() const {
  const Step* step = root_->step();
  if (step == nullptr) return false;
  const bool is_wait = step->kind == StepKind::act && step->action->signature.name() == ".wait";
  return step->next != nullptr || (!is_wait && step != latest_step_);
}

bool GoalTracker::is_served_by(const Intention& intention) const {
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (frame->has_trigger() && is_about_goal(frame->plan().kind, frame->literal())) return true;
  }
  return false;
}

const Intention* GoalTracker::intention() const {
  for (const Intention* each : agent_->intentions().all()) {
    if (is_served_by(*each)) return each;
  }
  return nullptr;
}

}  // namespace conatus::engine::testing
