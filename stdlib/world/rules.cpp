#include "stdlib/world/rules.h"

#include <algorithm>

#include "stdlib/world/description.h"
#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

bool fits(const Value& pattern, const Value& term, std::map<std::string, Value>& bindings) {
  if (term.kind() == Value::Kind::variable) return true;
  if (pattern.kind() == Value::Kind::variable)
    return pattern.text() == "_" || bindings.emplace(pattern.text(), term).first->second == term;
  if (pattern.kind() != Value::Kind::literal || pattern.size() == 0) return pattern == term;
  return term.is(pattern.text(), pattern.size()) && !pattern.is_negated() &&
         pattern.annotations().empty() && pattern.space() == term.space() &&
         std::ranges::equal(
             pattern.items(), term.items(),
             [&](const Value& one, const Value& other) { return fits(one, other, bindings); });
}

}  // namespace

bool fits(const Value& pattern, const Value& term) {
  std::map<std::string, Value> bindings;
  return fits(pattern, term, bindings);
}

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
    action(attempt);
  } catch (const Refusal& refusal) {
    fail_action(attempt.done, refusal.reason);
  } catch (const std::exception& error) {
    attempt.done.fail(error.what());
  }
}

void run_if_present(const Action& action, const Attempt& attempt) {
  const bool is_present = attempt.actor->is_present;
  if (is_present != (attempt.action.text() == "enter")) return run(action, attempt);
  fail_action(attempt.done, literal(is_present ? "present" : "absent", attempt.actor->term()));
}

void Rules::introduce(const Thing& thing, bool holds) {
  if (!world_->is_traced()) return;
  for (const Value& fact : describe(*scene_, thing)) senses_->record(fact, holds);
}

void Rules::after(double seconds, Value event) {
  // The clock counts whole nanoseconds and rounds down, which would part things due together.
  world_->wake_after((std::round(seconds * 1e9) / 1e6) + 1e-7, std::move(event));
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
  require(is_in_reach(*scene_, actor, thing), "too_far", thing.term);
}

void Attempt::archive(SceneArchive& state) { state(actor, action, done); }

}  // namespace conatus::world
