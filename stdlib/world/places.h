// The rules for coming and going, and for places that hold one actor each.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include "stdlib/world/walking.h"

namespace conatus::world {

class Places : public Rules {
 public:
  struct Parts {
    Activities* activities;
    Orders* orders;
    Products* products;
    Resources* resources;
    Bodies* bodies;
    Walking* walking;
  };

  Places(const Rules& rules, const Parts& parts);

  // Just before it is out of the world.
  std::function<void(Actor&)> on_leaving;
  std::function<void(Actor&)> on_entering;

  void go(const Attempt& attempt, const Destination& place);
  void enter(const Attempt& attempt);
  void enter_at(const Attempt& attempt);
  void reserve_place(const Attempt& attempt);
  void sit(const Attempt& attempt);
  void vacate(const Attempt& attempt);
  void leave(const Attempt& attempt);
  void embody(const Attempt& attempt);
  // With avoidance it appears as near to there as it can, or on the seat that is there.
  void bring_in(Actor& actor, Point position, bool is_seat = false);
  void take_out(Actor& actor);
  bool admit();

  void archive(SceneArchive& state);

 private:
  [[nodiscard]] Thing& place_for(const Attempt& attempt) const;
  void on_seated(const Value& event);
  void drop_orders_of(const Actor& actor);
  void hold(Actor& actor, Thing& place);
  void free_place(Actor& actor);

  Parts parts_;
  std::map<std::string, std::deque<Attempt>> entrants_;  // By what they ask for.
  std::map<std::string, std::set<std::string>> gone_;    // By class.
};

}  // namespace conatus::world
