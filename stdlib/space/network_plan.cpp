#include "stdlib/space/network_plan.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/math/elementary.h"
#include "stdlib/data/arguments.h"

namespace conatus::space {
namespace {

using Node = std::uint32_t;

constexpr std::size_t bytes_per_link = 120;
constexpr std::size_t most_neighbours = 1'000'000;

// Boost.Graph's own generators draw through the C library's logarithm, or repeat links.
class Generator {
 public:
  Generator(Node nodes, data::RandomStream random, MemoryCharge& memory)
      : nodes_(nodes), random_(random), memory_(&memory) {}

  [[nodiscard]] std::vector<Link> take() { return std::move(links_); }

  void star() {
    for (Node node = 1; node < nodes_; ++node) add(0, node);
  }

  void lattice(Node width) {
    for (Node node = 0; node < nodes_; ++node) {
      if (node % width > 0) add(node - 1, node);
      if (node >= width) add(node - width, node);
    }
  }

  // Erdős and Rényi's. It skips from one link to the next, as Batagelj and Brandes do.
  void random(double chance) {
    if (chance <= 0 || 1 - chance == 1) return;
    const double scale = chance < 1 ? 1 / math::log(1 - chance) : 0;
    double other = -1;
    for (Node node = 1; node < nodes_;) {
      other += 1 + std::floor(math::log(random_.draw()) * scale);
      for (; node < nodes_ && other >= node; ++node) other -= node;
      if (node < nodes_) add(static_cast<Node>(other), node);
    }
  }

  // Watts and Strogatz's.
  void small_world(Node neighbours, double chance) {
    require_more_than(neighbours);
    for (Node step = 1; step <= neighbours / 2; ++step) {
      for (Node node = 0; node < nodes_; ++node) add(node, (node + step) % nodes_);
    }
    if (chance == 0) return;
    absl::flat_hash_set<std::pair<Node, Node>> linked;
    for (const Link& link : links_) linked.insert(std::minmax(link.one, link.other));
    std::vector<Node> degrees(nodes_, neighbours);
    for (Link& link : links_) {
      if (random_.draw() > chance || degrees[link.one] + 1 == nodes_) continue;
      Node other = link.one;
      while (other == link.one || !linked.insert(std::minmax(link.one, other)).second)
        other = static_cast<Node>(random_.draw_index(nodes_));
      linked.erase(std::pair<Node, Node>(std::minmax(link.one, link.other)));
      --degrees[link.other];
      ++degrees[link.other = other];
    }
  }

  // Barabási and Albert's, from a star.
  void scale_free(Node count) {
    require_more_than(count);
    for (Node node = 1; node <= count; ++node) add(0, node);
    std::vector<Node> chosen_by(nodes_);
    for (Node node = count + 1; node < nodes_; ++node) {
      // An end of a link is a node drawn in proportion to its degree.
      const std::size_t ends = 2 * links_.size();
      for (Node left = count; left > 0;) {
        const std::uint64_t end = random_.draw_index(ends);
        const Node older = end % 2 == 0 ? links_[end / 2].one : links_[end / 2].other;
        if (std::exchange(chosen_by[older], node) == node) continue;
        add(older, node);
        --left;
      }
    }
  }

  void add(Node one, Node other, double weight = 1) {
    constexpr std::size_t links_at_once = 1024;
    if (links_.size() % links_at_once == 0) memory_->add(links_at_once * bytes_per_link);
    links_.push_back({one, other, weight});
  }

 private:
  void require_more_than(Node count) const {
    if (nodes_ > count) return;
    throw Error(fmt::format("this network needs more than {} agents, but {} called network.join",
                            count, nodes_));
  }

