#include "stdlib/world/network.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

namespace conatus::world {

struct Network::Relation {
  boost::adjacency_list<boost::setS, boost::vecS, boost::directedS, std::string> graph;
  std::map<std::string, std::size_t> vertices;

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

const Network::Relation* Network::having(const std::string& relation, const std::string& one,
                                         const std::string& other) const {
  const auto found = relations_.find(relation);
  const bool has_both = found != relations_.end() && found->second->vertices.contains(one) &&
                        found->second->vertices.contains(other);
  return has_both ? found->second.get() : nullptr;
}

bool Network::holds(const std::string& relation, const std::string& from,
                    const std::string& to) const {
  const Relation* found = having(relation, from, to);
  return found != nullptr &&
         boost::edge(found->vertices.at(from), found->vertices.at(to), found->graph).second;
}

std::vector<std::string> Network::related(const std::string& relation,
                                          const std::string& from) const {
  std::vector<std::string> names;
  if (const Relation* found = having(relation, from, from)) {
    for (const std::size_t vertex : boost::make_iterator_range(
             boost::adjacent_vertices(found->vertices.at(from), found->graph)))
      names.push_back(found->graph[vertex]);
  }
  return names;
}

std::optional<std::size_t> Network::separation(const std::string& relation, const std::string& from,
                                               const std::string& to) const {
  if (from == to) return 0;
  const Relation* found = having(relation, from, to);
  if (found == nullptr) return std::nullopt;
  std::vector<std::size_t> steps(found->vertices.size());
  boost::breadth_first_search(found->graph, found->vertices.at(from),
                              boost::visitor(boost::make_bfs_visitor(
                                  boost::record_distances(steps.data(), boost::on_tree_edge()))));
  const std::size_t count = steps[found->vertices.at(to)];
  return count > 0 ? std::optional(count) : std::nullopt;
}

}  // namespace conatus::world
