#include "stdlib/world/rules.h"

#include <algorithm>

#include "stdlib/world/description.h"

namespace conatus::world {

// An answer that did not unify would fail the action after it had changed the world.
void Attempt::require_open_answer() const {
  const Value& last = action.items().back();
  require(last.kind() == Value::Kind::variable, "not_a_variable", last);
}

void Attempt::answer(const Value& result) const {
  std::vector<Value> arguments = action.items();
  arguments.back() = result;
  done.succeed(Value::structure(action.text(), std::move(arguments))
                   .qualified(action.space())
                   .annotated(action.annotations()));
}

void run(const Action& action, const Attempt& attempt) {
  try {
    const bool is_present = attempt.actor->is_present;
    require(is_present != (attempt.action.text() == "enter"), is_present ? "present" : "absent",
            attempt.actor->term());
    action(attempt);
  } catch (const Refusal& refusal) {
    attempt.done.fail(refusal.reason);
  } catch (const std::exception& error) {
    attempt.done.fail(error.what());
  }
}

void Rules::introduce(const Thing& thing) {
  if (!world_->is_traced()) return;
  for (const Value& fact : describe(*scene_, thing)) senses_->record(fact);
}

void Rules::after(double seconds, std::function<void()> work) {
  // The clock counts whole nanoseconds and rounds down, which would part things due together.
  world_->after((std::round(seconds * 1e9) / 1e6) + 1e-7, std::move(work));
}

double Rules::in_steps(double seconds) const {
  const double step = scene_->settings.step;
  return step > 0 ? std::max(0.0, std::ceil((seconds / step) - slack)) * step : seconds;
}

Thing& Rules::object(const Value& term) const {
  Thing* found = scene_->find(term);
  require(found != nullptr, term.is("order", 3) ? "stale" : "unknown_object", term);
  return *found;
}

Actor& Rules::present_actor(const Value& term) const {
  Actor* found = object(term).actor;
  require(found != nullptr, "not_an_actor", term);
  require(found->is_present, "absent", term);
  return *found;
}

void Rules::require_reach(const Actor& actor, const Thing& thing) const {
  require(is_within(scene_->position(*actor.body), scene_->position(thing), scene_->settings.reach),
          "too_far", thing.term);
}

}  // namespace conatus::world
