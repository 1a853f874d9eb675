#include "runtime/agent/waiting.h"

#include <fmt/format.h>

#include "runtime/agent/events.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/goal_states.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/overruns.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/term/print.h"

namespace conatus::engine::waiting {
namespace {

bool is_waiting_for(const Intention& intention, Wait::Kind kind) {
  return intention.wait && intention.wait->kind == kind && !intention.wait->is_over;
}

bool stop_at_first() { return false; }

// A condition that calls actions may raise events, and so end any wait, its own included.
void retest(Agent& agent, Intention& waiter) {
  bool& is_testing = agent.extras()->conditions.are_being_tested;
  if (!is_waiting_for(waiter, Wait::Kind::condition) || std::exchange(is_testing, true)) return;
  Unifier keeper;
  bool holds = false;
  std::unique_ptr<Failure> failure;
  try {
    const Evaluation evaluation(agent.worker());
    holds = agent.solve(Term(waiter.wait->awaited), &keeper, &stop_at_first);
  } catch (...) {
    failure = overruns::current_failure(agent);
  }
  is_testing = false;
  if ((!holds && !failure) || !is_waiting_for(waiter, Wait::Kind::condition)) return;
  waiter.wait->failure = std::move(failure);
  agent.note_change();
  wake(agent, waiter);
}

void test_goal_condition(Agent& agent, Frame& scope) {
  std::unique_ptr<Failure> failure;
  try {
    // What the condition binds stays, which is harmless since the goal then ends.
    Unifier keeper;
    if (!agent.worker().solve(agent, scope, scope.plan().goal_condition_pc, &keeper,
                              &stop_at_first))
      return;
  } catch (...) {
    failure = overruns::current_failure(agent);
  }
  if (Intention* owner = agent.intentions().owner_of(scope)) {
    failure ? failures::fail(agent, *owner, scope, std::move(failure))
            : goals::succeed(agent, *owner, scope);
    agent.extras()->conditions.are_due = true;
    agent.note_change();
  }
}

bool is_resumed_late(Agent& agent, const Intention& waiter) {
  return waiter.wait->action && agent.host().resumes_actions_late;
}

void finish(Agent& agent, Intention& waiter) {
  const std::unique_ptr<Wait> wait = std::move(waiter.wait);
  waiter.state = Intention::State::running;
  if (wait->kind == Wait::Kind::answer)
    return take_answer(agent, waiter, *wait, wait->answer_at_timeout());
  if (wait->action) {
    agent.expect_reply();
    if (wait->action->failure) wait->failure = std::move(wait->action->failure);
  }
  if (wait->failure) return failures::fail(agent, waiter, std::move(wait->failure));
  if (wait->action && !wait->action->result.is_empty())
    return take_answer(agent, waiter, *wait, wait->action->result);
  if (!wait->elapsed.is_empty()) {
    const Term elapsed(to_milliseconds(agent.host().now() - wait->since));
    static_cast<void>(Unifier().try_unify(wait->elapsed, elapsed));
  } else if (wait->timed_out && wait->kind != Wait::Kind::time) {
    return failures::fail(agent, waiter, make_failure("wait_timeout"));
  }
  if (waiter.is_suspended && agent.plans().has_meta_plans())
    goal_states::note(agent, *waiter.top, "suspended");
  carry_on(agent, waiter);
}

}  // namespace

void wait(Agent& agent, std::unique_ptr<Wait> wait, Time timeout) {
  Intention& intention = *agent.intentions().current();
  if (intention.state != Intention::State::running) return;  // A native action's query ended it.
  if (timeout != never || !wait->elapsed.is_empty()) wait->since = agent.host().now();
  wait->is_yield = wait->kind != Wait::Kind::answer && timeout == Time();
  if (wait->kind == Wait::Kind::event &&
      operator_of<TriggerKind>(wait->awaited) <= TriggerKind::belief_removed)
    subscriptions::look_at(agent, wait->awaited[0]);
  intention.wait = std::move(wait);
  intention.state = Intention::State::waiting;
  WaitTable& waits = agent.more().waits;
  waits.add(intention, agent.beliefs(), timeout);
  if (waits.is_watching()) agent.worker().attention = true;
  if (goal_states::are_watched(agent))
    goal_states::note(agent, intention, "waiting", reason_for_waiting(intention));
}

void wait_for(Agent& agent, std::unique_ptr<PendingAction> action, Term awaited) {
  auto waiting = std::make_unique<Wait>();
  waiting->kind = Wait::Kind::action;
  waiting->awaited = std::move(awaited);
  waiting->action = std::move(action);
  wait(agent, std::move(waiting), never);
}

void wake(Agent& agent, Intention& waiter) {
  agent.extras()->waits.wake(waiter);
  agent.worker().attention = true;
}

void resume_woken(Agent& agent) {
  for (Chain<Intention>& woken = agent.extras()->waits.woken();
       !woken.empty() && !is_resumed_late(agent, *woken.front());)
    finish(agent, woken.pop_front());
}

void resume_late(Agent& agent) {
  Chain<Intention>& woken = agent.extras()->waits.woken();
  if (woken.empty() || !is_resumed_late(agent, *woken.front())) return;
  while (!woken.empty()) finish(agent, woken.pop_front());
}

void take_answer(Agent& agent, Intention& waiter, const Wait& wait, const Term& answer) {
  Unifier& unifier = agent.worker().unifier;
  std::string problem;
  try {
    if (!unifier.try_unify(wait.awaited, answer)) {
      problem = fmt::format("the answer {} does not unify with {}", abridged(answer),
                            abridged(wait.awaited));
      if (is_literal(answer) && !namespace_of(answer).is("default") && is_unknown(wait.awaited))
        problem += ", which is in another namespace; _::Answer fits any";
    }
  } catch (const TermError& error) {
    problem = error.what();
  }
  unifier.forget(0);
  if (problem.empty()) return carry_on(agent, waiter);
  const KnownName error = wait.action ? KnownName("action_failed") : KnownName("ask_failed");
  failures::fail(agent, waiter, make_failure(error, problem));
}

void carry_on(Agent& agent, Intention& waiter) {
  if (goal_states::are_watched(agent) && !waiter.is_suspended)
    goal_states::note(agent, waiter, "executing");
  waiter.top->go_to_next_step();
  agent.intentions().make_runnable(waiter);
}

void notice(Agent& agent, TriggerKind kind, const Term& literal, const Annotations& annotations) {
  AgentExtras* extras = agent.extras();
  if (extras == nullptr || !extras->is_watching()) return;
  extras->scopes.notice(literal);
  Unifier& unifier = agent.worker().unifier;
  for (Intention* waiter : extras->waits.concerned_by(kind, literal)) {
    if (!is_waiting_for(*waiter, Wait::Kind::event)) {
      retest(agent, *waiter);
      continue;
    }
    const std::size_t mark = unifier.mark();
    if (unifier.try_unify(waiter->wait->awaited[0], renamed(annotations.on(literal)))) {
      agent.note_change();
      wake(agent, *waiter);
    }
    unifier.forget(mark);
  }
}

void fire_timers(Agent& agent, Time now) {
  constexpr std::int64_t steps_per_timer = 2;
  WaitTable& waits = agent.extras()->waits;
  while (waits.next_due() <= now && agent.worker().steps_left > 0) {
    if (agent.worker().has_short_turns()) agent.worker().steps_left -= steps_per_timer;
    WaitTable::Timer timer = waits.take_next_timer();
    if (timer.waiter == nullptr || !timer.waiter->wait->is_yield) agent.note_change();
    if (timer.event) {
      events::post(agent, std::move(timer.event));
    } else if (timer.waiter != nullptr) {
      timer.waiter->wait->timed_out = true;
      wake(agent, *timer.waiter);
    } else if (Frame& goal = *timer.deadline; !goal.has_failed) {
      if (goal.extras->sole_owner == nullptr)
        agent.worker().steps_left -= agent.intentions().size();
      if (Intention* owner = agent.intentions().owner_of(goal))
        failures::abandon(agent, *owner, goal, make_failure("deadline_reached"));
    }
  }
}

void test_polled_conditions(Agent& agent) {
  AgentExtras& extras = *agent.extras();
  extras.conditions.are_due = false;
  Worker& worker = agent.worker();
  const std::uint8_t touched = worker.touched;
  const Time clock_grain = worker.clock_grain;
  const std::uint64_t random_state = agent.random().state();
  worker.forget_readings();
  for (Intention* waiter : extras.waits.unpredictable()) retest(agent, *waiter);
  for (FrameReference scope = extras.scopes.take_due(0); scope;
       scope = extras.scopes.take_due(scope->extras->scope)) {
    if (!scope->has_failed && !scope->has_ended) test_goal_condition(agent, *scope);
  }
  extras.conditions.readings = worker.readings();
  extras.conditions.have_effects =
      worker.has_touched(Touches::local) || worker.has_touched(Touches::tracked) ||
      worker.has_touched(Touches::serial) || agent.random().state() != random_state;
  worker.touched |= touched;
  agent.note_clock_reading(clock_grain);
}

}  // namespace conatus::engine::waiting
