// Puts intentions to sleep, and wakes them. Waits keeps what they are waiting for.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::waiting {

// These make the running intention wait.
void wait(Agent& agent, std::unique_ptr<Wait> wait, Time timeout);
void wait_for(Agent& agent, std::unique_ptr<PendingAction> action, Term awaited);
// It goes on in the agent's next cycle.
void wake(Agent& agent, Intention& waiter);
// Those that were woken go on now. The second is for those that Host::resumes_actions_late keeps.
void resume_woken(Agent& agent);
void resume_late(Agent& agent);
// The wait is over, and `answer` has to unify with what it awaited.
void take_answer(Agent& agent, Intention& waiter, const Wait& wait, const Term& answer);
// As in Jason, a plan that ends with a wait is taken off only at its next turn.
void carry_on(Agent& agent, Intention& waiter);

// Wakes those that wait for this event, or for a condition that it makes true.
void notice(Agent& agent, TriggerKind kind, const Term& literal, const Annotations& annotations);
void fire_timers(Agent& agent, Time now);
void test_polled_conditions(Agent& agent);

}  // namespace conatus::engine::waiting
