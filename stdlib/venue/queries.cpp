// What agents can ask about the world, rather than perceive.
#include <algorithm>

#include "stdlib/venue/job_queries.h"
#include "stdlib/venue/venue.h"
#include "stdlib/venue/world.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

template <typename Test>
AnswerList<Value> instances_where(const Context& caller, const std::string& class_name,
                                  const Test& test) {
  AnswerList<Value> found;
  for (const Thing* each : Venue::scene_of(caller).instances(class_name)) {
    if (test(*each)) found.push_back(each->term);
  }
  return found;
}

// For a query about positions. They change with time while anybody walks, so the caller has then
// read the clock, and a poll must look again.
const Scene& moving_scene(const Context& caller) {
  const Scene& scene = Venue::scene_of(caller);
  if (scene.walkers > 0) static_cast<void>(caller.now());
  return scene;
}

double metres_between(const Context& caller, View one, View other) {
  const Scene& scene = moving_scene(caller);
  const Point first = scene.position(one);
  return distance(first, scene.position(other));
}

// The mean over the places and the products, each made at the resource that serves it soonest.
double order_time(const Context& caller, const Atom& worker_class, const Atom& place_class) {
  const Scene& scene = Venue::scene_of(caller);
  const std::vector<Thing*>& places = scene.instances(place_class.name);
  const std::vector<Thing*>& workers = scene.instances(worker_class.name);
  if (places.empty() || workers.empty() || workers.front()->actor == nullptr ||
      scene.instances("resource").empty())
    throw Error("it needs a worker, a place and a resource");
  const Thing& worker = *workers.front();
  double arriving = 0;
  double making = 0;
  const auto walk_time = [&](const Thing& from, const Thing& to) {
    caller.count_steps(1 + scene.obstacles.size() + scene.walls.size());
    return route_length(scene, from.position, destination_of(scene, to)) / worker.amount("speed");
  };
  for (const Thing* place : places) {
    for (const Thing* other : places) arriving += walk_time(*other, *place);
    std::map<std::string, double> soonest;
    for (const Thing* resource : scene.instances("resource")) {
      const double seconds = (2 * walk_time(*place, *resource)) + resource->amount("use_time");
      for (const Value& product : resource->property("supplies")->items()) {
        double& best = soonest.try_emplace(product.text(), seconds).first->second;
        best = std::min(best, seconds);
      }
    }
    for (const auto& [product, seconds] : soonest)
      making += seconds / static_cast<double>(soonest.size());
  }
  const auto count = static_cast<double>(places.size());
  return (((arriving / count) + making) / count) + worker.amount("attend_time") +
         worker.amount("give_time");
}

void install_space(Library& library) {
  library.function("world.distance(+From, +To)", metres_between, R"(
      The straight distance between two objects or points.
      > .print(world.distance(bob, [3, 4]))
      5)");
  library.action(
      "world.position(+Object, ?Point)",
      [](const Context& caller, View object) {
        return value_of(moving_scene(caller).position(object));
      },
      R"(
      Point is where Object is now, as `[X, Y]`. It is exact even in the middle of a walk.
      > world.position(stool, Point); .print(Point)
      [3,2])",
      Touches::reads);
  library.action(
      "world.near(+One, +Other)",
      [](const Context& caller, View one, View other) {
        const Scene& scene = moving_scene(caller);
        const Point first = scene.position(one);
        return is_close(scene, first, scene.position(other), scene.settings.near);
      },
      R"(
      True if two objects or points are near each other, with no wall between them.
      > if (world.near(bob, machine) & not world.near(bob, stool)) { .print(yes) }
      yes)",
      Touches::reads);
  library.action(
      "world.sees(+One, +Other)",
      [](const Context& caller, View one, View other) {
        const Scene& scene = moving_scene(caller);
        const Point first = scene.position(one);
        return scene.plan().is_in_sight(first, scene.position(other));
      },
      R"(
      True if there is no wall or shut door between two objects or points.
      > if (world.sees(bob, stool)) { .print(yes) }
      yes)",
      Touches::reads);
  library.action(
      "world.room(+Object, ?Room)",
      [](const Context& caller, View object) {
        const Scene& scene = moving_scene(caller);
        const Room* room = room_at(scene, scene.position(object));
        return room != nullptr ? std::optional(room->term) : std::nullopt;
      },
      R"(
      Room is the room that an object or a point is in now. It fails if that is in no room.
      > world.room(stand, Room); .print(Room); .stopMAS
      workshop)",
      Touches::reads);
  library.function(
      "world.route_length(+From, +To)",
      [](const Context& caller, View from, View to) {
        const Scene& scene = moving_scene(caller);
        const Point start = scene.position(from);
        return route_length(scene, start, destination_of(scene, to));
      },
      R"(
      How far one would walk from an object or a point to another. It is infinite if there is no way.
      > .print(world.route_length(bob, [3, 4]))
      5)");
  library.function(
      "world.talking_distance",
      [](const Context& caller) { return Venue::scene_of(caller).settings.talking_distance; }, R"(
      How close two actors must be to chat.
      > .print(world.talking_distance)
      1.5)");
  library.action(
      "world.route(+From, +To, ?Points)",
      [](const Context& caller, View from, View to) {
        const Scene& scene = moving_scene(caller);
        const Point start = scene.position(from);
        const std::optional<Path> route = find_route(scene, start, destination_of(scene, to));
        return route ? std::optional(value_of(*route)) : std::nullopt;
      },
      R"(
      Points lists the corners of a route around the walls and obstacles, with both ends. It fails
      if there is no route.
      > world.route(bob, stool, Points); .print(Points)
      [[0,0],[3,2]])",
      Touches::reads);
  library.action(
      "world.noise(+Actor, ?Level)",
      [](const Context& caller, View actor) {
        const Scene& scene = moving_scene(caller);
        return Atom{is_noisy(scene, scene.actor(actor)) ? "high" : "low"};
      },
      R"(
      Level is the noise around Actor, which is `high` or `low`.
      > world.noise(bob, Level); .print(Level)
      low)",
      Touches::reads);
}

