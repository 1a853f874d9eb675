#include "stdlib/jobs/matching.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace conatus::world {

std::vector<Actor*> match_crew(std::span<const std::string> skills,
                               const std::vector<Actor*>& workers) {
  if (workers.size() < skills.size()) return {};
  // Most crews need nobody to be moved over.
  std::vector<Actor*> crew;
  for (const std::string& skill : skills) {
    const auto first = std::ranges::find_if(workers, [&](Actor* each) {
      return each->has_skill(skill) && std::ranges::count(crew, each) == 0;
    });
    if (first != workers.end()) crew.push_back(*first);
  }
  if (crew.size() == skills.size()) return crew;

  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
  Graph graph(skills.size() + workers.size());
  for (std::size_t place = 0; place < skills.size(); ++place) {
    for (std::size_t worker = 0; worker < workers.size(); ++worker) {
      if (workers[worker]->has_skill(skills[place]))
        boost::add_edge(place, skills.size() + worker, graph);
    }
  }
  std::vector<Graph::vertex_descriptor> mates(boost::num_vertices(graph));
  boost::edmonds_maximum_cardinality_matching(graph, mates.data());
  crew.clear();
  for (const std::size_t mate : std::span(mates).first(skills.size())) {
    if (mate == Graph::null_vertex()) return {};
    crew.push_back(workers[mate - skills.size()]);
  }
  return crew;
}

}  // namespace conatus::world
