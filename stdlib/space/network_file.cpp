#include "stdlib/space/network_file.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <array>
#include <boost/property_tree/xml_parser.hpp>
#include <cmath>
#include <sstream>

#include "stdlib/data/sheet.h"
#include "stdlib/data/table_start.h"
#include "stdlib/space/bare_edges.h"

namespace conatus::space {
namespace {

using Xml = boost::property_tree::ptree;

// pandas may write the node 3 as 3.0, and NumPy as 3.000000e+00.
std::string node_in_list(const std::string& cell) {
  const bool is_fraction =
      cell.ends_with(".0") || (cell.find('.') == 1 && cell.find("e+") != std::string::npos);
  const std::optional<double> number = is_fraction ? data::parse_number(cell) : std::nullopt;
  return number && *number == std::floor(*number) ? fmt::format("{:.0f}", *number) : cell;
}

// Its errors do not name the place.
class PlanBuilder {
 public:
  explicit PlanBuilder(const std::string& file)
      : plan_{.kind = NetworkPlan::Kind::file, .file = file} {}

  std::uint32_t node(const std::string& name) {
    if (name.empty()) throw Error("a link needs a node at each end");
    const auto [entry, is_new] = numbers_.try_emplace(name, plan_.nodes.size());
    if (is_new) plan_.nodes.push_back(name);
    return entry->second;
  }

  // Many files list a link from both its ends. One from a node to itself is left out.
  void link(std::uint32_t one, std::uint32_t other, double weight) {
    if (weight < 0) throw Error(fmt::format("a weight cannot be negative, but is {}", weight));
    if (one == other) return;
    const auto [entry, is_new] = weights_.try_emplace(std::minmax(one, other), weight);
    if (is_new) plan_.links.push_back({one, other, weight});
    if (entry->second == weight) return;
    throw Error(
        fmt::format("{} and {} are linked with the weights {} and {}, but links have no "
                    "direction",
                    plan_.nodes[one], plan_.nodes[other], entry->second, weight));
  }
  void link(const std::string& one, const std::string& other, double weight) {
    const std::uint32_t first = node(node_in_list(one));
    link(first, node(node_in_list(other)), weight);
  }

  [[nodiscard]] NetworkPlan take() { return std::move(plan_); }

 private:
  NetworkPlan plan_;
  absl::flat_hash_map<std::string, std::uint32_t> numbers_;
  absl::flat_hash_map<std::pair<std::uint32_t, std::uint32_t>, double> weights_;
};

void at_place(const std::string& file, std::string_view what, std::size_t number,
              const auto& work) {
  try {
    work();
  } catch (const Error& error) {
    throw Error(fmt::format("{}:{}{}: {}", file, what, number, error.what()));
  }
}

// Empty unless the table has a header that names both ends.
std::vector<data::Sheet::Heading> headings_of_edge_list(const std::string& file,
                                                        const std::string& text) {
  const data::TableStart start = data::find_table_start(file, text);
  data::CsvReader reader(file, text, start.separator);
  data::CsvRow row;
  while (row.line < start.line && reader.next(row)) {
  }
  const auto has = [&](const char* name) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return data::plain_name(data::trimmed(cell)) == name;
    });
  };
  std::vector<data::Sheet::Heading> headings;
  if (has("from") && has("to")) headings = {{"from"}, {"to"}};
  if (has("source") && has("target")) headings = {{"source"}, {"target"}};
  if (!headings.empty() && has("weight")) headings.push_back({"weight", true});
  return headings;
}

void read_edge_list(const std::string& file, const std::string& text, PlanBuilder& plan) {
  const std::vector<data::Sheet::Heading> headings = headings_of_edge_list(file, text);
  if (headings.empty()) {
    return read_bare_edges(file, text,
                           [&](const Edge& edge) { plan.link(edge.one, edge.other, edge.weight); });
  }
  for (data::Sheet sheet(file, text, headings); sheet.next();) {
    const double weight = headings.size() > 2 ? sheet.number(2, 1e300) : 1;
    at_place(file, "", sheet.line(), [&] { plan.link(sheet.text(0), sheet.text(1), weight); });
  }
}

// The parser recurses. An end tag in a comment or a value would hide one level, so those are
// passed.
void check_xml_depth(const std::string& file, std::string_view text) {
  constexpr int deepest = 100;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> passed = {
      {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}};
  int depth = 0;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("<!") && !rest.starts_with("<!--") && !rest.starts_with("<![CDATA["))
      throw Error(file + ": GraphML needs no DOCTYPE; remove it");
    const auto* const other = std::ranges::find_if(
        passed, [&](const auto& marks) { return rest.starts_with(marks.first); });
    if (other != passed.end()) {
      at = text.find(other->second, at + other->first.size());
      continue;
    }
    while ((at = text.find_first_of("\"'>", at + 1)) < text.size() && text[at] != '>') {
      at = text.find(text[at], at + 1);
      if (at == std::string_view::npos) return;
    }
    if (at == std::string_view::npos) return;
    if (text[at - 1] != '/') depth = std::max(0, depth + (rest.starts_with("</") ? -1 : 1));
    if (depth > deepest) throw Error(fmt::format("{}: elements may nest {} deep", file, deepest));
  }
}

