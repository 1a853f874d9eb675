#include "stdlib/artifacts/registry.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>

namespace conatus::stdlib::artifacts {
namespace {

const Value& percept_type(bool is_signal) {
  static const auto* const types = new std::pair(literal("percept_type", Atom{"obs_prop"}),
                                                 literal("percept_type", Atom{"obs_ev"}));
  return is_signal ? types->second : types->first;
}

Value percept_source() { return literal("source", Atom{"percept"}); }

Value in_space(const Value& literal, const std::string& space) {
  return space == "default" ? literal : literal.qualified(space);
}

Value as_belief(const Instance& instance, const Value& literal, const std::string& space,
                bool is_signal = false) {
  std::vector<Value> annotations = instance.annotations;
  annotations.back() = percept_type(is_signal);
  return in_space(literal.annotated(std::move(annotations)), space);
}

// CArtAgO spells "oven-1" as oven_1 there, and plans match on that.
Value name_in_annotations(std::string name) {
  Value term = term_of_name(name);
  if (term.kind() != Value::Kind::string) return term;
  std::ranges::replace(name, '-', '_');
  const Value respelled = term_of_name(name);
  return respelled.kind() == Value::Kind::literal ? respelled : term;
}

Value as_own_belief(const Value& literal) {
  return literal.annotated({percept_type(false), percept_source()});
}

std::span<const std::string> only(const std::string& agent) { return {&agent, 1}; }

}  // namespace

Workspace& Registry::add_workspace(const std::string& path) {
  const Id id = next_id_++;
  by_path_.emplace(path, id);
  return workspaces_.emplace(id, Workspace{id, path}).first->second;
}

const Workspace* Registry::find_workspace(const Value& id) const {
  const auto found = workspaces_.find(id_in(id).value_or(next_id_));
  return found != workspaces_.end() ? &found->second : nullptr;
}

const Workspace* Registry::workspace_at(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? &workspace(found->second) : nullptr;
}

std::shared_ptr<Instance> Registry::find(Id id) const {
  const auto found = instances_.find(id);
  return found != instances_.end() ? found->second : nullptr;
}

std::shared_ptr<Instance> Registry::find(const Value& id) const {
  return find(id_in(id).value_or(next_id_));
}

std::shared_ptr<Instance> Registry::find(const Workspace& in, const std::string& name) const {
  const auto found = in.artifacts.find(name);
  return found != in.artifacts.end() ? find(found->second) : nullptr;
}

void Registry::add(const std::shared_ptr<Instance>& instance) {
  instance->id = next_id_++;
  index(instance);
  if (const auto maker = members_.find(instance->creator); maker != members_.end())
    maker->second.made.insert(instance->id);
  trace_whole(*instance);
}

void Registry::index(const std::shared_ptr<Instance>& instance) {
  Workspace& in = workspaces_.at(instance->workspace);
  in.artifacts.emplace(instance->name, instance->id);
  in.by_type[instance->type].insert(instance->id);
  instances_.emplace(instance->id, instance);
  const Value id = term_of(instance->id);
  const Value name = name_in_annotations(instance->name);
  instance->annotations = {literal("artifact_id", id), literal("artifact_name", name),
                           percept_source(), literal("workspace", in.path, term_of(in.id))};
  if (is_older_) {
    instance->annotations.insert(
        instance->annotations.end(),
        {literal("artifact_name", id, name), literal("artifact_type", id, instance->type),
         literal("workspace", id, term_of_name(last_part(in.path)), term_of(in.id))});
  }
  instance->annotations.push_back(percept_type(false));
  constexpr std::size_t usual_bytes = 4000;
  instance->charge = std::make_unique<MemoryCharge>("an artifact");
  instance->charge->add(usual_bytes);
}

void Registry::remove(Instance& instance) {
  while (!instance.observers.empty())
    unfocus(std::string(instance.observers.begin()->second.front()), instance);
  if (const auto maker = members_.find(instance.creator); maker != members_.end())
    maker->second.made.erase(instance.id);
  Workspace& in = workspaces_.at(instance.workspace);
  in.artifacts.erase(instance.name);
  in.by_type.at(instance.type).erase(instance.id);
  if (in.by_type.at(instance.type).empty()) in.by_type.erase(instance.type);
  if (host_->world().is_traced()) trace(literal("artifact", literal("id", instance.id)));
  instances_.erase(instance.id);
}

void Registry::publish(Instance& instance, const Value* signal, const std::string& agent) {
  const std::vector<Properties::Change> changes = instance.properties.commit();
  for (const auto& [space, agents] : instance.observers) {
    if (signal != nullptr && (agent.empty() || std::ranges::count(agents, agent) > 0))
      host_->signal(agent.empty() ? agents : only(agent),
                    as_belief(instance, *signal, space, true));
    for (const Properties::Change& each : changes) show_change(instance, each, space, agents);
  }
  if (!host_->world().is_traced() || !instances_.contains(instance.id)) return;
  for (const Properties::Change& each : changes) trace_change(instance, each);
  if (signal != nullptr) {
    trace(literal("artifact_signal", literal("artifact", instance.id),
                  literal("signal", signal->to_string())));
  }
}

void Registry::show_change(const Instance& instance, const Properties::Change& change,
                           const std::string& space, std::span<const std::string> agents) const {
  const auto& [id, before, after] = change;
  std::vector<std::string> others;
  if (before && after) {
    const Value old_literal = in_space(*before, space);
    const Value new_literal = in_space(*after, space);
    for (const std::string& agent : agents) {
      if (!host_->replace_belief(agent, old_literal, new_literal, instance.annotations))
        others.push_back(agent);
    }
    if (others.empty()) return;
    agents = others;
  }
  if (before) host_->remove_belief(agents, as_belief(instance, *before, space));
  if (after) host_->add_belief(agents, as_belief(instance, *after, space));
}

Value Registry::joined_belief(Id id) const {
  const std::string& path = workspace(id).path;
  return as_own_belief(literal("joinedWsp", term_of(id), term_of_name(last_part(path)), path));
}

Value Registry::focusing_belief(const Instance& instance) const {
  const std::string& path = workspace(instance.workspace).path;
  return as_own_belief(literal("focusing", term_of(instance.id), term_of_name(instance.name),
                               instance.type, term_of(instance.workspace),
                               term_of_name(last_part(path)), path));
}

void Registry::join(const std::string& agent, Id id, std::uint64_t intention) {
  Member& joiner = member(agent);
  const auto current_belief = [&] {
    const Id current = joiner.workspaces.back();
    return as_own_belief(
        literal("current_wsp", term_of(current), last_part(workspace(current).path), "local"));
  };
  if (is_older_ && !joiner.workspaces.empty()) host_->remove_belief(only(agent), current_belief());
  const bool is_new = std::erase(joiner.workspaces, id) == 0;
  joiner.workspaces.push_back(id);
  if (is_new) host_->add_belief(only(agent), joined_belief(id));
  if (is_older_) return host_->add_belief(only(agent), current_belief());
  if (intention != 0 && joiner.workspace_of_intention.insert_or_assign(intention, id).second)
    forget_ended_intentions(agent);
}

void Registry::forget_ended_intentions(const std::string& agent) {
  constexpr std::size_t worth_a_look = 64;
  auto& intentions = member(agent).workspace_of_intention;
  if (intentions.size() < worth_a_look || !std::has_single_bit(intentions.size())) return;
  std::erase_if(intentions, [&](const auto& each) { return host_->has_ended(agent, each.first); });
}

void Registry::quit(const std::string& agent, Id id) {
  Member& leaver = member(agent);
  for (const auto& [artifact, spaces] : std::map(leaver.focused)) {
    if (at(artifact).workspace == id) unfocus(agent, *find(artifact));
  }
  std::erase(leaver.workspaces, id);
  std::erase_if(leaver.workspace_of_intention, [&](const auto& each) { return each.second == id; });
  host_->remove_belief(only(agent), joined_belief(id));
}

void Registry::focus(const std::string& agent, Instance& instance, const std::string& space) {
  std::set<std::string>& spaces = member(agent).focused[instance.id];
  const bool is_new = spaces.insert(space).second;
  if (is_new) instance.observers[space].push_back(agent);
  for (const Properties::Change& each : instance.properties.committed()) {
    if (is_new || (each.after && host_->has_forgotten(agent, in_space(*each.after, space),
                                                      instance.annotations.front())))
      show_change(instance, each, space, only(agent));
  }
  if (!is_new || spaces.size() > 1) return;
  host_->add_belief(only(agent), focusing_belief(instance));
  trace_observer(agent, instance, true);
}

void Registry::stop_focus(const std::string& agent, Instance& instance, const std::string& space) {
  auto& focused = member(agent).focused;
  const auto spaces = focused.find(instance.id);
  if (spaces == focused.end() || spaces->second.erase(space) == 0) return;
  std::erase(instance.observers.at(space), agent);
  if (instance.observers.at(space).empty()) instance.observers.erase(space);
  for (const Properties::Change& each : instance.properties.committed())
    show_change(instance, {each.id, each.after, std::nullopt}, space, only(agent));
  if (!spaces->second.empty()) return;
  focused.erase(spaces);
  host_->remove_belief(only(agent), focusing_belief(instance));
  trace_observer(agent, instance, false);
}

void Registry::unfocus(const std::string& agent, Instance& instance) {
  for (const std::string& space : std::set(member(agent).focused.at(instance.id)))
    stop_focus(agent, instance, space);
}

void Registry::forget(const std::string& agent) {
  for (const auto& [id, spaces] : member(agent).focused) {
    Instance& instance = *find(id);
    for (const std::string& space : spaces) {
      std::erase(instance.observers.at(space), agent);
      if (instance.observers.at(space).empty()) instance.observers.erase(space);
    }
    trace_observer(agent, instance, false);
  }
  members_.erase(agent);
}

void Registry::trace(const Value& record) const { host_->world().trace(record); }

void Registry::trace_whole(const Instance& instance) const {
  if (instance.is_standard || !host_->world().is_traced()) return;
  trace(literal("artifact", literal("id", instance.id), literal("name", instance.name),
                literal("workspace", workspace(instance.workspace).path),
                literal("type", instance.type)));
  for (const Properties::Change& each : instance.properties.committed())
    trace_change(instance, each);
  for (const auto& [space, agents] : instance.observers) {
    for (const std::string& agent : agents) trace_observer(agent, instance, true);
  }
}

void Registry::trace_change(const Instance& instance, const Properties::Change& change) const {
  std::vector<Value> fields = {literal("artifact", instance.id), literal("id", change.id)};
  if (change.after) fields.push_back(literal("property", change.after->to_string()));
  trace(Value::structure("artifact_property", std::move(fields)));
}

void Registry::trace_observer(const std::string& agent, const Instance& instance,
                              bool holds) const {
  if (!host_->world().is_traced()) return;
  trace(literal("artifact_observer", literal("artifact", instance.id), literal("observer", agent),
                literal("holds", holds)));
}

void Registry::archive(Archive& state) {
  state(is_older_, next_id_, by_path_, members_);
  std::vector<std::shared_ptr<Instance>> all(state.count(instances_.size()));
  if (state.is_restoring()) {
    instances_.clear();
    workspaces_.clear();
    for (const auto& [path, id] : by_path_)
      state.require(id < next_id_ && workspaces_.emplace(id, Workspace{id, path}).second);
    state.require(workspaces_.contains(root));
    for (std::shared_ptr<Instance>& each : all) each = std::make_shared<Instance>();
  } else {
    std::ranges::transform(instances_, all.begin(), [](const auto& each) { return each.second; });
  }
  for (const std::shared_ptr<Instance>& each : all) {
    state(each->id, each->workspace, each->name, each->type, each->creator, each->is_standard,
          each->properties, each->observers, each->ports);
    if (!state.is_restoring()) continue;
    state.require(each->id < next_id_ && !instances_.contains(each->id) &&
                  workspaces_.contains(each->workspace));
    index(each);
    trace_whole(*each);
  }
  if (state.is_restoring()) state.require(is_consistent());
}

bool Registry::is_consistent() const {
  using Focus = std::tuple<std::string, Id, std::string>;
  std::vector<Focus> of_artifacts;
  std::vector<Focus> of_agents;
  for (const auto& [id, instance] : instances_) {
    for (const auto& [space, agents] : instance->observers) {
      if (agents.empty()) return false;
      for (const std::string& agent : agents) of_artifacts.emplace_back(agent, id, space);
    }
  }
  const auto is_workspace = [&](Id id) { return workspaces_.contains(id); };
  for (const auto& [agent, each] : members_) {
    if (!std::ranges::all_of(each.workspaces, is_workspace) ||
        !std::ranges::all_of(std::views::values(each.workspace_of_intention), is_workspace) ||
        !std::ranges::all_of(each.made, [&](Id id) { return instances_.contains(id); }))
      return false;
    for (const auto& [id, spaces] : each.focused) {
      if (spaces.empty()) return false;
      for (const std::string& space : spaces) of_agents.emplace_back(agent, id, space);
    }
  }
  std::ranges::sort(of_artifacts);
  return of_artifacts == of_agents;
}

}  // namespace conatus::stdlib::artifacts
