// All that is in the world, as plain data. Only a Venue changes it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conatus/memory_charge.h"
#include "conatus/view.h"
#include "stdlib/floor/routes.h"
#include "stdlib/world/network.h"
#include "stdlib/world/taxonomy.h"

namespace conatus::world {

class SceneArchive;
struct Actor;
struct Job;
struct Order;
struct Resource;
struct Step;

// Of anything that takes time, in seconds.
inline constexpr double longest_time = 1e9;
inline constexpr std::size_t most_objects = 1'000'000;

// The floor that a door or a piece of furniture covers.
struct Footprint {
  double width = 0;
  double depth = 0;
  double facing = 0;  // In radians.
  Shape shape;
  std::size_t barrier = 0;  // Its number in the floor plan, or zero.

  void archive(Archive& state) { state(width, depth, facing, shape, barrier); }
};

// An object of the world file, or the product of an order. An actor holds what is in its hands,
// and a resource what is on its shelf.
struct Thing {
  std::string name;
  Value term = 0;
  const Class* kind = nullptr;
  std::size_t number = 0;  // In the order of the file. That of a product is used again.
  std::size_t serial = 0;  // From 1, in the order in which things were added.
  Point position;          // For an actor, where it last stood still.
  Properties own;

  Thing* container = nullptr;
  std::vector<Thing*> contents;
  Actor* holder = nullptr;    // Of a place.
  std::vector<Thing*> parts;  // Those whose property `of` names it.
  std::unique_ptr<Footprint> footprint;
  Job* job = nullptr;    // That made it, and has yet to use it.
  Step* step = nullptr;  // That holds it, as its resource or as something that it takes.

  // At most one of these.
  Actor* actor = nullptr;
  Resource* resource = nullptr;
  Order* order = nullptr;

  [[nodiscard]] const Value* property(std::string_view key) const;
  // A number that its root class gives it.
  [[nodiscard]] double amount(std::string_view key) const { return property(key)->number(); }
  [[nodiscard]] bool has(std::string_view key) const;  // That property is true.
  // How many things fit in it.
  [[nodiscard]] std::size_t capacity() const;
};

// Moves a walker, and reports with Activities::end_walk().
class Steering {
 public:
  Steering() = default;
  Steering(const Steering&) = delete;
  Steering& operator=(const Steering&) = delete;
  virtual ~Steering() = default;

  // Also after a chat, and when the floor plan has changed.
  virtual void start(Actor& walker) = 0;
  virtual void stop(Actor& walker) = 0;
  // It traces each leg, in place of the whole walk.
  [[nodiscard]] virtual bool has_legs() const = 0;
};

// What takes an actor's time. It does one at once.
struct Activity {
  std::string name;
  Completion done;
  double lasts = 0;
  double begins = 0;
  double ends = 0;              // A chat puts it off.
  std::optional<Value> on_end;  // These two are events.
  std::optional<Value> on_abandon;
  std::function<void()> on_end_for_host;  // From SemanticLayer::spend().
  bool is_work = false;                   // The viewer shows it by its name.
  bool is_shared = false;                 // With a crew, so no chat puts it off.

  // If it is a walk. With no steering, it follows the route at an even pace.
  Path route;
  Destination destination;
  Steering* steering = nullptr;
};

// A straight move among other bodies.
struct Leg {
  Point to;
  double begins = 0;
  double ends = 0;

  void archive(Archive& state) { state(to, begins, ends); }
};

struct Room {
  Value term = 0;
  Shape shape;
};

struct Actor {
  struct HeldAction {
    Value action = 0;
    Completion done;

    void archive(Archive& state) { state(action, done); }
  };

  Thing* body = nullptr;
  bool is_present = false;
  bool has_position = false;  // From the file.
  bool has_agent = false;
  bool has_had_agent = false;
  bool is_off_shift = false;
  std::unique_ptr<Activity> activity;
  std::optional<Leg> leg;
  Step* assignment = nullptr;
  const Room* room = nullptr;  // That it was last seen to be in.
  double seconds_present = 0;  // Before it last came in.
  double came_in = 0;
  std::uint64_t timer = 0;  // Only the latest counts.

  Actor* chat_partner = nullptr;
  double chat_ends = 0;
  std::vector<HeldAction> held;  // They wait for the chat to end.

  Thing* place = nullptr;
  bool is_seated = false;
  Resource* resource = nullptr;  // That it uses, or queues for.
  double resource_since = 0;
  std::map<std::string, double> time_spent;  // By activity.

  [[nodiscard]] const std::string& name() const { return body->name; }
  [[nodiscard]] const Value& term() const { return body->term; }
  // Anybody has the one with no name.
  [[nodiscard]] bool has_skill(std::string_view skill) const;
  [[nodiscard]] const std::vector<Value>& skills() const;
  [[nodiscard]] bool is_walking() const { return activity && !activity->route.empty(); }
};

struct Order {
  enum class Stage : std::uint8_t { placed, taken, reserved, running, shelved, carried, served };

