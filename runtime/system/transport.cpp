#include "runtime/system/transport.h"

#include "runtime/agent/explain.h"
#include "runtime/agent/knowledge.h"
#include "runtime/system/scheduler.h"

namespace conatus::engine {

Transport::Transport(Scheduler& scheduler)
    : scheduler_(&scheduler),
      workers_(scheduler.transport().workers_),
      population_(scheduler.transport().population_),
      replaced_(&scheduler.transport()) {
  scheduler.set_transport(*this);
}

Transport::~Transport() {
  if (replaced_ != nullptr) scheduler_->set_transport(*replaced_);
}

void Transport::commit_output(Member& agent) {
  for (Queue<Output>& output = local(agent).output(); !output.empty();)
    scheduler_->commit_output(agent, *output.pop());
}

void Transport::commit_mail(Member& agent) {
  for (Queue<Message>& outbox = local(agent).mailbox().outbox(); !outbox.empty();)
    deliver(outbox.pop());
}

void Transport::deliver(std::unique_ptr<Message> message) {
  scheduler_->deliver_here(std::move(message));
}

void Transport::perceive(Member& agent, const Term& percept, bool is_there) {
  Fact fact = {percept, Annotations::from(known("percept"))};
  if (!percept.is_ground() || !annotations_of(percept).is_nil())
    fact = Fact::of(renamed(detached(add_annotations(percept, fact.annotations.list()))));
  if (is_there) detach(fact.literal);
  scheduler_->visit(local(agent), [&] {
    if (is_there) return knowledge::add_fact(local(agent), std::move(fact), true);
    Unifier unifier;
    const bool may_lack_percepts = local(agent).turns().may_lack_percepts;
    knowledge::remove_belief(local(agent), fact.whole(), unifier);
    local(agent).turns().may_lack_percepts = may_lack_percepts;
  });
}

void Transport::observe(Member& agent, const Term& literal, Observation observation) {
  Agent& observer = local(agent);
  Fact fact = Fact::of(renamed(detached(literal)));
  scheduler_->visit(observer, [&] {
    const Key key(fact.literal);
    if (observation == Observation::removed) {
      Unifier unifier;
      return knowledge::remove_belief(observer, fact.whole(), unifier);
    }
    if (observation == Observation::added) {
      if (observer.policy_for(&binding::Hooks::beliefs) != nullptr)
        return knowledge::add_fact(observer, std::move(fact), true);
      // Equal properties of two artifacts are two beliefs.
      observer.beliefs().insert(key, fact.literal, fact.annotations.packed(), true);
    }
    events::raise_belief(observer, TriggerKind::belief_added, key, std::move(fact));
  });
}

void Transport::locate_work(syntax::Diagnostic& diagnostic, Member& agent) {
  workers_->visit(local(agent), [&] {
    if (const Intention* intention = workers_->find_busy_intention(local(agent)))
      locate(diagnostic, local(agent), *intention);
  });
}

}  // namespace conatus::engine
