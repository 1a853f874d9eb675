#include "runtime/interface/agent_access.h"

#include "runtime/agent/events.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/subscriptions.h"

namespace conatus::engine::agent_access {

std::vector<Answer> query(Agent& agent, Translator translator, const Value& formula,
                          std::size_t limit) {
  std::vector<Answer> answers;
  const Term asked = translator.formula(formula);
  if (limit == 0) return answers;
  agent.solve(asked, nullptr, [&] {
    answers.push_back(translator.bindings(agent));
    return answers.size() < limit;
  });

  return answers;
}

std::vector<Value> beliefs(Agent& agent, const Translator& translator, const Value& pattern) {
  const Term wanted = Translator(translator).term(pattern);
  subscriptions::look_at(agent, wanted);
  std::vector<Value> all;
  // Each names its variables afresh.
  for (const Term& each : agent.beliefs().facts(wanted))
    all.push_back(Translator(translator).value(each));
  for (const Term& each : agent.beliefs().rules(wanted))
    all.push_back(Translator(translator).value(each));
  return all;
}

void add_belief(Agent& agent, Translator translator, const Value& belief) {
  place_belief(agent, std::move(translator), belief, true);
}

void place_belief(Agent& agent, Translator translator, const Value& belief, bool at_front) {
  knowledge::add_belief(agent, resolve(translator.literal(belief, true), &agent), at_front);
}

void remove_belief(Agent& agent, Translator translator, const Value& pattern) {
  Unifier unifier(&agent);
  knowledge::remove_belief(agent, resolve(translator.literal(pattern, true), &agent), unifier);
}

void store_belief(Agent& agent, Translator translator, const Value& belief, bool at_front) {
  const Term term = resolve(translator.literal(belief, true), &agent);
  if (term.has_form(Form::rule)) return knowledge::add_belief(agent, term, at_front);
  Fact fact = Fact::of(term);
  subscriptions::look_at(agent, Key(term));
  agent.beliefs().add(Key(term), fact, at_front);
}

void erase_belief(Agent& agent, Translator translator, const Value& pattern) {
  const Term term = resolve(translator.literal(pattern, true), &agent);
  Unifier unifier(&agent);
  if (term.has_form(Form::rule)) return knowledge::remove_belief(agent, term, unifier);
  subscriptions::look_at(agent, Key(term));
  if (const std::optional<Fact> gone = agent.beliefs().remove(Key(term), Fact::of(term), unifier))
    knowledge::note_removal(agent, *gone);
}

std::vector<Value> goals(Agent& agent, Translator translator) {
  std::vector<Value> found;
  for (const Intention* intention : agent.intentions().all()) {
    for (const Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller) {
      if (frame->is(TriggerKind::goal_added)) found.push_back(translator.value(goal_of(*frame)));
    }
  }
  for (const Event* event : agent.events().pending()) {
    if (event->kind == TriggerKind::goal_added && !event->message)
      found.push_back(translator.value(goal_of(*event)));
  }
  return found;
}

void add_goal(Agent& agent, Translator translator, const Value& goal) {
  events::raise(agent, TriggerKind::goal_added, resolve(translator.literal(goal), &agent));
}

}  // namespace conatus::engine::agent_access
