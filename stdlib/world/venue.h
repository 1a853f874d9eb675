// A world with its rules. It hands each of the environment's calls to the rules that it concerns.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "stdlib/world/places.h"

namespace conatus::world {

class Venue {
 public:
  Venue(World& world, const std::string& file);

  // Throws Error if the caller's environment is not a semantic layer.
  [[nodiscard]] static const Scene& scene_of(const Context& caller);
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Activities& activities() { return activities_; }
  void add_action(const std::string& name, std::size_t arity, Action action);
  void act(const std::string& agent, const Value& action, const Completion& done);
  void joined(const std::string& agent);
  void left(const std::string& agent);
  void settled();

 private:
  struct ActionType {
    Action run;
    bool waits_for_chat = true;
  };

  void declare_actions();
  void show_start();
  void settle(const Attempt& attempt) { settlers_.push_back(attempt); }
  bool wake_settlers();

  World* world_;
  Scene scene_;
  Senses senses_;
  Rules rules_{*world_, scene_, senses_};
  Activities activities_{rules_};
  Service service_{rules_, activities_};
  Places places_{rules_, activities_, service_};
  std::map<std::pair<std::string, std::size_t>, ActionType> actions_;
  std::vector<Attempt> settlers_;  // They wait for an instant to settle.
};

}  // namespace conatus::world
