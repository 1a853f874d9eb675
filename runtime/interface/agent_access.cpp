#include "runtime/interface/agent_access.h"

#include "runtime/agent/events.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"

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

void add_belief(Agent& agent, Translator translator, const Value& belief) {
  knowledge::add_belief(agent, resolve(translator.literal(belief, true), &agent), true);
}

void remove_belief(Agent& agent, Translator translator, const Value& pattern) {
  Unifier unifier(&agent);
  knowledge::remove_belief(agent, resolve(translator.literal(pattern, true), &agent), unifier);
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
