#include "bindings/java/native/records.h"

namespace conatus::java {
namespace {

// One that may be missing is a list of none or one.
Value list_of(const std::optional<Value>& term) {
  return term ? Value::list({*term}) : Value::list({});
}

std::optional<Value> first_in(const Value& list) {
  return list.size() > 0 ? std::optional(list[0]) : std::nullopt;
}

}  // namespace

Value term_of(const binding::Message& message) {
  return literal("message", message.sender, message.receiver, message.performative, message.content,
                 message.id, message.in_reply_to);
}

Value term_of(const binding::Event& event) {
  return literal("event", event.kind, event.literal, event.intention);
}

// The plan goes as a string, since most are never looked at.
Value term_of(const binding::PlanInstance& instance) {
  return literal("instance", term_of(instance.event), instance.plan.text(), instance.bindings);
}

Value term_of(const binding::AgentDescription& agent) {
  std::vector<Value> options;
  options.reserve(agent.options.size());
  for (const auto& [key, value] : agent.options) options.push_back(literal("option", key, value));
  return literal("agent", agent.name, agent.source, list_of(agent.agent_class),
                 list_of(agent.belief_base_class), agent.architecture_classes, options);
}

binding::Message message_in(const Value& term) {
  return {term[0].text(),
          term[1].text(),
          term[2].text(),
          term[3],
          whole_in<std::uint64_t>(term[4]),
          whole_in<std::uint64_t>(term[5])};
}

binding::AgentDescription agent_in(const Value& term) {
  binding::AgentDescription agent = {term[0].text(), term[1].text(), first_in(term[2]),
                                     first_in(term[3]), term[4].items()};
  for (const Value& option : term[5].items()) agent.options[option[0].text()] = option[1].text();
  return agent;
}

binding::Selection selection_in(const Value& term) {
  binding::Selection selection = {std::nullopt};
  if (term[0].number() >= 0) selection.chosen = whole_in<std::size_t>(term[0]);
  for (const Value& each : term[1].items())
    selection.dropped.push_back(whole_in<std::size_t>(each));
  return selection;
}

}  // namespace conatus::java
