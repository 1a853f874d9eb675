#include "tools/viewer/controls.h"

#include <nlohmann/json.hpp>

#include "runtime/interface/parameter_changes.h"

namespace conatus::engine::viewer {

void Controls::notice(Agent& agent, Session& session) {
  if (!programs_.insert(&agent.program()).second) return;
  for (const auto& [name, value] : session.parameters().all()) {
    if (awaits_change(agent, name)) names_.insert(name);
  }
}

tracing::Record Controls::describe(Session& session) const {
  tracing::Record controls = tracing::Record::array();
  for (const std::string& name : names_) {
    const Value value = session.parameters().get(name);
    tracing::Record control = {{"name", name}, {"value", tracing::json_of(value)}};
    // It is spelt as the choices are, and as set() reads it.
    if (value.kind() == Value::Kind::literal && control["value"].is_string())
      control["value"] = value.to_source();
    const Value* domain = session.parameters().domain(name);
    if (domain != nullptr && domain->kind() == Value::Kind::list) {
      for (const Value& choice : domain->items())
        control["choices"].push_back(choice.kind() == Value::Kind::string ? choice.text()
                                                                          : choice.to_source());
    } else if (domain != nullptr) {
      control.update(tracing::Record{{"least", (*domain)[0].number()},
                                     {"most", (*domain)[1].number()},
                                     {"whole", domain->is("whole", 2)}});
    }
    controls.push_back(std::move(control));
  }
  return controls;
}

Value Controls::read(const std::string& name, const std::string& text, Session& session) const {
  Value value = session.parameters().read(name, text);
  if (!names_.contains(name))
    throw Error("no plan awaits +parameter_changed(" + name +
                ", Value), so it cannot change during a run");
  return value;
}

void Controls::set(const std::string& name, const Value& value, Session& session,
                   inspect::AgentAccess& agent_access) {
  session.parameters().set(name, value);
  session.observer().changed_parameter(name, value);
  for (Agent& agent : session.system().population().agents()) {
    if (awaits_change(agent, name))
      agent_access.change(
          agent, [&] { events::signal(agent, change_of(name, session.translator().term(value))); });
  }
}

}  // namespace conatus::engine::viewer
