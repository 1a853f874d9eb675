#include "tools/check/call_graph.h"

#include <array>

namespace conatus::engine::check {
namespace {

struct Head {
  Role role;
  std::string_view sign;
  Roles starters;
};

constexpr auto heads = std::to_array<Head>({
    {Role::plan, "+!", roles(Role::goal_posted)},
    {Role::goal_watched, "-!", roles(Role::goal_posted)},
    {Role::test_plan, "+?", roles(Role::belief_tested)},
    {Role::test_watched, "-?", roles(Role::belief_tested)},
    {Role::reaction, "+", roles(Role::belief_added)},
    {Role::rule, "", roles(Role::belief_tested, Role::belief_read)},
});

}  // namespace

Roles starters_of(Role head) {
  for (const Head& each : heads)
    if (each.role == head) return each.starters;
  return 0;
}

CallGraph::CallGraph(const Model& model) {
  for (const Script& script : model.scripts) add_vertices(script, model.shares_plans);
  std::vector<std::size_t> roots;
  for (const Script& script : model.scripts) {
    roots.push_back(starts_.at(&script));
    for (const Use& use : script.uses) {
      add_edges(use);
      if (use.clause != nullptr && use.span.file == script.file)
        roots.push_back(vertex_of(&use, script));
    }
  }
  is_source_ = graph_.sources();
  is_live_ = graph_.reachable_from(roots);
}

void CallGraph::add_vertices(const Script& script, bool is_shared) {
  const std::string own = script.file != nullptr ? script.file->name() : script.name;
  starts_[&script] = graph_.add_vertex("start", own);
  const std::string group = is_shared ? "any agent" : own;
  for (const auto& [name, topics] : script.topics) {
    for (const Topic& topic : topics) {
      for (const Head& head : heads) {
        if ((topic.roles & roles(head.role)) == 0) continue;
        vertices_[{&topic, head.role}] =
            graph_.add_vertex(std::string(head.sign) + indicator_of(*topic.literal), group);
      }
    }
  }
}

void CallGraph::add_edges(const Use& use) {
  if (use.is_dynamic()) return;
  for (const Topic* topic : topics_for(use)) {
    for (const Head& head : heads) {
      if ((head.starters & roles(use.role)) == 0 || (topic->roles & roles(head.role)) == 0)
        continue;
      graph_.add_edge(vertex_of(use.owner, *use.script), vertices_.at({topic, head.role}),
                      use.is_message ? "message" : "");
    }
  }
}

// A plan whose trigger is a variable may start at any time.
std::size_t CallGraph::vertex_of(const Use* head, const Script& script) const {
  if (head == nullptr || head->topic == nullptr) return starts_.at(&script);
  return vertices_.at({head->topic, head->role});
}

bool CallGraph::is_source(const Use& head) const {
  return is_source_[vertex_of(&head, *head.script)];
}

bool CallGraph::is_live(const Use& use) const {
  return is_live_[vertex_of(use.owner, *use.script)];
}

}  // namespace conatus::engine::check
