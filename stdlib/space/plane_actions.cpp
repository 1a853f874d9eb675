// plane.create, and the actions that move agents on it.
#include "stdlib/data/arguments.h"
#include "stdlib/space/model.h"

namespace conatus::space {
namespace {

using Pair = std::pair<double, double>;

void create_plane(Model& model, double width, double height,
                  const std::optional<std::vector<Value>>& options) {
  for (const Value& option : options.value_or(std::vector<Value>())) {
    if (!option.is("wrapped", 0)) data::refuse_field("each option", "wrapped", option);
  }
  if (model.spaces().plane) throw Error("there is already a plane; only one agent should make it");
  model.spaces_to_extend().plane =
      std::make_unique<Plane>(Point{width, height}, options && !options->empty());
}

Pair plane_size(Model& model) {
  const Point size = model.spaces().the_plane().size();
  return {size.x, size.y};
}

std::optional<Pair> point_of(Model& model, Slot slot) {
  const std::optional<Point> point = model.spaces().the_plane().find(slot);
  return point ? std::optional(Pair(point->x, point->y)) : std::nullopt;
}

std::optional<Pair> own_point(Model& model, const Context& caller) {
  return point_of(model, model.slot_of(caller));
}

std::optional<Pair> point_of_agent(Model& model, View agent) {
  return point_of(model, model.slot_named(agent));
}

void move_to_point(Model& model, const Context& caller, double x, double y) {
  model.spaces().the_plane().request({model.slot_of(caller), Point{x, y}});
}

void move_by(Model& model, const Context& caller, double across, double down) {
  const Point from = model.spaces().the_plane().place_of(model.slot_of(caller));
  move_to_point(model, caller, from.x + across, from.y + down);
}

void leave_plane(Model& model, const Context& caller) {
  model.spaces().the_plane().request({model.slot_of(caller)});
}

Pair offset_to(Model& model, const Context& caller, View whom) {
  const Plane& plane = model.spaces().the_plane();
  const Point from = plane.place_of(model.slot_of(caller));
  Pair sum;
  for (const Slot slot : model.selected(caller, model.select(caller, whom))) {
    const Point offset = plane.offset(from, plane.find(slot).value_or(from));
    sum = {sum.first + offset.x, sum.second + offset.y};
  }
  return sum;
}

double distance_to(Model& model, const Context& caller, View agent) {
  const Plane& plane = model.spaces().the_plane();
  const std::optional<Point> other = plane.find(model.slot_named(agent));
  if (!other) throw Error(agent.to_string() + " is not on the plane");
  return plane.offset(plane.place_of(model.slot_of(caller)), *other).length();
}

std::optional<View> nearest_agent(Model& model, const Context& caller, Builder& make) {
  const Slot slot = model.spaces().the_plane().nearest_to(model.slot_of(caller));
  return slot != none ? std::optional(model.name_of(slot, make)) : std::nullopt;
}

}  // namespace

void install_plane(Library& library, ModelHandle model) {
  library.action("plane.create(+Width, +Height[, +Options])", with(model, create_plane), R"(
      Makes the plane. It goes from (0, 0) at the top left to (Width, Height). If Options is
      `[wrapped]`, each edge is joined to the opposite one.
      > plane.create(100, 50, [wrapped]); plane.size(W, H); .print(W * H)
      5000)");
  library.action("plane.size(?Width, ?Height)", with(model, plane_size), R"(
      Gives the Width and Height of the plane.
      > plane.create(100, 50); plane.size(W, H); .print(W, " by ", H)
      100 by 50)",
                 Touches::reads);
  library.action("plane.move_to(+X, +Y)", with(model, move_to_point), R"(
      Moves this agent to that point, once all agents wait. A move beyond an edge stops at the edge.
      On a wrapped plane, it goes on from the opposite edge.
      > plane.create(10, 10); plane.move_to(2.5, 12); .wait(1); plane.position(X, Y); .print([X, Y])
      [2.5,10])",
                 Touches::reads);
  library.action("plane.move_by(+DX, +DY)", with(model, move_by), R"(
      Moves this agent by DX and DY, once all agents wait. Edges work as for plane.move_to.
      > plane.create(10, 10, [wrapped]); plane.move_to(9, 0); .wait(1);
      > plane.move_by(2, 0); .wait(1); plane.position(X, _); .print(X)
      1)",
                 Touches::reads);
  library.action("plane.leave", with(model, leave_plane), R"(
      Takes this agent off the plane, once all agents wait.
      > plane.create(10, 10); plane.move_to(1, 1); .wait(1); plane.leave; .wait(1);
      > if (not plane.position(_, _)) { .print("gone") }
      gone)",
                 Touches::reads);
  library.action("plane.position(?X, ?Y)", with(model, own_point), R"(
      This agent is at the point X, Y. It fails if the agent is not on the plane.
      > plane.create(10, 10); plane.move_to(1, 2); .wait(1); plane.position(X, Y); .print([X, Y])
      [1,2])",
                 Touches::reads);
  library.action("plane.position_of(+Agent, ?X, ?Y)", with(model, point_of_agent), R"(
      Agent is at the point X, Y. It fails if Agent is not on the plane.
      > plane.create(10, 10); plane.move_to(1, 2); .wait(1); plane.position_of(bob, _, Y); .print(Y)
      2)",
                 Touches::reads);
  library.action("plane.offset(+Whom, ?DX, ?DY)", with(model, offset_to), R"(
      DX and DY are the sum of the shortest vectors from this agent to each agent in Whom. So for
      `agent(Name)`, they are the way to that agent.
      - Whom is as for space.count.
      > plane.create(10, 10); plane.move_to(1, 2); .wait(1);
      > plane.offset(within(5), DX, DY); .print([DX, DY])
      [0,0])",
                 Touches::reads);
  library.function("plane.distance(+Agent)", with(model, distance_to), R"(
      The distance from this agent to Agent, by the shortest way.
      > plane.create(10, 10); plane.move_to(1, 2); .wait(1); .print(plane.distance(bob))
      0)");
  library.action("plane.nearest(?Agent)", with(model, nearest_agent), R"(
      Agent is the other agent that is nearest to this one. It fails if there is none.
      > plane.create(10, 10); plane.move_to(1, 2); .wait(1);
      > if (not plane.nearest(_)) { .print("alone") }
      alone)",
                 Touches::reads);
}

}  // namespace conatus::space
