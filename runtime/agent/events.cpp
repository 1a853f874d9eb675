#include "runtime/agent/events.h"

#include "runtime/agent/goal_states.h"
#include "runtime/agent/waiting.h"
#include "runtime/term/print.h"

namespace conatus::engine::events {

void announce(Agent& agent, const Event& event) {
  goal_states::note(agent, event, "pending");
  waiting::notice(agent, event.kind, event.literal, event.annotations);
}

void raise(Agent& agent, TriggerKind kind, const Term& literal, const syntax::Span* origin) {
  std::unique_ptr<Event> event = make(kind, Fact::of(renamed(checked_literal(literal))));
  event->origin = origin;
  post(agent, std::move(event));
}

void schedule(Agent& agent, Time delay, TriggerKind kind, const Term& literal) {
  const Term event = renamed(checked_literal(literal));
  Fact fact = {without_annotations(event), Annotations::of(annotations_of(event))};  // No source.
  agent.more().waits.set_timer(agent.host().now() + delay, {.event = make(kind, std::move(fact))});
}

void raise_belief(Agent& agent, TriggerKind kind, const Key& key, Fact fact) {
  if (!may_want_event(agent.plans(), kind, key)) {
    if (agent.extras() != nullptr) waiting::notice(agent, kind, fact.literal, fact.annotations);
    return;
  }
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  post(agent, make(kind, std::move(fact)));
}

void signal(Agent& agent, const Term& literal) {
  std::unique_ptr<Event> event = make(TriggerKind::belief_added, {literal, {}});
  event->is_signal = true;
  if (PollSearch* search = agent.turns().poll_search.get()) search->restart();
  agent.events().push(std::move(event));
}

Term checked_literal(Term term) {
  if (!Key::exists_for(term)) throw TermError("expected a literal, but got " + abridged(term));
  return term;
}

}  // namespace conatus::engine::events
