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
      Makes the network. Its links go to the first agents that join, which must all call
      network.join in the same phase. Shape is:
      - `random(MeanDegree)`: each pair is linked with the same chance (Erdős and Rényi).
      - `small_world(Degree, Rewiring)`: a ring, in which each link is moved with the chance
        Rewiring (Watts and Strogatz).
      - `scale_free(Links)`: each agent in turn links to that many others, and prefers those that
        have many links (Barabási and Albert).
      - `ring(Degree)`, `lattice(Width)`, `star`, `complete` or `empty`.
      - `file(Name)`: the links are in a file, as a list of edges or as GraphML.
      > network.create(random(6)); network.join; .wait(1); .print(space.count(linked))
      0)");
  library.action("network.join[(+Node)]", with(model, join_network), R"(
      Puts this agent in the network, once all agents wait.
      - If the network is from a file, the agent becomes the node named Node, or else the node with
        its own name.
      - If the file's nodes have only numbers, the agents get them in order.
      > network.create(complete); network.join; .wait(1); .print(space.agents(all))
      [bob])",
                 Touches::reads);
  library.action("network.link(+Agent[, +Weight])", with(model, add_link), R"(
      Links this agent to Agent, once all agents wait. Both are then in the network. The default
      Weight is 1.
      > network.create(empty); .create_agent(ann); network.link(ann); .wait(1);
      > .print(space.agents(linked))
      [ann])",
                 Touches::reads);
  library.action("network.unlink(+Agent)", with(model, remove_link), R"(
      Removes any link between this agent and Agent, once all agents wait.
      > network.create(empty); .create_agent(ann); network.link(ann); .wait(1); network.unlink(ann);
      > .wait(1); .print(space.agents(linked))
      [])",
                 Touches::reads);
  library.action("network.weight(+Agent, ?Weight)", with(model, weight_of_link), R"(
      Gives the Weight of the link between this agent and Agent. It fails if there is no link.
      > network.create(empty); .create_agent(ann); network.link(ann, 2.5); .wait(1);
      > network.weight(ann, Weight); .print(Weight)
      2.5)",
                 Touches::reads);
  library.action("network.path(+From, +To, ?Path, ?Length)", with(model, find_path), R"(
      Finds a shortest path between two agents. Path lists the agents on it, with both ends. Length
      is the sum of its links' weights. It fails if there is no path.
      > network.create(empty); .create_agent(ann); network.link(ann, 2); .wait(1);
      > network.path(bob, ann, Path, Length); .print(Path, " ", Length)
      [bob,ann] 2)",
                 Touches::reads);
}

}  // namespace conatus::space
