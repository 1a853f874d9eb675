#include "stdlib/space/network.h"

#include <absl/container/flat_hash_set.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace conatus::space {

// A vertex is a slot.
struct Network::Graph
    : boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                            boost::property<boost::edge_weight_t, double>> {};

namespace {

// Boost.Graph has no other way to end a search early.
struct GoalReached : std::exception {};

struct StopAtGoal : boost::default_dijkstra_visitor {
  void examine_vertex(std::size_t vertex, const auto& /*graph*/) const {
    if (vertex == goal) throw GoalReached();
  }

  std::size_t goal = 0;
};

}  // namespace

Network::Network(NetworkPlan plan) : plan_(std::move(plan)), graph_(std::make_unique<Graph>()) {}

Network::~Network() = default;

void Network::require(Slot slot) const {
  if (has(slot)) return;
  throw Error(
      "this agent is not in the network; network.join puts it there, once every agent waits");
}

std::size_t Network::link_count() const { return num_edges(*graph_); }

std::vector<Link> Network::links() const {
  std::vector<Link> all;
  all.reserve(link_count());
  for (const auto edge : boost::make_iterator_range(edges(*graph_))) {
    all.push_back({static_cast<Slot>(source(edge, *graph_)),
                   static_cast<Slot>(target(edge, *graph_)),
                   get(boost::edge_weight, *graph_, edge)});
  }
  return all;
}

std::optional<double> Network::weight(Slot one, Slot other) const {
  if (!has(one) || !has(other)) return std::nullopt;
  if (out_degree(one, *graph_) > out_degree(other, *graph_)) std::swap(one, other);
  const auto [link, exists] = edge(one, other, *graph_);
  return exists ? std::optional(get(boost::edge_weight, *graph_, link)) : std::nullopt;
}

// Boost.Graph's search takes time for every vertex, however few it reaches.
void Network::for_each_near(Slot slot, int hops, absl::FunctionRef<void(Slot)> visit) const {
  const auto neighbours = [&](Slot of) {
    return boost::make_iterator_range(adjacent_vertices(of, *graph_));
  };
  if (hops == 1) {
    for (const std::size_t other : neighbours(slot)) visit(static_cast<Slot>(other));
    return;
  }
  absl::flat_hash_set<std::size_t> seen = {slot};
  for (std::vector<Slot> rim = {slot}; hops > 0 && !rim.empty(); --hops) {
    for (const Slot inner : std::exchange(rim, {})) {
      for (const std::size_t other : neighbours(inner)) {
        if (seen.insert(other).second) visit(rim.emplace_back(static_cast<Slot>(other)));
      }
    }
  }
}

std::optional<Network::Path> Network::path(Slot from, Slot to) const {
  if (!has(from) || !has(to)) return std::nullopt;
  std::vector<std::size_t> previous(num_vertices(*graph_));
  std::vector<double> lengths(previous.size());
  try {
    dijkstra_shortest_paths_no_color_map(*graph_, from,
                                         boost::predecessor_map(previous.data())
                                             .distance_map(lengths.data())
                                             .visitor(StopAtGoal{{}, to}));
    return std::nullopt;
  } catch (const GoalReached&) {
    if (to != from && previous[to] == to) return std::nullopt;
    Path path = {{to}, lengths[to]};
    while (path.agents.back() != from)
      path.agents.push_back(static_cast<Slot>(previous[path.agents.back()]));
    std::ranges::reverse(path.agents);
    return path;
  }
}

void Network::join(Slot slot) {
  while (num_vertices(*graph_) <= slot) add_vertex(*graph_);
  has_joined_.resize(num_vertices(*graph_));
  has_joined_[slot] = true;
}

std::vector<std::pair<Slot, Slot>> Network::commit(Members& members, const ServiceHost& host,
                                                   data::RandomStream random) {
  const std::vector<Request> requests = requests_.take(members);
  std::vector<std::pair<Slot, Slot>> changed;
  const auto enter = [&](Slot slot) {
    if (has(slot)) return;
    join(slot);
    members.mark_present(slot);
    changed.emplace_back(slot, slot);
  };
  std::vector<Request> joiners;
  for (const Request& each : requests) {
    if (each.kind != Request::Kind::join) continue;
    enter(each.slot);
    if (joiners.empty() || joiners.back().slot != each.slot) joiners.push_back(each);
  }
  if (!joiners.empty() && plan_) {
    follow_plan(joiners, members, host, random);
    for (const Link& link : links()) changed.emplace_back(link.one, link.other);
  }
  // A link that one end makes and the other breaks in the same phase is broken.
  for (const Request::Kind kind : {Request::Kind::link, Request::Kind::unlink}) {
    for (const Request& each : requests) {
      if (each.kind != kind || members.agent_at(each.other) == 0) continue;
      if (kind == Request::Kind::link) enter(each.slot);
      if (kind == Request::Kind::link) enter(each.other);
      if (change_link(each)) changed.emplace_back(each.slot, each.other);
    }
  }
  return changed;
}

void Network::follow_plan(const std::vector<Request>& joiners, const Members& members,
                          const ServiceHost& host, data::RandomStream random) {
  const NetworkPlan plan = std::exchange(plan_, std::nullopt).value_or(NetworkPlan());
  std::vector<Claim> claims;
  if (plan.kind == NetworkPlan::Kind::file) {
    for (const Request& each : joiners) {
      const bool is_chosen = !each.node.empty();
      claims.push_back(
          {is_chosen ? each.node : std::string(host.name_of(members.agent_at(each.slot))),
           is_chosen});
    }
  }
  const bool has_links = link_count() > 0;
  for (const Link& link :
       links_of(plan, static_cast<Slot>(joiners.size()), claims, random, memory_)) {
    const Slot one = joiners[link.one].slot;
    const Slot other = joiners[link.other].slot;
    if (!has_links || !weight(one, other)) add_edge(one, other, link.weight, *graph_);
  }
  most_links_ = link_count();
}

bool Network::change_link(const Request& request) {
  constexpr std::size_t link_bytes = 120;
  const std::optional<double> old = weight(request.slot, request.other);
  if (request.kind == Request::Kind::link ? old == request.weight : !old) return false;
  if (old) remove_edge(request.slot, request.other, *graph_);
  if (request.kind == Request::Kind::unlink) return true;
  if (link_count() >= most_links_) memory_.add(link_bytes);
  add_edge(request.slot, request.other, request.weight, *graph_);
  most_links_ = std::max(most_links_, link_count());
  return true;
}

void Network::remove(Slot slot) {
  if (!has(slot)) return;
  clear_vertex(slot, *graph_);
  has_joined_[slot] = false;
}

void Network::archive(Archive& state, const Members& members) {
  std::vector<Link> all = links();
  std::vector<bool> has_joined = has_joined_;
  state(plan_, has_joined, all);
  requests_.archive(state, members, [&](const Request& each) {
    return each.other < members.size() && each.weight >= 0;
  });
  if (!state.is_restoring()) return;
  state.require(has_joined.size() <= members.size());
  for (Slot slot = 0; slot < has_joined.size(); ++slot) {
    if (has_joined[slot]) join(slot);
  }
  for (const Link& link : all) {
    state.require(has(link.one) && has(link.other) && link.one != link.other && link.weight >= 0);
    add_edge(link.one, link.other, link.weight, *graph_);
  }
  most_links_ = link_count();
}

}  // namespace conatus::space
