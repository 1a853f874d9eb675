// Which plans and rules lead to which, across all the agents of a project.
#pragma once

#include <map>
#include <vector>

#include "tools/check/graph.h"
#include "tools/check/model.h"

namespace conatus::engine::check {

// The roles of the uses that start a plan or a rule whose head has this one.
[[nodiscard]] Roles starters_of(Role head);

// A vertex stands for a program's plans for one event, its rules for one belief, or its start.
class CallGraph {
 public:
  explicit CallGraph(const Model& model);

  // Whether only its own plans, if any, lead to the plan that `head` is the trigger of.
  [[nodiscard]] bool is_source(const Use& head) const;
  // Whether `use` can run, if all that is in its agent's own file can.
  [[nodiscard]] bool is_live(const Use& use) const;
  [[nodiscard]] const Graph& graph() const { return graph_; }

 private:
  void add_vertices(const Script& script, bool is_shared);
  void add_edges(const Use& use);
  [[nodiscard]] std::size_t vertex_of(const Use* head, const Script& script) const;

  Graph graph_;
  std::map<const Script*, std::size_t> starts_;
  std::map<std::pair<const Topic*, Role>, std::size_t> vertices_;
  std::vector<bool> is_source_;
  std::vector<bool> is_live_;
};

}  // namespace conatus::engine::check
