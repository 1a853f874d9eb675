#include "tools/check/graph.h"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <map>

namespace conatus::engine::check {
namespace {

// Graphviz reads backslashes and entities inside quotes.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
    if (character == '&') quoted += "amp;";
  }
  return quoted + '"';
}

}  // namespace

struct Graph::Data {
  struct Caption {
    std::string label;
    std::string group;
  };

  boost::adjacency_list<boost::setS, boost::vecS, boost::directedS, Caption, Caption> graph;
};

Graph::Graph() : data_(std::make_unique<Data>()) {}
Graph::~Graph() = default;

std::size_t Graph::add_vertex(std::string label, std::string group) {
  const std::size_t vertex = boost::add_vertex(data_->graph);
  data_->graph[vertex] = {std::move(label), std::move(group)};
  return vertex;
}

void Graph::add_edge(std::size_t from, std::size_t to, std::string label) {
  boost::add_edge(from, to, Data::Caption{std::move(label)}, data_->graph);
}

std::vector<bool> Graph::reachable_from(const std::vector<std::size_t>& starts) const {
  std::vector<boost::default_color_type> colours(num_vertices(data_->graph), boost::white_color);
  for (const std::size_t start : starts) {
    if (colours[start] == boost::white_color)
      boost::depth_first_visit(data_->graph, start, boost::default_dfs_visitor(), colours.data());
  }
  std::vector<bool> reached;
  reached.reserve(colours.size());
  for (const auto colour : colours) reached.push_back(colour != boost::white_color);
  return reached;
}

std::vector<std::size_t> Graph::components() const {
  const std::size_t count = num_vertices(data_->graph);
  std::vector<std::size_t> component(count);
  std::vector<boost::default_color_type> colours(count);
  if (count > 0)
    boost::strong_components(data_->graph, component.data(), boost::color_map(colours.data()));
  return component;
}

std::vector<bool> Graph::sources() const {
  const auto& graph = data_->graph;
  const std::vector<std::size_t> component = components();
  std::vector<bool> is_entered(component.size());
  for (std::size_t from = 0; from < component.size(); ++from) {
    for (const std::size_t to : boost::make_iterator_range(adjacent_vertices(from, graph)))
      if (component[from] != component[to]) is_entered[component[to]] = true;
  }
  std::vector<bool> is_source;
  is_source.reserve(component.size());
  for (const std::size_t each : component) is_source.push_back(!is_entered[each]);
  return is_source;
}

std::string Graph::to_dot(const std::string& prefix) const {
  const auto& graph = data_->graph;
  std::map<std::string, std::string> groups;
  std::string edges;
  for (std::size_t from = 0; from < num_vertices(graph); ++from) {
    groups[graph[from].group] +=
        fmt::format("    {}_{} [label={}];\n", prefix, from, dot_string(graph[from].label));
    for (const auto edge : boost::make_iterator_range(out_edges(from, graph))) {
      const std::string& label = graph[edge].label;
      edges += fmt::format(
          "  {0}_{1} -> {0}_{2}{3};\n", prefix, from, target(edge, graph),
          label.empty() ? "" : fmt::format(" [label={}, style=dashed]", dot_string(label)));
    }
  }
  std::string text;
  std::size_t number = 0;
  for (const auto& [group, vertices] : groups) {
    text += fmt::format("  subgraph cluster_{}_{} {{\n    label={};\n{}  }}\n", prefix, number++,
                        dot_string(group), vertices);
  }
  return text + edges;
}

}  // namespace conatus::engine::check
