// The rules for what takes an actor's time, and for the chats that put it off.
#pragma once

#include <vector>

#include "stdlib/world/rules.h"

namespace conatus::world {

class Activities : public Rules {
 public:
  explicit Activities(const Rules& rules) : Rules(rules) {}

  // activities.cpp
  void require_free(Actor& actor);
  void begin(Actor& actor, Activity activity);
  void abandon_activity(Actor& actor);
  void set_mover(SemanticLayer::Mover mover) { mover_ = std::move(mover); }
  [[nodiscard]] bool has_mover() const { return static_cast<bool>(mover_); }
  void end_host_walk(Actor& actor, bool has_arrived);

  // talk.cpp
  void speak(const Attempt& attempt);
  void meet(const Attempt& attempt);
  void chat(const Attempt& attempt);
  void end_chat(Actor& actor);
  bool begin_meetings();

 private:
  struct Meeting {
    Attempt attempt;
    Actor* other;
    double expires;
  };

  void record_walk(const Actor& actor, const Activity& activity, bool holds);
  void await_end(Actor& actor);
  void end_activity(Actor& actor);
  [[nodiscard]] Activity take_activity(Actor& actor);
  [[nodiscard]] bool can_chat(const Actor& one, const Actor& other) const;
  void begin_chat(Actor& talker, Actor& partner, double seconds);

  SemanticLayer::Mover mover_;
  std::vector<Meeting> meetings_;  // They wait for an instant to settle.
  bool is_ticking_ = false;
};

}  // namespace conatus::world
