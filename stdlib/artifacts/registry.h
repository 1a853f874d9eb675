// Which workspaces and artifacts there are, and which agents are in them and observe them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conatus/detail/workspaces.h"
#include "conatus/memory_charge.h"
#include "stdlib/artifacts/ids.h"
#include "stdlib/artifacts/properties.h"

namespace conatus::stdlib::artifacts {

struct Workspace {
  Id id = 0;
  std::string path;
  std::map<std::string, Id> artifacts;          // By name.
  std::map<std::string, std::set<Id>> by_type;  // None is empty.
};

// An artifact, as the system knows it.
struct Instance {
  Id id = 0;
  Id workspace = 0;
  std::string name;
  std::string type;
  std::string creator;
  bool is_standard = false;  // Every workspace has one.
  Properties properties;
  std::map<std::string, std::vector<std::string>> observers;  // By namespace.
  std::map<std::string, std::vector<Id>> ports;

  // These follow from the rest.
  const ArtifactClass* declared = nullptr;
  std::vector<Value> annotations;  // Of its beliefs: its id first, and the percept's type last.
  std::unique_ptr<MemoryCharge> charge;
  std::shared_ptr<ArtifactContext> context;
  std::unique_ptr<Artifact> object;
};

struct Member {
  std::vector<Id> workspaces;  // The one that it joined last comes last.
  // An intention stays in the workspace that it has joined last itself.
  std::map<std::uint64_t, Id> workspace_of_intention;
  std::set<Id> made;
  std::map<Id, std::set<std::string>> focused;  // With the namespaces.

  void archive(Archive& state) { state(workspaces, workspace_of_intention, made, focused); }
};

class Registry {
 public:
  static constexpr Id root = 0;

  explicit Registry(detail::WorkspaceHost& host) : host_(&host) {}

  // CArtAgO 2 has more annotations, the belief current_wsp, and one level of workspaces.
  void follow_older_generation() { is_older_ = true; }
  [[nodiscard]] bool is_older() const { return is_older_; }
  [[nodiscard]] detail::WorkspaceHost& host() const { return *host_; }

  Workspace& add_workspace(const std::string& path);
  [[nodiscard]] const Workspace& workspace(Id id) const { return workspaces_.at(id); }
  // These give null if there is none.
  [[nodiscard]] const Workspace* find_workspace(const Value& id) const;
  [[nodiscard]] const Workspace* workspace_at(const std::string& path) const;
  [[nodiscard]] std::shared_ptr<Instance> find(Id id) const;
  [[nodiscard]] std::shared_ptr<Instance> find(const Value& id) const;
  [[nodiscard]] std::shared_ptr<Instance> find(const Workspace& in, const std::string& name) const;
  [[nodiscard]] const Instance& at(Id id) const { return *instances_.at(id); }
  [[nodiscard]] const std::map<Id, std::shared_ptr<Instance>>& instances() const {
    return instances_;
  }

  // Gives it its id.
  void add(const std::shared_ptr<Instance>& instance);
  void remove(Instance& instance);
  // Shows observers the signal, if any, and then what has changed. An empty name is all of them.
  void publish(Instance& instance, const Value* signal = nullptr, const std::string& agent = "");

  // An agent that is not known yet is in no workspace.
  [[nodiscard]] Member& member(const std::string& agent) { return members_[agent]; }
  void join(const std::string& agent, Id id, std::uint64_t intention = 0);
  void quit(const std::string& agent, Id id);
  void focus(const std::string& agent, Instance& instance, const std::string& space);
  void stop_focus(const std::string& agent, Instance& instance, const std::string& space);
  void forget(const std::string& agent);

  // A restored artifact has no object or context yet.
  void archive(Archive& state);

 private:
  void index(const std::shared_ptr<Instance>& instance);
  void show_change(const Instance& instance, const Properties::Change& change,
                   const std::string& space, std::span<const std::string> agents) const;
  void unfocus(const std::string& agent, Instance& instance);
  void forget_ended_intentions(const std::string& agent);
  [[nodiscard]] Value joined_belief(Id id) const;
  [[nodiscard]] Value focusing_belief(const Instance& instance) const;
  [[nodiscard]] bool is_consistent() const;
  void trace(const Value& record) const;
  void trace_whole(const Instance& instance) const;
  void trace_change(const Instance& instance, const Properties::Change& change) const;
  void trace_observer(const std::string& agent, const Instance& instance, bool holds) const;

  detail::WorkspaceHost* host_;
  bool is_older_ = false;
  Id next_id_ = root;
  std::map<Id, Workspace> workspaces_;
  std::map<std::string, Id> by_path_;
  std::map<Id, std::shared_ptr<Instance>> instances_;
  std::map<std::string, Member> members_;
};

}  // namespace conatus::stdlib::artifacts
