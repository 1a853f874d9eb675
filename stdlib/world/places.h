// The rules for coming, going and walking, and for places that hold one actor each.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include "stdlib/world/service.h"

namespace conatus::world {

class Places : public Rules {
 public:
  Places(const Rules& rules, Activities& activities, Service& service)
      : Rules(rules), activities_(&activities), service_(&service) {}

  void go(const Attempt& attempt);
  void enter(const Attempt& attempt);
  void enter_at(const Attempt& attempt);
  void reserve_place(const Attempt& attempt);
  void sit(const Attempt& attempt);
  void vacate(const Attempt& attempt);
  void leave(const Attempt& attempt);
  void embody(const std::string& agent, const Value& action, const Completion& done);
  void bring_in(Actor& actor, Point position);
  void take_out(Actor& actor);
  bool admit();

 private:
  void hold(Actor& actor, Thing& place);
  void free_place(Actor& actor);

  Activities* activities_;
  Service* service_;
  std::map<std::string, std::deque<Attempt>> entrants_;  // By what they ask for.
  std::map<std::string, std::set<std::string>> gone_;    // By class.
};

}  // namespace conatus::world
