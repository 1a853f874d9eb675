#include "tools/check/model.h"

#include <algorithm>

#include "tools/cli/options.h"

namespace conatus::engine::check {
namespace {

bool has_shape_of(const Topic& topic, const Use& use) {
  return topic.subject == subject_of(use.role) && topic.literal->negated == use.literal->negated &&
         topic.literal->children.size() == use.literal->children.size();
}

std::vector<Script*> audience_of(Model& model, const Use& use) {
  // Any agent may have any plan, so the first mind stands for them all.
  if (model.shares_plans) return {&model.scripts.front()};
  if (!use.is_message || (use.receiver != nullptr && use.receiver->text == "self"))
    return {use.script};
  const AgentName* agent = use.receiver != nullptr ? model.find_agent(use.receiver->text) : nullptr;
  if (agent != nullptr) return {agent->script};
  std::vector<Script*> all;
  all.reserve(model.scripts.size());
  for (Script& script : model.scripts) all.push_back(&script);
  return all;
}

bool catches_all(const Use& dynamic) { return dynamic.clause != nullptr && !dynamic.is_quoted; }

void file_dynamic_in(Script& script, const Use& use) {
  const auto is_alike = [&](const Use* other) {
    return other->role == use.role && catches_all(*other) == catches_all(use) &&
           space_of(*other->literal) == space_of(*use.literal);
  };
  if (std::ranges::none_of(script.dynamic, is_alike)) script.dynamic.push_back(&use);
}

void file_in(Script& script, Use& use) {
  if (use.is_dynamic()) return file_dynamic_in(script, use);
  std::list<Topic>& topics = script.topics[use.name()];
  auto topic = std::ranges::find_if(topics, [&](const Topic& each) {
    return has_shape_of(each, use) && space_of(*each.literal) == space_of(*use.literal);
  });
  if (topic == topics.end()) topic = topics.insert(topic, {subject_of(use.role), use.literal});
  topic->roles |= roles(use.role);
  if (use.is_quoted) topic->quoted_roles |= roles(use.role);
  if (use.role == Role::plan) topic->plans.add(*use.literal, topic->uses.size());
  topic->first_uses.try_emplace(use.role, &use);
  topic->uses.push_back(&use);
  if (&script == use.script || use.audience.size() == 1) use.topic = &*topic;
}

const KnownName* find_known(const std::vector<KnownName>& names, const Node& literal) {
  const auto found = std::ranges::find_if(names, [&](const KnownName& each) {
    return each.name == literal.text && each.accepts(literal.children.size()) && !literal.negated;
  });
  return found != names.end() ? &*found : nullptr;
}

}  // namespace

Subject subject_of(Role role) {
  if (role <= Role::goal_named) return Subject::goal;
  if (role <= Role::belief_named) return Subject::belief;
  if (role == Role::environment_action) return Subject::environment_action;
  return role == Role::action ? Subject::action : Subject::function;
}

bool AgentName::answers_to(std::string_view called) const {
  if (!given_names.empty()) return given_names.contains(called);
  if (count == 1 && !is_counted) return called == name;
  if (!called.starts_with(name) || called.substr(name.size()).starts_with('0')) return false;
  const auto number = cli::parse_number<std::uint32_t>(called.substr(name.size()));
  return number && (is_counted || *number <= count);
}

const AgentName* Model::find_agent(std::string_view called) const {
  const auto found =
      std::ranges::find_if(agents, [&](const AgentName& each) { return each.answers_to(called); });
  return found != agents.end() ? &*found : nullptr;
}

const KnownName* Model::find_operation(const Node& call) const {
  return find_known(operations, call);
}

const KnownName* Model::find_percept(const Node& literal) const {
  return find_known(percepts, literal);
}

bool Model::is_stray(std::string_view word) const {
  const auto found = places.find(word);
  return (found == places.end() || found->second.size() <= 1) && !data.contains(word) &&
         !unread.contains(word) && !outside.words.contains(word);
}

void link(Model& model) {
  for (Script& script : model.scripts) {
    for (Use& use : script.uses) {
      if (!use.is_dynamic()) model.places[use.name()].emplace(use.span.file, use.span.begin);
      if (use.role == Role::action || use.role == Role::function) continue;
      use.audience = audience_of(model, use);
      for (Script* each : use.audience) file_in(*each, use);
    }
  }
  for (const auto& [name, places] : model.places) model.names.add(name);
}

std::vector<const Topic*> topics_for(const Use& use) {
  std::vector<const Topic*> found;
  for (const Script* script : use.audience) {
    const auto named = script->topics.find(use.name());
    if (named == script->topics.end()) continue;
    for (const Topic& topic : named->second) {
      if (has_shape_of(topic, use) && spaces_meet(space_of(*topic.literal), space_of(*use.literal)))
        found.push_back(&topic);
    }
  }
  return found;
}

bool is_met_dynamically(const Model& model, const Use& use, Roles wanted) {
  const bool is_carried = model.data.contains(use.name());
  return std::ranges::any_of(use.audience, [&](const Script* script) {
    return std::ranges::any_of(script->dynamic, [&](const Use* other) {
      return (wanted & roles(other->role)) != 0 && (is_carried || catches_all(*other)) &&
             spaces_meet(space_of(*other->literal), space_of(*use.literal));
    });
  });
}

}  // namespace conatus::engine::check
