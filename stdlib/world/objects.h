// The rules for adding, moving, changing and removing objects, by agents and by hosts.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "stdlib/data/toml.h"
#include "stdlib/world/walking.h"

namespace conatus::world {

// An action that a world file defines.
struct DataAction {
  std::string name;
  data::Field place;  // In the file.
  const Class* on = nullptr;
  Properties requirements;
  Properties effects;
  std::string skill;  // Empty if anybody can do it.
  double seconds = 0;
};

class Objects : public Rules {
 public:
  struct Parts {
    Activities* activities;
    Products* products;
    Resources* resources;
    Bodies* bodies;
    Walking* walking;
  };

  Objects(const Rules& rules, const Parts& parts, const std::deque<DataAction>& actions);

  // Before a thing is moved or removed, with whether it is removed.
  std::function<void(Thing&, bool)> on_disturbing;
  // After a thing has come, moved, changed or gone.
  std::function<void(Thing&)> on_change;

  // For one that the file declares.
  void show(Thing& thing);
  // With no name, it gets its class's and a number. `where` is a point or, for a product, a
  // container.
  Thing& add(std::string name, const Class& kind, const Value& where, Properties own = {});
  void move(Thing& thing, const Value& where);
  void remove(Thing& thing);
  void set(Thing& thing, const std::string& key, const Value& value);

  // The same as actions.
  void add(const Attempt& attempt);
  void move(const Attempt& attempt);
  void remove(const Attempt& attempt);
  void set(const Attempt& attempt);
  void perform(const DataAction& action, const Attempt& attempt);

  void archive(SceneArchive& state);

 private:
  [[nodiscard]] Thing& target_of(const DataAction& action, const Actor& actor,
                                 const Value& term) const;
  void on_performed(const Value& event);
  [[nodiscard]] Thing* container_at(const Class& kind, const Value& where) const;
  void require_movable(const Thing& thing) const;
  // Throws, and changes nothing, if there is no room there.
  void place(Thing& thing, Point position);
  void show_place(const Thing& thing);
  void show_property(const Thing& thing, const std::string& key);
  void fit_door(Thing& door);

  Parts parts_;
  const std::deque<DataAction>* actions_;
  std::map<std::string, std::size_t> last_numbers_;
};

}  // namespace conatus::world
