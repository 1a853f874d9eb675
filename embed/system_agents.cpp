// The part of System that deals with single agents.
#include "embed/system_parts.h"
#include "runtime/interface/agent_access.h"

namespace conatus {
namespace {

using engine::SystemParts;

std::size_t change_by_name(System& system, const std::string& agent, Change change,
                           const Value& term, std::size_t keys = 0) {
  SystemParts& parts = SystemParts::of(system);
  engine::Agent& found = parts.control.agent(agent);
  std::size_t count = 0;
  parts.control.guard([&] {
    count = parts.control.change(found, change, parts.session.translator().term(term), keys);
  });
  return count;
}

void hold(System& system, const std::string& agent, bool is_held) {
  SystemParts& parts = SystemParts::of(system);
  parts.control.guard(
      [&] { parts.session.system().scheduler().hold(parts.control.agent(agent), is_held); });
}

}  // namespace

void System::remove_agent(const std::string& agent) {
  SystemParts& parts = SystemParts::of(*this);
  parts.control.guard(
      [&] { parts.session.system().scheduler().kill(parts.control.agent(agent), engine::Time()); });
}

void System::pause_agent(const std::string& agent) { hold(*this, agent, true); }

void System::resume_agent(const std::string& agent) { hold(*this, agent, false); }

AgentId System::id_of(const std::string& agent) const {
  return AgentId{SystemParts::of(*this).control.agent(agent).number};
}

std::string System::name_of(AgentId agent) const {
  return std::string(SystemParts::of(*this).control.agent(agent).name().text());
}

void System::add_belief(const std::string& agent, const Value& belief) {
  change_by_name(*this, agent, Change::add_belief, belief);
}

void System::add_percept(const std::string& agent, const Value& percept) {
  change_by_name(*this, agent, Change::add_percept, percept);
}

bool System::set_belief(const std::string& agent, const Value& belief, std::size_t keys) {
  return change_by_name(*this, agent, Change::set_belief, belief, keys) > 0;
}

bool System::set_percept(const std::string& agent, const Value& percept, std::size_t keys) {
  return change_by_name(*this, agent, Change::set_percept, percept, keys) > 0;
}

void System::remove_belief(const std::string& agent, const Value& pattern) {
  SystemParts& parts = SystemParts::of(*this);
  engine::Agent& found = parts.control.agent(agent);
  parts.control.visit(found, [&] {
    engine::agent_access::remove_belief(found, parts.session.translator(), pattern);
  });
}

std::size_t System::remove_beliefs(const std::string& agent, const Value& pattern) {
  return change_by_name(*this, agent, Change::remove_beliefs, pattern);
}

std::size_t System::remove_percepts(const std::string& agent, const Value& pattern) {
  return change_by_name(*this, agent, Change::remove_percepts, pattern);
}

void System::add_goal(const std::string& agent, const Value& goal) {
  change_by_name(*this, agent, Change::add_goal, goal);
}

std::size_t System::drop_goal(const std::string& agent, const Value& pattern) {
  return change_by_name(*this, agent, Change::drop_goal, pattern);
}

void System::send(const std::string& sender, const std::string& receiver,
                  const std::string& performative, const Value& content) {
  SystemParts& parts = SystemParts::of(*this);
  parts.control.guard([&] {
    engine::Agent& found = parts.control.agent(receiver);
    parts.control.send(sender, found, performative, parts.session.translator().term(content));
  });
}

std::vector<Answer> System::query(const std::string& agent, const Value& formula,
                                  std::size_t limit) {
  SystemParts& parts = SystemParts::of(*this);
  engine::Agent& found = parts.control.agent(agent);
  std::vector<Answer> answers;
  parts.control.visit(found, [&] {
    answers = engine::agent_access::query(found, parts.session.translator(), formula, limit);
  });
  return answers;
}

Prepared System::prepare(const Value& term) {
  engine::Session& session = SystemParts::of(*this).session;
  return Prepared(
      std::make_shared<engine::PreparedTerm>(session.library(), session.translator(), term));
}

std::size_t System::update(std::span<const Update> updates) {
  SystemParts& parts = SystemParts::of(*this);
  std::size_t count = 0;
  parts.control.guard([&] {
    for (const auto& [agent, change, term, keys] : updates) {
      count += parts.control.change(parts.control.agent(agent), change,
                                    parts.session.translator().term(term), keys);
    }
  });
  return count;
}

std::size_t System::update(Change change, const Prepared& literal, std::span<const AgentId> agents,
                           std::span<const double> numbers, std::size_t keys) {
  return SystemParts::of(*this).control.change_each(change, *literal.term_, agents, numbers, keys);
}

std::vector<std::vector<Value>> System::ask(AgentId agent, const Prepared& formula,
                                            std::span<const Value> inputs, std::size_t limit) {
  SystemParts& parts = SystemParts::of(*this);
  std::vector<std::vector<Value>> answers;
  parts.control.ask(
      parts.control.agent(agent), *formula.term_, inputs.size(),
      [&](std::size_t index) { return parts.session.translator().term(inputs[index]); }, limit,
      [&](std::span<const engine::Term> values) {
        Translator translator = parts.session.translator();
        std::vector<Value>& answer = answers.emplace_back();
        for (const engine::Term& value : values) answer.push_back(translator.value(value));
      });
  return answers;
}

}  // namespace conatus