  Node nodes_;
  data::RandomStream random_;
  MemoryCharge* memory_;
  std::vector<Link> links_;
};

std::string_view before_digits(std::string_view name) {
  return name.substr(0, name.find_first_of("0123456789"));
}

// That of 12 or of n12, if it starts as the `first` node does.
std::optional<std::uint64_t> number_of_node(const std::string& name, std::string_view first) {
  const std::string_view prefix = before_digits(name);
  std::uint64_t number = 0;
  if (prefix != before_digits(first) || !absl::SimpleAtoi(name.substr(prefix.size()), &number))
    return std::nullopt;
  return number;
}

// Nodes that are only numbered go to the agents in order: by their own numbers if those fit, so
// that a node with no links may be missing.
std::optional<std::vector<Node>> match_by_number(const NetworkPlan& plan, Node agents) {
  std::vector<std::uint64_t> numbers;
  for (const std::string& name : plan.nodes) {
    const std::optional<std::uint64_t> number = number_of_node(name, plan.nodes.front());
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  std::vector<std::uint64_t> sorted = numbers;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return std::nullopt;
  if (sorted.size() > agents) {
    throw Error(fmt::format("{} has {} nodes, but only {} agents called network.join", plan.file,
                            sorted.size(), agents));
  }
  const std::uint64_t first = std::min<std::uint64_t>(sorted.front(), 1);
  std::vector<Node> matches;
  matches.reserve(numbers.size());
  for (const std::uint64_t number : numbers) {
    matches.push_back(
        sorted.back() - first < agents
            ? static_cast<Node>(number - first)
            : static_cast<Node>(std::ranges::lower_bound(sorted, number) - sorted.begin()));
  }
  return matches;
}

// The agent of each of the file's nodes.
std::vector<Node> match_nodes(const NetworkPlan& plan, const std::vector<Claim>& claims) {
  absl::flat_hash_map<std::string, Node> agents;
  for (const Claim& claim : claims) {
    if (!agents.emplace(claim.node, static_cast<Node>(agents.size())).second)
      throw Error(fmt::format("two agents called network.join for the node {}", claim.node));
  }
  const auto is_agent = [&](const std::string& node) { return agents.contains(node); };
  if (!plan.nodes.empty() && std::ranges::none_of(plan.nodes, is_agent) &&
      std::ranges::none_of(claims, &Claim::is_chosen)) {
    if (auto matches = match_by_number(plan, static_cast<Node>(claims.size()))) return *matches;
  }
  std::vector<Node> matches;
  for (const std::string& node : plan.nodes) {
    if (!is_agent(node)) {
      throw Error(fmt::format(
          "{} has the node {:?}, but no agent of that name called network.join; an agent of "
          "another name can take it with network.join(Node){}",
          plan.file, node,
          matches.empty() ? ". If it is a heading, name the columns source and target" : ""));
    }
    matches.push_back(agents.at(node));
  }
  return matches;
}

}  // namespace

void NetworkPlan::archive(Archive& state) {
  state(kind, size, chance, file, nodes, links);
  const bool is_sized = kind != Kind::lattice && kind != Kind::scale_free ? size >= 0 : size >= 1;
  state.require(kind <= Kind::file && is_sized && size <= most_neighbours);
  for (const Link& link : links)
    state.require(std::max(link.one, link.other) < nodes.size() && link.weight >= 0);
}

NetworkPlan generator_named(const Value& shape) {
  using enum NetworkPlan::Kind;
  const auto whole = [&](const char* field) {
    return static_cast<double>(data::whole_in(field, shape[0], 1, most_neighbours));
  };
  if (shape.is("empty", 0)) return {empty};
  if (shape.is("complete", 0)) return {complete};
  if (shape.is("star", 0)) return {star};
  if (shape.is("lattice", 1)) return {lattice, whole("Width")};
  if (shape.is("scale_free", 1)) return {scale_free, whole("Links")};
  if (shape.is("random", 1))
    return {random, data::number_in("MeanDegree", shape[0], 0, most_neighbours)};
  if (!shape.is("ring", 1) && !shape.is("small_world", 2)) {
    data::refuse_field("Shape",
                       "random(MeanDegree), small_world(Degree, Rewiring), scale_free(Links), "
                       "ring(Degree), lattice(Width), star, complete, empty or file(Name)",
                       shape);
  }
  if (std::fmod(whole("Degree"), 2) != 0) data::refuse_field("Degree", "an even number", shape[0]);
  if (shape.size() == 1) return {ring, whole("Degree")};
  return {small_world, whole("Degree"), data::number_in("Rewiring", shape[1], 0, 1)};
}

std::vector<Link> links_of(const NetworkPlan& plan, std::uint32_t agents,
                           const std::vector<Claim>& claims, data::RandomStream random,
                           MemoryCharge& memory) {
  using Kind = NetworkPlan::Kind;
  Generator generator(agents, random, memory);
  const auto size = static_cast<Node>(plan.size);
  if (plan.kind == Kind::complete) generator.random(1);
  if (plan.kind == Kind::star) generator.star();
  if (plan.kind == Kind::lattice) generator.lattice(size);
  if (plan.kind == Kind::random) generator.random(plan.size / std::max(agents - 1, 1U));
  if (plan.kind == Kind::ring || plan.kind == Kind::small_world)
    generator.small_world(size, plan.chance);
  if (plan.kind == Kind::scale_free) generator.scale_free(size);
  if (plan.kind == Kind::file) {
    const std::vector<Node> matches = match_nodes(plan, claims);
    for (const Link& link : plan.links)
      generator.add(matches[link.one], matches[link.other], link.weight);
  }
  return generator.take();
}

}  // namespace conatus::space
