#include "runtime/interface/agent_description.h"

namespace conatus::engine {
namespace {

syntax::Node class_node(const Value& named) {
  syntax::Node node = syntax::make_node(syntax::Kind::literal, {}, named.text());
  for (const Value& each : named.items()) {
    node.children.push_back(
        syntax::make_node(syntax::Kind::string, {},
                          each.kind() == Value::Kind::string ? each.text() : each.to_string()));
  }
  return node;
}

}  // namespace

binding::AgentDescription description_of(const Agent& agent, Translator translator) {
  binding::AgentDescription description = {.name = std::string(agent.name().text())};
  if (agent.program().file != nullptr) description.source = agent.program().file->name();
  const syntax::AgentDeclaration* declaration = agent.options().declaration;
  if (declaration == nullptr) return description;
  description.options = declaration->options;
  for (const auto& [role, node] : declaration->classes) {
    const Value named = translator.value(node);
    if (role == binding::Role::agent) description.agent_class = named;
    if (role == binding::Role::belief_base) description.belief_base_class = named;
    if (role == binding::Role::architecture) description.architecture_classes.push_back(named);
  }
  return description;
}

syntax::AgentDeclaration declaration_of(const binding::AgentDescription& agent) {
  syntax::AgentDeclaration declaration = {.name = agent.name};
  syntax::Diagnostics diagnostics;
  for (const auto& [key, value] : agent.options)
    syntax::set_option(declaration, key, value, {}, diagnostics);
  if (agent.agent_class)
    declaration.classes.push_back({binding::Role::agent, class_node(*agent.agent_class)});
  if (agent.belief_base_class) {
    declaration.classes.push_back(
        {binding::Role::belief_base, class_node(*agent.belief_base_class)});
  }
  for (const Value& each : agent.architecture_classes)
    declaration.classes.push_back({binding::Role::architecture, class_node(each)});
  if (syntax::has_errors(diagnostics)) throw Error(diagnostics.front().message);
  return declaration;
}

}  // namespace conatus::engine
