// What the rules of the world have in common.
//
// An action checks all of its preconditions before it changes anything.
#pragma once

#include <functional>

#include "conatus/semantic_layer.h"
#include "stdlib/world/events.h"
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
  Actor* actor = nullptr;  // Null only for the actions that need no body.
  Value action = 0;
  Completion done;
  std::string agent;  // For those.

  [[nodiscard]] const Value& operator[](std::size_t index) const { return action[index]; }
  void require_open_answer() const;
  // Succeeds, with `result` as the last argument.
  void answer(const Value& result) const;
  // Only one that has an actor ever waits.
  void archive(SceneArchive& state);
};

using Action = std::function<void(const Attempt&)>;

// A refusal or an exception fails the attempt.
void run(const Action& action, const Attempt& attempt);
// The same, unless the actor is outside. For `enter` it has to be.
void run_if_present(const Action& action, const Attempt& attempt);

// A variable in either fits anything.
[[nodiscard]] bool fits(const Value& pattern, const Value& term);

// The base of each group of rules.
class Rules {
 public:
  Rules(World& world, Scene& scene, Senses& senses, Events& events)
      : world_(&world), scene_(&scene), senses_(&senses), events_(&events) {}

 protected:
  // Adds it to the trace, or takes it out.
  void introduce(const Thing& thing, bool holds = true);
  void after(double seconds, Value event);
  [[nodiscard]] double in_steps(double seconds) const;
  [[nodiscard]] Thing& object(const Value& term) const;
  [[nodiscard]] Actor& present_actor(const Value& term) const;
  void require_reach(const Actor& actor, const Thing& thing) const;

  World* world_;
  Scene* scene_;
  Senses* senses_;
  Events* events_;
};

}  // namespace conatus::world
