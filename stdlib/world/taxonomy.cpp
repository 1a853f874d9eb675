#include "stdlib/world/taxonomy.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>

namespace conatus::world {
namespace {

// An edge leads from a class to a parent.
using Ancestry = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, const Class*>;

Ancestry ancestry_of(const std::map<std::string, Class, std::less<>>& classes) {
  Ancestry graph;
  std::map<const Class*, std::size_t> vertices;
  for (const auto& [name, each] : classes) vertices[&each] = boost::add_vertex(&each, graph);
  for (const auto& [name, each] : classes) {
    for (const Class* parent : each.parents)
      boost::add_edge(vertices[&each], vertices[parent], graph);
  }
  return graph;
}

struct LineageRecorder : boost::default_bfs_visitor {
  std::vector<const Class*>* lineage;

  void discover_vertex(std::size_t vertex, const Ancestry& graph) const {
    lineage->push_back(graph[vertex]);
  }
};

}  // namespace

bool Class::is_a(std::string_view ancestor) const {
  return std::ranges::find(lineage, ancestor, &Class::name) != lineage.end();
}

const Class* Taxonomy::find(std::string_view name) const {
  const auto found = classes_.find(name);
  return found != classes_.end() ? &found->second : nullptr;
}

std::vector<std::string> Taxonomy::names() const {
  std::vector<std::string> all;
  all.reserve(classes_.size());
  for (const auto& [name, each] : classes_) all.push_back(name);
  return all;
}

std::vector<std::string> Taxonomy::find_cycle() const {
  const Ancestry graph = ancestry_of(classes_);
  std::vector<std::size_t> components(classes_.size());
  boost::strong_components(graph, components.data());
  for (const auto edge : boost::make_iterator_range(boost::edges(graph))) {
    const std::size_t component = components[boost::source(edge, graph)];
    if (component != components[boost::target(edge, graph)]) continue;
    std::vector<std::string> cycle;
    for (std::size_t vertex = 0; vertex < components.size(); ++vertex) {
      if (components[vertex] == component) cycle.push_back(graph[vertex]->name);
    }
    return cycle;
  }
  return {};
}

const Class* Taxonomy::trace_lineages(std::size_t most) {
  const Ancestry graph = ancestry_of(classes_);
  std::size_t vertex = 0;
  for (auto& [name, each] : classes_) {
    boost::breadth_first_search(graph, vertex++,
                                boost::visitor(LineageRecorder{{}, &each.lineage}));
    if (each.lineage.size() > most + 1) return &each;
  }
  return nullptr;
}

void Taxonomy::inherit() {
  for (auto& [name, each] : classes_) {
    // A class goes before its own ancestors, even if another path reaches one of them sooner.
    std::vector<const Class*> remaining = each.lineage;
    while (!remaining.empty()) {
      const auto next = std::ranges::find_if(remaining, [&](const Class* candidate) {
        return std::ranges::none_of(remaining, [&](const Class* other) {
          return std::ranges::count(other->parents, candidate) > 0;
        });
      });
      each.properties.insert((*next)->own.begin(), (*next)->own.end());
      remaining.erase(next);
    }
  }
}

}  // namespace conatus::world
