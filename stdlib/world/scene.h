// All that is in the world, as plain data. Only a Venue changes it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conatus/memory_charge.h"
#include "conatus/view.h"
#include "stdlib/world/network.h"
#include "stdlib/world/routes.h"
#include "stdlib/world/taxonomy.h"

namespace conatus::world {

struct Actor;
struct Order;
struct Resource;

// An object of the world file, or the product of an order. An actor holds what is in its hands,
// and a resource what is on its shelf.
struct Thing {
  std::string name;
  Value term = 0;
  const Class* kind = nullptr;
  std::size_t number = 0;  // In the order of the file.
  Point position;          // For an actor, where it last stood still.
  Properties own;

  Thing* container = nullptr;
  std::vector<Thing*> contents;
  Actor* holder = nullptr;  // Of a place.

  // At most one of these.
  Actor* actor = nullptr;
  Resource* resource = nullptr;
  Order* order = nullptr;

  [[nodiscard]] const Value* property(std::string_view key) const;
  // A number that its root class gives it.
  [[nodiscard]] double amount(std::string_view key) const { return property(key)->number(); }
  // How many things fit in it.
  [[nodiscard]] std::size_t capacity() const;
};

// What takes an actor's time. It does one at once.
struct Activity {
  std::string name;
  Completion done;
  double lasts = 0;
  double ends = 0;  // A chat puts it off.
  std::function<void()> finish;
  Path route;  // If it is a walk.
  bool is_walked_by_host = false;
};

struct Actor {
  Thing* body = nullptr;
  bool is_present = false;
  std::optional<Activity> activity;
  std::uint64_t timer = 0;  // Only the latest counts.

  Actor* chat_partner = nullptr;
  double chat_ends = 0;
  std::vector<std::function<void()>> held;  // Actions that wait for the chat to end.

  Thing* place = nullptr;
  bool is_seated = false;
  Resource* resource = nullptr;  // That it uses, or queues for.
  double resource_since = 0;
  std::map<std::string, double> time_spent;  // By activity.

  [[nodiscard]] const std::string& name() const { return body->name; }
  [[nodiscard]] const Value& term() const { return body->term; }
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
  std::deque<Queuer> queue;
  std::vector<Order*> slots;  // Reserved or running.
  std::optional<Completion> releasing;

  [[nodiscard]] std::size_t free_slots() const {
    return static_cast<std::size_t>(thing->amount("slots")) - slots.size();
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
};

// Times are in seconds.
struct Scene {
  MemoryCharge memory{"the world"};  // For what its file describes.
  Settings settings;
  Taxonomy taxonomy;
  Network network;
  Routes routes;
  std::deque<Thing> things;
  std::deque<Actor> actors;
  std::deque<Resource> resources;
  std::map<std::size_t, Order> orders;  // Until their products are used up.
  std::vector<double> hand_overs;
  absl::flat_hash_map<std::string, Thing*> by_name;
  std::map<std::string, std::vector<Thing*>> by_class;  // Its subclasses' too.
  std::size_t walkers = 0;                              // How many actors are walking.
  const World* clock = nullptr;

  [[nodiscard]] double now() const { return clock->now() / 1000; }
  Thing& add(const std::string& name, const Class& kind);
  void remove(const Thing& thing);
  // Null if there is none.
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
  // Infinite if there is no way.
  [[nodiscard]] double walk_time(const Thing& walker, Point from, Point to) const;
  [[nodiscard]] bool is_noisy(const Actor& actor) const;
};

}  // namespace conatus::world