  std::size_t number = 0;
  Thing product;  // Its term is order(Number, Client, Product).
  Actor* client = nullptr;
  Actor* owner = nullptr;
  Stage stage = Stage::placed;
  Resource* resource = nullptr;  // From its reservation on.
  Actor* tender = nullptr;       // The user whose slot it is in.
  double ready_at = 0;

  [[nodiscard]] const Value& term() const { return product.term; }
  [[nodiscard]] Value stage_term() const;
};

struct Resource {
  struct Queuer {
    Actor* actor = nullptr;
    std::optional<Completion> done;  // Until it is told that its turn has come.
  };

  Thing* thing = nullptr;
  Actor* user = nullptr;
  Actor* step_leader = nullptr;  // The first of the crew that holds it.
  std::deque<Queuer> queue;
  std::vector<Order*> slots;  // Reserved or running.
  std::optional<Completion> releasing;

  [[nodiscard]] std::size_t free_slots() const {
    return static_cast<std::size_t>(thing->amount("slots")) - slots.size();
  }
  [[nodiscard]] bool is_free() const {
    return user == nullptr && queue.empty() && thing->step == nullptr;
  }
  [[nodiscard]] bool supplies(const Class& product) const;
};

struct Settings {
  double step = 0.25;  // What takes time lasts a whole number of steps.
  double near = 2.5;
  double talking_distance = 1.5;
  double reach = 0.25;
  double noise_limit = 80;
  double noise_per_neighbour = 20;
  double body_radius = 0;  // Zero, unless actors avoid each other and the furniture.
  bool ends_when_done = true;
};

// Times are in seconds.
struct Scene {
  MemoryCharge memory{"the world"};  // For what its file describes.
  std::size_t version = 1;           // Of that file.
  Settings settings;
  std::set<std::string> changing_properties;  // They are percepts from the start.
  Taxonomy taxonomy;
  Network network;
  std::unique_ptr<Routes> routes;
  std::vector<Polygon> obstacles;
  std::vector<Polygon> walls;  // Without their doorways.
  std::deque<Room> rooms;
  SpatialIndex room_index;
  std::deque<Thing> things;
  std::deque<Actor> actors;
  std::deque<Resource> resources;
  std::map<std::size_t, Order> orders;  // Until their products are used up.
  std::vector<double> hand_overs;
  absl::flat_hash_map<std::string, Thing*> by_name;
  std::map<std::string, std::vector<Thing*>> by_class;  // Its subclasses' too.
  std::vector<Thing*> removed;                          // To be used again.
  std::size_t walkers = 0;                              // How many walks and legs are under way.
  std::size_t last_serial = 0;
  std::size_t declared = 0;  // How many things the file has.
  // The properties of those things that have been set since, by the things' numbers.
  std::map<std::size_t, std::set<std::string>> overridden;
  const World* clock = nullptr;

  [[nodiscard]] double now() const { return clock->now() / 1000; }
  [[nodiscard]] const FloorPlan& plan() const { return routes->plan(); }
  [[nodiscard]] bool has_avoidance() const { return settings.body_radius > 0; }
  // In version 1, a class of that name is the user's own.
  [[nodiscard]] bool is_door(const Class& kind) const { return version > 1 && kind.is_a("door"); }
  [[nodiscard]] bool is_declared(const Thing& thing) const {
    return thing.order == nullptr && thing.serial <= declared;
  }
  Thing& add(const std::string& name, const Class& kind);
  // So that it is found by its name and its classes.
  void list(Thing& thing);
  // Once it has its properties.
  void attach(Thing& part) const;
  void remove(Thing& thing);
  // Null if there is none.
  [[nodiscard]] Thing* whole_of(const Thing& part) const;
  [[nodiscard]] Thing* named(std::string_view name) const;
  [[nodiscard]] Thing* find(const Value& term) const;
  [[nodiscard]] Thing* find(View term) const;
  [[nodiscard]] const std::vector<Thing*>& instances(const std::string& class_name) const;

  // These throw Error if there is none.
  [[nodiscard]] Thing& thing(const Value& term) const;
  [[nodiscard]] Thing& thing(View term) const;
  [[nodiscard]] Actor& actor(const Value& term) const;
  [[nodiscard]] Actor& actor(View term) const;
  [[nodiscard]] Actor& actor_named(const std::string& name) const;
  // Of a thing, or of [X, Y].
  [[nodiscard]] Point position(const Value& term) const;
  [[nodiscard]] Point position(View term) const;

  [[nodiscard]] Point position(const Thing& thing) const;
  // Of its activity, not counting a chat.
  [[nodiscard]] double time_left(const Actor& actor) const;
};

}  // namespace conatus::world
