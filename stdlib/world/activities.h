// The rules for what takes an actor's time, and for the chats that put it off.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "stdlib/world/rules.h"

namespace conatus::world {

class Activities : public Rules {
 public:
  explicit Activities(const Rules& rules);

  // activities.cpp
  void require_free(Actor& actor);
  void begin(Actor& actor, Activity activity);
  void abandon_activity(Actor& actor);
  // What the actor has done so far counts, and its action goes on as `next`.
  void go_on_as(Actor& actor, Activity next);
  // Sets its activity going again.
  void await_end(Actor& actor);
  void work(const Attempt& attempt);
  // For a steered walk, with the reason if it has failed.
  void end_walk(Actor& actor, const std::optional<Value>& failure = std::nullopt);
  // For one that is not steered, from where the walker is now.
  void change_route(Actor& actor, Path route);

  // talk.cpp
  void speak(const Attempt& attempt);
  void meet(const Attempt& attempt);
  void chat(const Attempt& attempt);
  // Raises free_to_act(Actor) if actions have waited for it.
  void end_chat(Actor& actor);
  bool begin_meetings();

  void archive(SceneArchive& state);
  void record_present();

 private:
  struct Meeting {
    Attempt attempt;
    Actor* other = nullptr;
    double expires = 0;
  };

  struct Chat {
    Actor* talker = nullptr;
    Actor* partner = nullptr;
    double seconds = 0;
    double ends = 0;
    Completion done;
  };

  void on_cancelled(const Value& event);
  void on_time_up(const Value& event);
  void on_room_check(const Value& event);
  void on_meeting_tick(const Value& /*event*/) { is_ticking_ = false; }
  void on_chat_end(const Value& event);

  void abandon_if_cancelled(Actor& actor);
  void record(const Actor& actor, const Activity& activity, bool holds);
  void start(Actor& actor, Activity activity);
  void end_activity(Actor& actor);
  [[nodiscard]] Activity take_activity(Actor& actor);
  [[nodiscard]] bool can_chat(const Actor& one, const Actor& other) const;
  void begin_chat(Actor& talker, Actor& partner, double seconds);

  std::vector<Meeting> meetings_;  // They wait for an instant to settle.
  std::map<std::uint64_t, Chat> chats_;
  std::uint64_t last_chat_ = 0;
  bool is_ticking_ = false;
};

}  // namespace conatus::world
