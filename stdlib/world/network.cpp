#include "stdlib/world/network.h"

#include <absl/container/flat_hash_map.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

namespace conatus::world {

struct Network::Relation {
  boost::adjacency_list<boost::setS, boost::vecS, boost::directedS, std::string> graph;
  absl::flat_hash_map<std::string, std::size_t> vertices;

  std::size_t vertex(const std::string& name) {
    const auto [entry, is_new] = vertices.try_emplace(name, vertices.size());
    if (is_new) boost::add_vertex(name, graph);
    return entry->second;
  }
};

Network::Network() = default;
Network::~Network() = default;

void Network::add(const std::string& relation, const std::string& from, const std::string& to) {
  std::unique_ptr<Relation>& found = relations_[relation];
  if (!found) found = std::make_unique<Relation>();
  const std::size_t source = found->vertex(from);
  boost::add_edge(source, found->vertex(to), found->graph);
}

std::vector<std::string> Network::relations() const {
  std::vector<std::string> names;
  names.reserve(relations_.size());
  for (const auto& [name, relation] : relations_) names.push_back(name);
  return names;
}

std::vector<std::string> Network::members(const std::string& relation) const {
  const auto& graph = relations_.at(relation)->graph;
  std::vector<std::string> names(boost::num_vertices(graph));
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex) names[vertex] = graph[vertex];
  return names;
}

std::optional<Network::Pair> Network::find(std::string_view relation, const std::string& from,
                                           const std::string& to) const {
  const auto found = relations_.find(relation);
  if (found == relations_.end()) return std::nullopt;
  const auto& vertices = found->second->vertices;
  const auto source = vertices.find(from);
  const auto target = vertices.find(to);
  if (source == vertices.end() || target == vertices.end()) return std::nullopt;
  return Pair{found->second.get(), source->second, target->second};
}

bool Network::holds(std::string_view relation, const std::string& from,
                    const std::string& to) const {
  const std::optional<Pair> pair = find(relation, from, to);
  return pair && boost::edge(pair->from, pair->to, pair->relation->graph).second;
}

std::vector<std::string> Network::related(const std::string& relation,
                                          const std::string& from) const {
  std::vector<std::string> names;
  if (const std::optional<Pair> pair = find(relation, from, from)) {
    const auto& graph = pair->relation->graph;
    for (const std::size_t vertex :
         boost::make_iterator_range(boost::adjacent_vertices(pair->from, graph)))
      names.push_back(graph[vertex]);
  }
  return names;
}

std::optional<std::size_t> Network::separation(const std::string& relation, const std::string& from,
                                               const std::string& to) const {
  if (from == to) return 0;
  const std::optional<Pair> pair = find(relation, from, to);
  if (!pair) return std::nullopt;
  std::vector<std::size_t> steps(pair->relation->vertices.size());
  boost::breadth_first_search(pair->relation->graph, pair->from,
                              boost::visitor(boost::make_bfs_visitor(
                                  boost::record_distances(steps.data(), boost::on_tree_edge()))));
  const std::size_t count = steps[pair->to];
  return count > 0 ? std::optional(count) : std::nullopt;
}

}  // namespace conatus::world