void install_taxonomy(Library& library) {
  library.action(
      "world.instance(+Class, ?Object)",
      [](const Context& caller, const Atom& kind) {
        return instances_where(caller, kind.name, [](const Thing& each) {
          return each.actor == nullptr || each.actor->is_present;
        });
      },
      R"(
      Gives each Object of Class or of a subclass, in the order of the world file. It leaves out
      actors that are not present.
      > .findall(Thing, world.instance(resource, Thing), All); .print(All)
      [machine])",
      Touches::reads);
  library.function(
      "world.count(+Class)",
      [](const Context& caller, const Atom& kind) {
        return Venue::scene_of(caller).instances(kind.name).size();
      },
      R"(
      How many objects of Class there are. Actors count even if they are not present.
      > .print(world.count(actor))
      2)");
  library.action(
      "world.class(+Object, ?Class)",
      [](const Context& caller, View object) {
        AnswerList<Value> names;
        for (const Class* each : Venue::scene_of(caller).thing(object).kind->lineage)
          names.push_back(each->term);
        return names;
      },
      R"(
      Gives the class of Object, and then each class above that one, on backtracking.
      > world.class(ann, Class); .print(Class)
      guest)",
      Touches::reads);
  library.action(
      "world.property(+Object, +Key, ?Value)",
      [](const Context& caller, View object, const Atom& key) {
        const Value* found = Venue::scene_of(caller).thing(object).property(key.name);
        return found != nullptr ? std::optional(*found) : std::nullopt;
      },
      R"(
      Gives the Value of Object's property Key. If the object has none of its own, it inherits that
      of its class.
      > world.property(machine, use_time, Seconds); .print(Seconds)
      3)",
      Touches::reads);
  library.action(
      "world.part(+Whole, ?Part)",
      [](const Context& caller, View whole) {
        AnswerList<Value> parts;
        for (const Thing* each : Venue::scene_of(caller).thing(whole).parts)
          parts.push_back(each->term);
        return parts;
      },
      R"(
      Gives each Part of the object Whole, such as the chairs of a table. A part has the property
      `of`.
      > world::add(stool, [1, 1], [of(machine)], _); world.part(machine, Part); .print(Part)
      stool1)",
      Touches::reads);
  library.action(
      "world.free_place(+Class, ?Place)",
      [](const Context& caller, const Atom& kind) {
        return instances_where(caller, kind.name, [](const Thing& each) {
          return each.holder == nullptr && each.kind->is_a("place");
        });
      },
      R"(
      Gives each Place of that Class that nobody holds, on backtracking.
      > world.free_place(place, Place); .print(Place)
      stool)",
      Touches::reads);
  library.action(
      "world.holder(+Place, ?Actor)",
      [](const Context& caller, View place) {
        const Actor* holder = Venue::scene_of(caller).thing(place).holder;
        return holder != nullptr ? std::optional(holder->term()) : std::nullopt;
      },
      R"(
      Actor has reserved Place, or is there.
      > world::reserve(stool); world.holder(stool, Who); .print(Who)
      bob)",
      Touches::reads);
  library.action(
      "world.product(?Product)",
      [](const Context& caller) {
        AnswerList<Value> products;
        for (const Thing* resource : Venue::scene_of(caller).instances("resource")) {
          for (const Value& each : resource->property("supplies")->items()) {
            if (std::ranges::count(products, each) == 0) products.push_back(each);
          }
        }
        return products;
      },
      R"(
      Gives each Product that some resource supplies, on backtracking.
      > world.product(Product); .print(Product)
      coffee)",
      Touches::reads);
  library.action(
      "world.supplier(+Product, ?Resource)",
      [](const Context& caller, const Atom& name) {
        const Class* product = Venue::scene_of(caller).taxonomy.find(name.name);
        return instances_where(caller, "resource", [&](const Thing& each) {
          return product != nullptr && each.resource->supplies(*product);
        });
      },
      R"(
      Gives each Resource that supplies Product, or that supplies a class to which Product belongs.
      > world.supplier(coffee, Resource); .print(Resource)
      machine)",
      Touches::reads);
}

