#include "stdlib/world/activities.h"

namespace conatus::world {

// A cancellation may not have been announced yet.
void Activities::require_free(Actor& actor) {
  if (actor.activity && actor.activity->done.is_cancelled()) abandon_activity(actor);
  if (actor.activity) throw Refusal{literal("busy", Atom{actor.activity->name})};
}

void Activities::begin(Actor& actor, Activity activity) {
  require_free(actor);
  activity.lasts = in_steps(activity.lasts);
  activity.ends =
      (actor.chat_partner != nullptr ? actor.chat_ends : scene_->now()) + activity.lasts;
  activity.done.on_cancel([this, &actor] {
    if (actor.activity && actor.activity->done.is_cancelled()) abandon_activity(actor);
  });
  record_walk(actor, activity, true);
  actor.activity = std::move(activity);
  if (actor.is_walking()) ++scene_->walkers;
  if (actor.chat_partner == nullptr) await_end(actor);
}

void Activities::record_walk(const Actor& actor, const Activity& activity, bool holds) {
  if (!activity.route.empty() && world_->is_traced())
    senses_->record(literal("walk", actor.term(), value_of(activity.route), activity.lasts), holds);
}

void Activities::await_end(Actor& actor) {
  if (!actor.activity) return;
  const std::uint64_t timer = ++actor.timer;
  if (actor.activity->is_walked_by_host) {
    Path route = scene_->routes.find(actor.body->position, actor.activity->route.back())
                     .value_or(actor.activity->route);
    route.erase(route.begin());
    return mover_(actor.name(), route);
  }
  after(scene_->time_left(actor), [this, &actor, timer] {
    if (actor.timer == timer) end_activity(actor);
  });
}

Activity Activities::take_activity(Actor& actor) {
  if (actor.is_walking()) --scene_->walkers;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): both callers have looked.
  return *std::exchange(actor.activity, std::nullopt);
}

void Activities::end_activity(Actor& actor) {
  if (!actor.activity) return;
  if (actor.activity->done.is_cancelled()) return abandon_activity(actor);
  const Activity activity = take_activity(actor);
  actor.time_spent[activity.name] += activity.lasts;
  if (!activity.route.empty()) {
    actor.body->position = activity.route.back();
    senses_->show_position(actor);
  }
  // The world may have changed meanwhile, so `finish` can still refuse.
  run(
      [&](const Attempt& attempt) {
        if (activity.finish) activity.finish();
        attempt.done.succeed();
      },
      {&actor, Atom{activity.name}, activity.done});
}

// It has no effect, except that a walker stays where it has got to.
void Activities::abandon_activity(Actor& actor) {
  if (actor.is_walking()) actor.body->position = scene_->position(*actor.body);
  if (!actor.activity) return;
  const Activity activity = take_activity(actor);
  ++actor.timer;
  activity.done.fail(Atom{"interrupted"});
  if (activity.is_walked_by_host) mover_(actor.name(), {});
  record_walk(actor, activity, false);
  if (!activity.route.empty()) senses_->show_position(actor);
}

void Activities::end_host_walk(Actor& actor, bool has_arrived) {
  if (!actor.activity || !actor.activity->is_walked_by_host) return;
  if (has_arrived) return end_activity(actor);
  actor.activity->done.fail(literal("no_route", value_of(actor.activity->route.back())));
  abandon_activity(actor);
}

}  // namespace conatus::world