std::string attribute_of(const Xml& element, const char* name) {
  return element.get(Xml::path_type(std::string("<xmlattr>/") + name, '/'), "");
}

// What each node or edge says under a key with that name.
class GraphmlKey {
 public:
  GraphmlKey(const Xml& root, std::string_view owner, std::string_view name) {
    for (const auto& [tag, key] : root) {
      const std::string scope = attribute_of(key, "for");
      if (tag != "key" || (scope != owner && scope != "all") ||
          data::lower_case(attribute_of(key, "attr.name")) != name)
        continue;
      id_ = attribute_of(key, "id");
      usual_ = key.get("default", "");
    }
  }

  // Empty if it says nothing.
  [[nodiscard]] std::string of(const Xml& element) const {
    for (const auto& [tag, datum] : element) {
      if (tag == "data" && !id_.empty() && attribute_of(datum, "key") == id_) return datum.data();
    }
    return usual_;
  }

 private:
  std::string id_;
  std::string usual_;
};

Xml parse_xml(const std::string& file, const std::string& text) {
  check_xml_depth(file, text);
  Xml document;
  try {
    std::istringstream input(text);
    read_xml(input, document, boost::property_tree::xml_parser::trim_whitespace);
  } catch (const boost::property_tree::xml_parser_error& error) {
    throw Error(fmt::format("{}:{}: {}", file, error.line(), error.message()));
  }
  return document;
}

// igraph saves a node's name under the key `name`. Gephi has `label`, which may be only a caption.
GraphmlKey key_of_names(const Xml& root, const Xml& graph, IsAgent is_agent) {
  const GraphmlKey names(root, "node", "name");
  const GraphmlKey labels(root, "node", "label");
  const bool are_labels_names = std::ranges::any_of(graph, [&](const auto& child) {
    const auto& [tag, node] = child;
    return tag == "node" && is_agent(labels.of(node)) && !is_agent(names.of(node)) &&
           !is_agent(attribute_of(node, "id"));
  });
  return are_labels_names ? labels : names;
}

// Boost.Graph's own reader does not give the nodes' ids.
void read_graphml(const std::string& file, const std::string& text, IsAgent is_agent,
                  PlanBuilder& plan) {
  const Xml document = parse_xml(file, text);
  const auto root = document.get_child_optional("graphml");
  if (!root || root->count("graph") != 1)
    throw Error(file + ": expected GraphML, with one graph in the element graphml");
  const Xml& graph = root->get_child("graph");
  const GraphmlKey names = key_of_names(*root, graph, is_agent);
  const GraphmlKey weights(*root, "edge", "weight");
  absl::flat_hash_map<std::string, std::uint32_t> nodes;
  for (const auto& [tag, each] : graph) {
    if (tag != "node") continue;
    at_place(file, " node ", nodes.size() + 1, [&, &node = each] {
      const std::string id = attribute_of(node, "id");
      const std::string name = names.of(node).empty() ? id : names.of(node);
      if (id.empty() || node.count("graph") > 0) throw Error("it needs an id, and no graph inside");
      if (plan.node(name) != nodes.size() || !nodes.try_emplace(id, nodes.size()).second)
        throw Error(fmt::format("an earlier node is named {} too", name));
    });
  }
  std::size_t number = 0;
  for (const auto& [tag, each] : graph) {
    if (tag != "edge" && tag != "hyperedge") continue;
    at_place(file, " edge ", ++number, [&, &edge = each] {
      const std::string directed = attribute_of(edge, "directed");
      if (directed.empty() ? attribute_of(graph, "edgedefault") == "directed" : directed == "true")
        throw Error("it is directed, but links have no direction; save the graph as undirected");
      const auto end = [&](const char* which) {
        const auto found = nodes.find(attribute_of(edge, which));
        if (found != nodes.end()) return found->second;
        throw Error(
            fmt::format("its {} is {:?}, which is no node", which, attribute_of(edge, which)));
      };
      const std::uint32_t source = end("source");
      const std::string weight = weights.of(edge);
      plan.link(source, end("target"), weight.empty() ? 1 : weight_in(weight));
    });
  }
}

}  // namespace

NetworkPlan read_network_file(const std::string& file, const std::string& text, IsAgent is_agent) {
  // About what the tables of a parser take, for each byte of a file.
  constexpr std::size_t growth = 12;
  MemoryCharge memory(file);
  memory.add(growth * text.size());
  PlanBuilder plan(file);
  const std::size_t start = text.find_first_not_of(" \t\n");
  const bool is_xml = start != std::string::npos && text[start] == '<';
  is_xml ? read_graphml(file, text, is_agent, plan) : read_edge_list(file, text, plan);
  NetworkPlan found = plan.take();
  if (found.nodes.empty())
    throw Error(file + " has no nodes; for a network with no links, use empty");
  return found;
}

}  // namespace conatus::space