void install_society(Library& library) {
  library.action(
      "world.expected(+Actor)",
      [](const Context& caller, View name) {
        const Thing* body = Venue::scene_of(caller).find(name);
        const Actor* actor = body != nullptr ? body->actor : nullptr;
        return actor != nullptr && !actor->is_present &&
               (actor->has_agent || !actor->has_had_agent);
      },
      R"(
      True if Actor is outside and may still come in, because its agent has not ended.
      > if (not world.expected(bob)) { .print("here already") }
      here already)",
      Touches::reads);
  library.action(
      "world.related(+Relation, +One, ?Other)",
      [](const Context& caller, const Atom& relation, const Atom& one) {
        AnswerList<Value> others;
        for (std::string& each : Venue::scene_of(caller).network.related(relation.name, one.name))
          others.emplace_back(Atom{std::move(each)});
        return others;
      },
      R"(
      One has that Relation to Other, such as `friend`. If Other is unbound, it gives each on
      backtracking.
      > world.related(friend, bob, Friend); .print(Friend)
      ann)",
      Touches::reads);
  library.action(
      "world.separation(+Relation, +One, +Other, ?Steps)",
      [](const Context& caller, const Atom& relation, const Atom& one, const Atom& other) {
        return Venue::scene_of(caller).network.separation(relation.name, one.name, other.name);
      },
      R"(
      Steps counts the links in the shortest chain of Relation from One to Other. For a friend of a
      friend, it is 2. It fails if there is no chain.
      > world.separation(friend, bob, ann, Steps); .print(Steps)
      1)",
      Touches::reads);
}

void install_service(Library& library) {
  library.action(
      "world.order(+Order, ?Stage, ?Owner)",
      [](const Context& caller, View term) -> std::optional<std::pair<Value, Value>> {
        const Thing* found = Venue::scene_of(caller).find(term);
        if (found == nullptr || found->order == nullptr) return std::nullopt;
        const Order& order = *found->order;
        return std::pair(order.stage_term(),
                         order.owner != nullptr ? order.owner->term() : Value(Atom{"none"}));
      },
      R"(
      Says how far Order has got, and who owns it. It fails once the order is cancelled or consumed.
      - Stage is `placed`, `taken`, `reserved`, `running`, `shelved(Resource)`, `carried` or
        `served`.
      - Owner is an actor, or `none`.
      > world::order(coffee, Order); world.order(Order, Stage, _); .print(Stage)
      placed)",
      Touches::reads);
  library.action(
      "world.next_order(?Order)",
      [](const Context& caller) {
        const Order* order = Venue::of(caller).orders().next_order();
        return order != nullptr ? std::optional(order->term()) : std::nullopt;
      },
      R"(
      Order is the earliest order that has no owner yet. It fails if there is none.
      > world::order(coffee, _); world.next_order(Order); .print(Order)
      order(1,bob,coffee))",
      Touches::reads);
  library.function(
      "world.time_spent(+Actor, +Activity)",
      [](const Context& caller, View actor, const Atom& activity) {
        const std::map<std::string, double>& spent =
            Venue::scene_of(caller).actor(actor).time_spent;
        const auto found = spent.find(activity.name);
        return found != spent.end() ? found->second : 0;
      },
      R"(
      The seconds that Actor has spent on Activity. One that is still under way is not counted.
      - Activity is `walk`, `attend`, `queue`, `use`, `give`, `chat`, `consume` or `wait`.
      - It may also be the name of a job's step, of an action in the world file, or of an activity
        given to world::work.
      > world::go([6, 0]); .print(world.time_spent(bob, walk))
      5)");
  library.action(
      "world.hand_overs(?Times)",
      [](const Context& caller) { return Value(Venue::scene_of(caller).hand_overs); }, R"(
      Times is a list of the moments at which orders were served, in seconds.
      > world.hand_overs(Times); .print(.length(Times), " served so far")
      0 served so far)",
      Touches::reads);
  library.function("world.order_time(+Worker, +Place)", order_time, R"(
      The expected seconds that one worker needs to serve an order, with no help. Worker is the
      worker's class, and Place is the class of the places where clients sit.
      > .printf("%.1f", world.order_time(barista, stool))
      9.7)");
}

}  // namespace

void install(Library& library) {
  library.environment(
      "world(+File)",
      [](World& world, const std::string& file) {
        return std::make_unique<SemanticLayer>(world, file);
      },
      R"(
      A space in which agents have bodies, and can walk, sit, queue and hand things over. File
      describes it in TOML. docs/world.md has an example.)");
  install_space(library);
  install_taxonomy(library);
  install_society(library);
  install_service(library);
  install_job_queries(library);
}

}  // namespace conatus::world
