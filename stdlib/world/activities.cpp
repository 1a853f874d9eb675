#include "stdlib/world/activities.h"

#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"

namespace conatus::world {

Activities::Activities(const Rules& rules) : Rules(rules) {
  events_->declare("activity_cancelled", this, &Activities::on_cancelled);
  events_->declare("time_up", this, &Activities::on_time_up);
  events_->declare("room_check", this, &Activities::on_room_check);
  events_->declare("meeting_tick", this, &Activities::on_meeting_tick);
  events_->declare("chat_ends", this, &Activities::on_chat_end);
}

void Activities::abandon_if_cancelled(Actor& actor) {
  if (actor.activity && actor.activity->done.is_cancelled()) abandon_activity(actor);
}

// activity_cancelled(Actor)
void Activities::on_cancelled(const Value& event) { abandon_if_cancelled(scene_->actor(event[0])); }

// A cancellation may not have been announced yet.
void Activities::require_free(Actor& actor) {
  abandon_if_cancelled(actor);
  if (actor.activity) throw Refusal{literal("busy", Atom{actor.activity->name})};
}

void Activities::begin(Actor& actor, Activity activity) {
  require_free(actor);
  world_->wake_on_cancel(activity.done, literal("activity_cancelled", actor.term()));
  activity.lasts = in_steps(activity.lasts);
  start(actor, std::move(activity));
}

void Activities::start(Actor& actor, Activity activity) {
  activity.begins = scene_->now();
  activity.ends =
      (actor.chat_partner != nullptr ? actor.chat_ends : scene_->now()) + activity.lasts;
  record(actor, activity, true);
  actor.activity = std::make_unique<Activity>(std::move(activity));
  if (actor.is_walking()) ++scene_->walkers;
  if (actor.chat_partner == nullptr) await_end(actor);
}

void Activities::go_on_as(Actor& actor, Activity next) {
  const Activity done = take_activity(actor);
  record(actor, done, false);
  actor.time_spent[done.name] += scene_->now() - done.begins;
  next.lasts = in_steps(next.lasts);
  start(actor, std::move(next));
}

// work(Activity, Seconds)
void Activities::work(const Attempt& attempt) {
  require(attempt[0].kind() == Value::Kind::literal && attempt[0].size() == 0, "not_an_activity",
          attempt[0]);
  require(attempt[1].kind() == Value::Kind::number && attempt[1].number() >= 0 &&
              attempt[1].number() <= longest_time,
          "not_a_time", attempt[1]);
  begin(*attempt.actor, {.name = attempt[0].text(),
                         .done = attempt.done,
                         .lasts = attempt[1].number(),
                         .is_work = true});
}

void Activities::record(const Actor& actor, const Activity& activity, bool holds) {
  if (!world_->is_traced()) return;
  if (activity.is_work) {
    const Value seconds = std::isinf(activity.lasts) ? Value(Atom{"open"}) : activity.lasts;
    senses_->record(literal("working", actor.term(), Atom{activity.name}, seconds), holds);
  } else if (!activity.route.empty() &&
             (activity.steering == nullptr || !activity.steering->has_legs())) {
    senses_->record(literal("walk", actor.term(), value_of(activity.route), activity.lasts), holds);
  }
}

void Activities::await_end(Actor& actor) {
  constexpr double seconds_between_looks = 0.25;
  if (!actor.activity) return;
  const std::uint64_t timer = ++actor.timer;
  if (actor.activity->steering != nullptr) return actor.activity->steering->start(actor);
  const double left = scene_->time_left(actor);
  if (std::isinf(left)) return;
  // A walker is seen in each room on its way.
  const bool looks = actor.is_walking() && !scene_->rooms.empty() && left > seconds_between_looks;
  after(looks ? seconds_between_looks : left,
        literal(looks ? "room_check" : "time_up", actor.term(), timer));
}

// time_up(Actor, Timer)
void Activities::on_time_up(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  if (event[1] == actor.timer) end_activity(actor);
}

// room_check(Actor, Timer)
void Activities::on_room_check(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  if (event[1] != actor.timer) return;
  senses_->show_room(actor);
  await_end(actor);
}

Activity Activities::take_activity(Actor& actor) {
  if (actor.is_walking()) --scene_->walkers;
  ++actor.timer;
  return std::move(*std::exchange(actor.activity, nullptr));
}

void Activities::end_activity(Actor& actor) {
  if (!actor.activity) return;
  if (actor.activity->done.is_cancelled()) return abandon_activity(actor);
  const Activity activity = take_activity(actor);
  actor.time_spent[activity.name] += activity.lasts;
  if (activity.is_work) record(actor, activity, false);
  if (!activity.route.empty()) {
    actor.body->position = activity.route.back();
    senses_->show_position(actor);
  }
  // The world may have changed meanwhile, so its effect can still be refused.
  run_if_present(
      [&](const Attempt& attempt) {
        if (activity.on_end) events_->raise(*activity.on_end);
        if (activity.on_end_for_host) activity.on_end_for_host();
        attempt.done.succeed();
      },
      {&actor, Atom{"finish"}, activity.done});
}

// It has no effect, except that a walker stays where it has got to.
void Activities::abandon_activity(Actor& actor) {
  if (!actor.activity) return;
  if (Steering* steering = actor.activity->steering) steering->stop(actor);
  if (actor.is_walking()) actor.body->position = scene_->position(*actor.body);
  const Activity activity = take_activity(actor);
  fail_action(activity.done, Atom{"interrupted"});
  record(actor, activity, false);
  if (!activity.route.empty()) senses_->show_position(actor);
  if (activity.on_abandon) events_->raise(*activity.on_abandon);
}

void Activities::end_walk(Actor& actor, const std::optional<Value>& failure) {
  if (!actor.activity) return;
  if (!failure) return end_activity(actor);
  fail_action(actor.activity->done, *failure);
  abandon_activity(actor);
}

void Activities::change_route(Actor& actor, Path route) {
  const double left = scene_->time_left(actor);
  Activity walk = take_activity(actor);
  record(actor, walk, false);
  actor.time_spent[walk.name] += walk.lasts - left;
  actor.body->position = route.front();
  walk.lasts = in_steps(length(route) / actor.body->amount("speed"));
  walk.route = std::move(route);
  start(actor, std::move(walk));
}

void Activities::archive(SceneArchive& state) {
  state.each(meetings_, [&](Meeting& each) { state(each.attempt, each.other, each.expires); });
  state.each_entry(chats_, [&](Chat& each) {
    state(each.talker, each.partner, each.seconds, each.ends, each.done);
  });
  state(last_chat_, is_ticking_);
}

void Activities::record_present() {
  for (const Actor& actor : scene_->actors) {
    const Point here = scene_->position(*actor.body);
    if (actor.activity) {
      Activity rest = *actor.activity;
      rest.lasts = scene_->time_left(actor);
      if (actor.is_walking())
        rest.route = last_metres(
            rest.route, length(rest.route) -
                            ((actor.activity->lasts - rest.lasts) * actor.body->amount("speed")));
      record(actor, rest, true);
    }
    // Between two legs, a walker is no longer where `at` says.
    const Steering* steering = actor.activity ? actor.activity->steering : nullptr;
    if (actor.leg || (steering != nullptr && steering->has_legs())) {
      const Leg leg = actor.leg.value_or(Leg{here});
      senses_->record(literal("walk", actor.term(), value_of(Path{here, leg.to}),
                              std::max(0.0, leg.ends - scene_->now())));
    }
    if (actor.chat_partner != nullptr)
      senses_->record(literal("chat", actor.term(), actor.chat_partner->term()));
  }
}

}  // namespace conatus::world
