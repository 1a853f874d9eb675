// Posts events.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::events {

// Tells waits and ^! plans of an event that is about to be queued.
void announce(Agent& agent, const Event& event);

[[gnu::always_inline]] inline void post(Agent& agent, std::unique_ptr<Event> event) {
  const AgentExtras* extras = agent.extras();
  if ((extras != nullptr && (extras->is_watching() || extras->policy)) ||
      agent.plans().has_meta_plans() || agent.worker().wants_goal_states()) [[unlikely]]
    announce(agent, *event);
  Intention* intention = event->intention;
  if (intention == nullptr) return agent.events().push(std::move(event));
  intention->state = Intention::State::posted;
  intention->event = event.get();
  if (intention->is_suspended) [[unlikely]]
    return agent.events().hold(std::move(event));
  agent.events().push(std::move(event), intention == agent.intentions().atomic());
}

[[nodiscard, gnu::always_inline]] inline std::unique_ptr<Event> make(TriggerKind kind, Fact fact) {
  return std::unique_ptr<Event>(new Event{.literal = std::move(fact.literal),
                                          .annotations = std::move(fact.annotations),
                                          .kind = kind});
}

// These post an event that no intention waits for. They throw TermError if it is not a literal.
void raise(Agent& agent, TriggerKind kind, const Term& literal,
           const syntax::Span* origin = nullptr);
void schedule(Agent& agent, Time delay, TriggerKind kind, const Term& literal);
// The same for a belief that has come or gone, if anything could want that.
void raise_belief(Agent& agent, TriggerKind kind, const Key& key, Fact fact);
// Raises a belief's event without the belief. The agent need not be running.
void signal(Agent& agent, const Term& literal);

// Gives the term, or throws TermError.
[[nodiscard]] Term checked_literal(Term term);

}  // namespace conatus::engine::events
