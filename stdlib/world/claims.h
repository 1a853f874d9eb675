// The actors that wait for work, each with a pattern of what it will take.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <vector>

#include "stdlib/world/rules.h"

namespace conatus::world {

class Claims : public Rules {
 public:
  using Listener = std::function<void(Actor&)>;

  explicit Claims(const Rules& rules);

  // It is told when an actor's first claim comes, and when its last goes.
  void set_listener(Listener listener) { listener_ = std::move(listener); }

  void add(const Attempt& attempt);
  [[nodiscard]] bool has_any(const Actor& actor) const {
    return by_actor_.contains(actor.body->number);
  }
  [[nodiscard]] bool would_take(const Actor& actor, const Value& work) const;
  // Ends one claim that fits, and gives whether there was one.
  bool grant(Actor& actor, const Value& work);
  void refuse(Actor& actor, const Value& reason);
  // In the order of the file. Null after the last.
  [[nodiscard]] Actor* next_after(const Actor* actor) const;

  void archive(SceneArchive& state);

 private:
  void on_cancelled(const Value& event);
  void remove_if(Actor& actor, const std::function<bool(const Attempt&)>& is_over);

  std::map<std::size_t, std::vector<Attempt>> by_actor_;
  Listener listener_;
};

}  // namespace conatus::world
