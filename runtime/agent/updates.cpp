#include "runtime/agent/updates.h"

#include <algorithm>

#include "runtime/agent/events.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/agent/waiting.h"

namespace conatus::engine::updates {
namespace {

Term source_of(const Annotations& annotations) {
  const Term& packed = annotations.packed();
  return packed.is_atom() ? packed : arguments_of(*find_annotation(packed, "source"))[0];
}

Annotations only_source(const Term& source) {
  return Annotations::of(make_pair(make_structure(known("source"), source), Term::nil()));
}

bool has_source(const Sequence::Entry& entry, const Term& source) {
  if (entry.payload.is_atom()) return entry.payload.is(source);
  const Term list = entry.annotations().list();
  return std::ranges::any_of(Items(list), [&](const Term& each) {
    return is_source(each) && equal(arguments_of(each)[0], source);
  });
}

// With a second source, nobody can tell which of them gave the other annotations.
bool has_annotations(const Sequence::Entry& entry, const Annotations& wanted) {
  if (entry.payload.is(wanted.packed())) return true;
  const Term present = entry.annotations().list();
  return std::ranges::count_if(Items(present), is_source) > 1
             ? Unifier().unify_annotations(wanted.list(), renamed(present))
             : equal(present, wanted.list());
}

// Gives whether the goal for which it was finding a plan fits.
bool abandon_paused_work(Agent& agent, const Term& pattern) {
  Pause& pause = *agent.extras()->pause;
  Intention* intention = agent.intentions().current();
  const bool fits = pause.selector.is_active() && pause.selector.event().is_goal() &&
                    Unifier().unifiable(pattern, goal_of(pause.selector.frame()));
  const bool has_ended = intention != nullptr && intention->state == Intention::State::ended;
  if (!fits && !has_ended) return false;
  if (pause.query) pause.query->abandon();
  agent.extras()->pause.reset();
  if (intention != nullptr) goals::drop(agent, *intention);
  agent.intentions().release_current();
  return !has_ended;
}

}  // namespace

bool may_notice(Agent& agent, const Key& key) {
  const AgentExtras* extras = agent.extras();
  return agent.turns().poll_search ||
         may_want_event(agent.plans(), TriggerKind::belief_added, key) ||
         may_want_event(agent.plans(), TriggerKind::belief_removed, key) ||
         (extras != nullptr && (extras->policy || extras->scopes.is_watching() ||
                                extras->polls_conditions() || extras->waits.is_watching(key)));
}

NewValue::NewValue(Agent& agent, Fact fact, std::size_t keys)
    : agent_(&agent),
      fact_(std::move(fact)),
      key_(fact_.literal),
      source_(source_of(fact_.annotations)),
      keys_(keys) {
  const Sequence* sequence = subscriptions::find_beliefs(agent, key_);
  if (sequence == nullptr) return;
  for (Cursor cursor(*sequence, arguments_of(fact_.literal).first(keys)); !cursor.done();) {
    const Sequence::Entry& entry = cursor.take();
    if (entry.is_code() || !has_same_keys(entry.head) || !has_source(entry, source_)) continue;
    if (equal(entry.head, fact_.literal) && has_annotations(entry, fact_.annotations)) {
      is_there_ = true;
    } else {
      stale_.push_back(entry.head);
    }
  }
}

bool NewValue::has_same_keys(const Term& literal) const {
  return std::ranges::equal(arguments_of(literal).first(keys_),
                            arguments_of(fact_.literal).first(keys_), equal);
}

bool NewValue::apply_unnoticed() {
  return !is_there_ && stale_.size() == 1 && fact_.annotations.packed().is_atom() &&
         !may_notice(*agent_, key_) && agent_->beliefs().replace_only(key_, fact_.literal, source_);
}

bool NewValue::withdraw_news_of(const Term& old) {
  const Chain<Event>& queued = agent_->events().queued();
  for (Event* event = queued.back(); event != nullptr; event = queued.before(*event)) {
    if (event->kind > TriggerKind::belief_removed || event->intention != nullptr ||
        event->message || event->is_signal || Key(event->literal) != key_ ||
        !has_same_keys(event->literal))
      continue;
    // It is still to hear that an earlier value has gone, and so never had this one.
    if (event->kind == TriggerKind::belief_removed) return stale_.size() == 1;
    if (!equal(event->literal, old)) continue;
    agent_->events().withdraw(*event);
    return true;
  }
  return false;
}

void NewValue::apply() {
  Agent& agent = *agent_;
  const bool may_lack_percepts = agent.turns().may_lack_percepts;
  for (const Term& old : stale_) {
    Unifier unifier;
    std::optional<Fact> gone =
        agent.beliefs().remove(key_, {renamed(old), only_source(source_)}, unifier);
    if (!gone || !knowledge::confirm_removal(agent, key_, *gone)) continue;
    withdraw_news_of(old)
        ? waiting::notice(agent, TriggerKind::belief_removed, gone->literal, gone->annotations)
        : events::raise_belief(agent, TriggerKind::belief_removed, key_, std::move(*gone));
  }
  agent.turns().may_lack_percepts = may_lack_percepts;
  if (!is_there_) knowledge::add_fact(agent, std::move(fact_), true);
}

std::size_t remove_beliefs(Agent& agent, const Term& pattern) {
  Unifier unifier(&agent);
  return knowledge::abolish(agent, pattern, unifier);
}

std::size_t remove_percepts(Agent& agent, const Term& pattern) {
  subscriptions::look_at(agent, pattern);
  const Term wanted = Fact::perceived(pattern).whole();
  std::size_t count = 0;
  Unifier unifier(&agent);
  for (const Term& belief : agent.beliefs().facts(pattern)) {
    if (!unifier.unifiable(wanted, belief)) continue;
    knowledge::remove_belief(agent, Fact::perceived(without_annotations(belief)).whole(), unifier);
    ++count;
  }
  return count;
}

std::size_t drop_goals(Agent& agent, const Term& pattern) {
  const std::size_t count = drop_desires(agent, pattern);
  return count + (agent.is_paused() && abandon_paused_work(agent, pattern) ? 1 : 0);
}

}  // namespace conatus::engine::updates
