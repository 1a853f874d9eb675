// Utterances, meetings and chats.
#include <algorithm>

#include "stdlib/world/activities.h"
#include "stdlib/world/reasons.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

bool can_stop(const Actor& actor) {
  return actor.chat_partner == nullptr && !(actor.activity && actor.activity->is_shared);
}

}  // namespace

// tell(Hearer, Words) or shout(Hearer, Words).
void Activities::speak(const Attempt& attempt) {
  const Actor& hearer = present_actor(attempt[0]);
  require(scene_->plan().is_in_sight(scene_->position(*attempt.actor->body),
                                     scene_->position(*hearer.body)),
          "unheard", hearer.term());
  const Value& speaker = attempt.actor->term();
  const Value manner = Atom{attempt.action.text()};
  senses_->hide_from(hearer.name(), "heard");
  senses_->show_to(hearer.name(), "heard", literal("heard", speaker, manner, attempt[1]));
  if (world_->is_traced()) {
    world_->trace(literal("utterance", literal("speaker", speaker),
                          literal("hearer", hearer.term()), literal("manner", manner),
                          literal("words", attempt[1])));
  }
  attempt.done.succeed();
}

// meet(Other, Seconds) waits for the chance of a chat.
void Activities::meet(const Attempt& attempt) {
  Actor& other = present_actor(attempt[0]);
  require(&other != attempt.actor, "oneself");
  meetings_.push_back({attempt, &other, scene_->now() + attempt[1].number()});
}

bool Activities::can_chat(const Actor& one, const Actor& other) const {
  return can_stop(one) && can_stop(other) &&
         is_close(*scene_, scene_->position(*one.body), scene_->position(*other.body),
                  scene_->settings.talking_distance);
}

// Walkers pass each other between events, so the clock ticks while any meeting is pending.
bool Activities::begin_meetings() {
  constexpr double usual_tick = 0.25;
  std::vector<const Actor*> engaged;
  std::erase_if(meetings_, [&](const Meeting& each) {
    const Actor& one = *each.attempt.actor;
    if (each.attempt.done.is_cancelled()) return true;
    if (!one.is_present || !each.other->is_present || !(scene_->now() <= each.expires + slack)) {
      fail_action(each.attempt.done, Atom{"missed"});
      return true;
    }
    if (std::ranges::count(engaged, &one) + std::ranges::count(engaged, each.other) > 0 ||
        !can_chat(one, *each.other))
      return false;
    engaged.insert(engaged.end(), {&one, each.other});
    each.attempt.done.succeed();
    return true;
  });
  if (!meetings_.empty() && !std::exchange(is_ticking_, true))
    after(scene_->settings.step > 0 ? scene_->settings.step : usual_tick, Atom{"meeting_tick"});
  return !engaged.empty();
}

// Once begun, a chat runs its time even if the intention is dropped, since the partner is in it
// too.
void Activities::chat(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  Actor& other = present_actor(attempt[0]);
  require(&other != &actor, "oneself");
  for (const Actor* each : {&actor, &other}) {
    const bool is_working = each->chat_partner == nullptr && each->activity;
    require(can_stop(*each), "busy", Atom{is_working ? each->activity->name : "chat"});
  }
  require(can_chat(actor, other), "too_far", other.term());
  const double seconds = in_steps(actor.body->amount("chat_time"));
  begin_chat(actor, other, seconds);
  begin_chat(other, actor, seconds);
  chats_.emplace(++last_chat_, Chat{&actor, &other, seconds, actor.chat_ends, attempt.done});
  after(seconds, literal("chat_ends", last_chat_));
}

// chat_ends(Number)
void Activities::on_chat_end(const Value& event) {
  const auto entry = chats_.extract(static_cast<std::uint64_t>(event[0].number()));
  const Chat& ended = entry.mapped();
  for (Actor* each : {ended.talker, ended.partner}) {
    if (each->chat_partner == nullptr || each->chat_ends != ended.ends) continue;
    each->time_spent["chat"] += ended.seconds;
    end_chat(*each);
  }
  ended.done.succeed();
}

void Activities::begin_chat(Actor& talker, Actor& partner, double seconds) {
  talker.chat_partner = &partner;
  talker.chat_ends = scene_->now() + seconds;
  ++talker.timer;
  senses_->show_to(talker.name(), "chatting", literal("chatting", partner.term()));
  senses_->record(literal("chat", talker.term(), partner.term()));
  if (!talker.activity) return;
  talker.activity->ends += seconds;
  if (Steering* steering = talker.activity->steering) steering->stop(talker);
}

void Activities::end_chat(Actor& actor) {
  if (actor.chat_partner == nullptr) return;
  senses_->record(literal("chat", actor.term(), std::exchange(actor.chat_partner, nullptr)->term()),
                  false);
  senses_->hide_from(actor.name(), "chatting");
  await_end(actor);
  if (!actor.held.empty()) events_->raise(literal("free_to_act", actor.term()));
}

}  // namespace conatus::world
