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
  Places(const Rules& rules, Activities& activities, Service& service, Bodies& bodies,
         Walking& walking)
      : Rules(rules),
        activities_(&activities),
        service_(&service),
        bodies_(&bodies),
        walking_(&walking) {}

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

 private:
  [[nodiscard]] Thing& place_for(const Attempt& attempt) const;
  void hold(Actor& actor, Thing& place);
  void free_place(Actor& actor);

  Activities* activities_;
  Service* service_;
  Bodies* bodies_;
  Walking* walking_;
  std::map<std::string, std::deque<Attempt>> entrants_;  // By what they ask for.
  std::map<std::string, std::set<std::string>> gone_;    // By class.
};

}  // namespace conatus::world
