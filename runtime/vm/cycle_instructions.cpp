#include "runtime/vm/cycle_instructions.h"

#include "runtime/agent/events.h"
#include "runtime/agent/overruns.h"
#include "runtime/agent/waiting.h"
#include "runtime/vm/turns.h"

namespace conatus::engine::vm {
namespace {

void sense_sleep(Agent& agent) {
  const AgentExtras* extras = agent.extras();
  const bool is_idle = agent.events().empty() && !agent.events().has_meta() &&
                       agent.intentions().runnable().empty() && agent.mailbox().empty() &&
                       (extras == nullptr || !extras->waits.has_woken());
  if (is_idle == agent.turns().is_sleeping) return;
  agent.turns().is_sleeping = is_idle;
  const Term event = is_idle ? known("jag_sleeping") : known("jag_awaking");
  if (agent.plans().named(TriggerKind::belief_added, Key(event)) != nullptr)
    events::signal(agent, event);
}

}  // namespace

[[gnu::noinline]] void attend_first(Machine& machine) {
  Agent& agent = machine.agent;
  Worker& worker = machine.worker;
  const bool is_turn = machine.extent == Machine::Extent::turn;
  if (is_turn && !worker.loops.is_on() && agent.wants_loops_watched())
    worker.loops.start(1 + (agent.turns().loop_allowance / 4));
  if (Policy* policy = agent.policy()) policy->begin_cycle();
  if (agent.plans().features().sleep_plans) sense_sleep(agent);
  worker.attention = agent.needs_attention() || !is_turn;
}

[[gnu::noinline]] bool attend_to_deferred(Machine& machine) {
  Agent& agent = machine.agent;
  if (agent.extras() != nullptr) waiting::resume_woken(agent);
  if (agent.events().has_meta() && agent.intentions().atomic() == nullptr)
    agent.events().admit_meta();
  return offer_events(agent);
}

[[gnu::noinline]] bool attend_before_step(Machine& machine) {
  if (machine.extent == Machine::Extent::selection) return false;
  Agent& agent = machine.agent;
  if (agent.extras() != nullptr) waiting::resume_late(agent);
  if (agent.extras() != nullptr && agent.extras()->conditions.are_due)
    waiting::test_polled_conditions(agent);
  Policy* policy = agent.policy_for(&binding::Hooks::select_intention);
  if (policy == nullptr || agent.intentions().atomic() != nullptr ||
      agent.intentions().runnable().empty() || policy->select_intention())
    return true;
  --machine.worker.cycles_left;
  return false;
}

[[gnu::noinline]] Next begin_step_slowly(Machine& machine) {
  Intention& intention = *machine.intention;
  machine.worker.publish(&Subscriber::before_step, machine.agent, intention);
  // A person may have ended the goal at that stop, and the frame with it.
  if (intention.state != Intention::State::running) return end_step(machine);
  if (machine.frame->depth <= machine.worker.limits.depth)
    return machine.frame->instruction()->next();
  overruns::fail_too_deep(machine.agent, intention);
  return end_step(machine);
}

}  // namespace conatus::engine::vm
