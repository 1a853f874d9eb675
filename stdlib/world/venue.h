// The rules of the world: what each action needs, and what it changes.
//
// An action checks all of its preconditions before it changes anything. The file named above each
// group of members implements it.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "conatus/semantic_layer.h"
#include "stdlib/world/scene.h"
#include "stdlib/world/senses.h"

namespace conatus::world {

// An unmet precondition. Agents get the reason as env_failure_reason(Reason).
struct Refusal {
  Value reason;
};

// The reason is `name`, with the terms as its arguments.
template <typename... Terms>
void require(bool is_met, const char* name, const Terms&... terms) {
  if (!is_met)
    throw Refusal{literal(name, terms...)};  // NOLINT(misc-throw-by-value-catch-by-reference)
}

// An action that an actor is attempting.
struct Attempt {
  Actor* actor;
  Value action;
  Completion done;

  [[nodiscard]] const Value& operator[](std::size_t index) const { return action[index]; }
  void require_open_answer() const;
  // Succeeds, with `result` as the last argument.
  void answer(const Value& result) const;
};

class Venue {
 public:
  using Action = std::function<void(const Attempt&)>;

  // venue.cpp: what the environment's calls come to.
  Venue(World& world, const std::string& file);
  // Throws Error if the caller's environment is not a semantic layer.
  [[nodiscard]] static const Scene& scene_of(const Context& caller);
  [[nodiscard]] const Scene& scene() const { return scene_; }
  void add_action(const std::string& name, std::size_t arity, Action action);
  void act(const std::string& agent, const Value& action, const Completion& done);
  void joined(const std::string& agent);
  void left(const std::string& agent);
  void settled();

  // bodies.cpp: walking, and all else that takes an actor's time.
  void begin(Actor& actor, Activity activity);
  void set_mover(SemanticLayer::Mover mover) { mover_ = std::move(mover); }
  void end_host_walk(Actor& actor, bool has_arrived);

 private:
  struct ActionType {
    Action run;
    bool waits_for_chat = true;
  };

  struct Meeting {
    Attempt attempt;
    Actor* other;
    double expires;
  };

  // venue.cpp
  void declare_actions();
  void show_start();
  // Adds it to the trace.
  void introduce(const Thing& thing);
  static void run(const Action& action, const Attempt& attempt);
  void after(double seconds, std::function<void()> work);
  [[nodiscard]] double in_steps(double seconds) const;
  [[nodiscard]] Thing& object(const Value& term) const;
  [[nodiscard]] Actor& present_actor(const Value& term) const;
  void require_reach(const Actor& actor, const Thing& thing) const;
  void settle(const Attempt& attempt) { settlers_.push_back(attempt); }
  bool wake_settlers();

  // bodies.cpp
  void go(const Attempt& attempt);
  void require_free(Actor& actor);
  void record_walk(const Actor& actor, const Activity& activity, bool holds);
  void await_end(Actor& actor);
  void end_activity(Actor& actor);
  void abandon_activity(Actor& actor);

  // talk.cpp
  void speak(const Attempt& attempt);
  void meet(const Attempt& attempt);
  void chat(const Attempt& attempt);
  [[nodiscard]] bool can_chat(const Actor& one, const Actor& other) const;
  void begin_chat(Actor& talker, Actor& partner, double seconds);
  void end_chat(Actor& actor);
  bool begin_meetings();

  // places.cpp: coming and going.
  void enter(const Attempt& attempt);
  void enter_at(const Attempt& attempt);
  void reserve_place(const Attempt& attempt);
  void sit(const Attempt& attempt);
  void vacate(const Attempt& attempt);
  void leave(const Attempt& attempt);
  void embody(const std::string& agent, const Value& action, const Completion& done);
  void bring_in(Actor& actor, Point position);
  void take_out(Actor& actor);
  void hold(Actor& actor, Thing& place);
  void free_place(Actor& actor);
  bool admit();

  // resources.cpp
  void queue(const Attempt& attempt);
  void occupy(const Attempt& attempt);
  void reserve_slot(const Attempt& attempt);
  void load(const Attempt& attempt);
  void release(const Attempt& attempt);
  [[nodiscard]] Resource& resource_named(const Value& term) const;
  void fill_slot(const Attempt& attempt);
  void empty_slot(Order& order);
  void finish_product(std::size_t order_number);
  void record_making(const Order& order, bool holds);
  void release_if_done(Resource& resource);
  void quit_resource(Actor& actor);
  void show(const Resource& resource);
  bool call_queues();

  // orders.cpp
  void place_order(const Attempt& attempt);
  void claim(const Attempt& attempt);
  void attend(const Attempt& attempt);
  [[nodiscard]] Order& order_named(const Value& term) const;
  void set_stage(Order& order, Order::Stage stage);
  void set_owner(Order& order, Actor* owner);
  void serve(Order& order);
  void forget(Order& order);
  void drop_orders_of(Actor& actor);
  bool grant_claims();

  // products.cpp: things in hands and containers.
  void pick(const Attempt& attempt);
  void put(const Attempt& attempt);
  void give(const Attempt& attempt);
  void consume(const Attempt& attempt);
  [[nodiscard]] Thing& held(const Attempt& attempt) const;
  // Null takes it out of the world.
  void move(Thing& item, Thing* container);

  World* world_;
  Scene scene_;
  Senses senses_;
  SemanticLayer::Mover mover_;
  std::map<std::pair<std::string, std::size_t>, ActionType> actions_;

  // These wait for an instant to settle.
  std::vector<Meeting> meetings_;
  std::vector<Attempt> settlers_;
  std::map<std::string, std::deque<Attempt>> entrants_;  // By what they ask for.
  std::multimap<std::size_t, Attempt> claimants_;        // By the actor's place in the file.

  std::set<std::size_t> unclaimed_;
  std::size_t last_order_ = 0;
  std::map<std::string, std::set<std::string>> gone_;  // By class.
  bool is_ticking_ = false;
};

}  // namespace conatus::world
