// network.create, and the actions that change links and follow them.
#include "stdlib/data/arguments.h"
#include "stdlib/space/model.h"
#include "stdlib/space/network_file.h"

namespace conatus::space {
namespace {

void create_network(Model& model, Context& caller, const Value& shape) {
  if (model.spaces().network)
    throw Error("there is already a network; only one agent should make it");
  const bool is_file = shape.is("file", 1) && shape[0].kind() == Value::Kind::string;
  const auto is_agent = [&](const std::string& name) { return model.has_agent(name); };
  model.spaces_to_extend().network = std::make_unique<Network>(
      is_file ? read_network_file(shape[0].text(), caller.read_file(shape[0].text()), is_agent)
              : generator_named(shape));
}

void join_network(Model& model, const Context& caller, const std::optional<Value>& node) {
  Network::Request request = {model.slot_of(caller)};
  if (node) request.node = node->kind() == Value::Kind::string ? node->text() : node->to_string();
  model.spaces().the_network().request(std::move(request));
}

void add_link(Model& model, const Context& caller, View agent, std::optional<double> weight) {
  Network& network = model.spaces().the_network();
  const Slot other = model.slot_named(agent);
  if (other == none) throw Error("there is no agent named " + agent.to_string());
  if (other == model.slot_of(caller)) throw Error("an agent cannot be linked to itself");
  network.request({model.slot_of(caller), Network::Request::Kind::link, other,
                   data::number_in("Weight", weight.value_or(1), 0, 1e300)});
}

void remove_link(Model& model, const Context& caller, View agent) {
  Network& network = model.spaces().the_network();
  if (const Slot other = model.slot_named(agent); other != none)
    network.request({model.slot_of(caller), Network::Request::Kind::unlink, other});
}

std::optional<double> weight_of_link(Model& model, const Context& caller, View agent) {
  const Network& network = model.spaces().the_network();
  const Slot own = model.slot_of(caller);
  return network.weight(own, model.slot_named(agent));
}

std::optional<std::pair<View, double>> find_path(Model& model, const Context& caller, Builder& make,
                                                 View from, View to) {
  const Network& network = model.spaces().the_network();
  caller.count_steps(model.spaces().members.size() + network.link_count());
  const Slot start = model.slot_named(from);
  const std::optional<Network::Path> path = network.path(start, model.slot_named(to));
  if (!path) return std::nullopt;
  std::vector<View> names;
  names.reserve(path->agents.size());
  for (const Slot slot : path->agents) names.push_back(model.name_of(slot, make));
  return std::pair(make.list(names), path->length);
}

}  // namespace

void install_network(Library& library, ModelHandle model) {
  library.action("network.create(+Shape)", with(model, create_network), R"(
      Makes the network. The first agents to call network.join, in one phase, get its links.
      Shape is:
      - `random(MeanDegree)`: each pair is linked with the same chance (Erdős and Rényi).
      - `small_world(Degree, Rewiring)`: a ring, whose links each move with that chance (Watts and
        Strogatz).
      - `scale_free(Links)`: each agent in turn links to that many, and prefers those with many
        (Barabási and Albert).
      - `ring(Degree)`, `lattice(Width)`, `star`, `complete` or `empty`.
      - `file(Name)`: an edge list, or GraphML.
      > network.create(random(6)); network.join; .wait(1); .print(space.count(linked))
      0)");
  library.action("network.join[(+Node)]", with(model, join_network), R"(
      Asks to be in the network, once all agents wait. In one from a file, this agent is the Node
      of that name, or else that of its own name. If the nodes are only numbered, they go to the
      agents in order.
      > network.create(complete); network.join; .wait(1); .print(space.agents(all))
      [bob])",
                 Touches::reads);
  library.action("network.link(+Agent[, +Weight])", with(model, add_link), R"(
      Asks for a link between this agent and that one, with Weight or else 1. Both are then in the
      network.
      > network.create(empty); .create_agent(ann); network.link(ann); .wait(1);
      > .print(space.agents(linked))
      [ann])",
                 Touches::reads);
  library.action("network.unlink(+Agent)", with(model, remove_link), R"(
      Asks to break that link, if there is one.
      > network.create(empty); .create_agent(ann); network.link(ann); .wait(1); network.unlink(ann);
      > .wait(1); .print(space.agents(linked))
      [])",
                 Touches::reads);
  library.action("network.weight(+Agent, ?Weight)", with(model, weight_of_link), R"(
      This agent has a link with that Weight to that one.
      > network.create(empty); .create_agent(ann); network.link(ann, 2.5); .wait(1);
      > network.weight(ann, Weight); .print(Weight)
      2.5)",
                 Touches::reads);
  library.action("network.path(+From, +To, ?Path, ?Length)", with(model, find_path), R"(
      Path lists the agents on a shortest way, with both ends, and Length is the sum of its
      weights. It fails if there is none.
      > network.create(empty); .create_agent(ann); network.link(ann, 2); .wait(1);
      > network.path(bob, ann, Path, Length); .print(Path, " ", Length)
      [bob,ann] 2)",
                 Touches::reads);
}

}  // namespace conatus::space
