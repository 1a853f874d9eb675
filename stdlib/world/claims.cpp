#include "stdlib/world/claims.h"

#include <algorithm>

#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"

namespace conatus::world {

Claims::Claims(const Rules& rules) : Rules(rules) {
  events_->declare("claim_cancelled", this, &Claims::on_cancelled);
}

// claim(Pattern)
void Claims::add(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  if (!attempt[0].is("order", 3) && !attempt[0].is("step", 2)) attempt.require_open_answer();
  std::vector<Attempt>& own = by_actor_[actor.body->number];
  own.push_back(attempt);
  world_->wake_on_cancel(attempt.done, literal("claim_cancelled", actor.term()));
  if (own.size() == 1 && listener_) listener_(actor);
}

// claim_cancelled(Actor)
void Claims::on_cancelled(const Value& event) {
  remove_if(scene_->actor(event[0]), [](const Attempt& each) { return each.done.is_cancelled(); });
}

bool Claims::would_take(const Actor& actor, const Value& work) const {
  const auto own = by_actor_.find(actor.body->number);
  return own != by_actor_.end() &&
         std::ranges::any_of(own->second, [&](const Attempt& each) { return fits(each[0], work); });
}

bool Claims::grant(Actor& actor, const Value& work) {
  bool has_granted = false;
  remove_if(actor, [&](const Attempt& each) {
    if (each.done.is_cancelled()) return true;
    if (has_granted || !fits(each[0], work)) return false;
    each.answer(work);
    return has_granted = true;
  });
  return has_granted;
}

void Claims::refuse(Actor& actor, const Value& reason) {
  remove_if(actor, [&](const Attempt& each) {
    fail_action(each.done, reason);
    return true;
  });
}

Actor* Claims::next_after(const Actor* actor) const {
  const auto next =
      actor != nullptr ? by_actor_.upper_bound(actor->body->number) : by_actor_.begin();
  return next != by_actor_.end() ? next->second.front().actor : nullptr;
}

void Claims::remove_if(Actor& actor, const std::function<bool(const Attempt&)>& is_over) {
  const auto own = by_actor_.find(actor.body->number);
  if (own == by_actor_.end()) return;
  std::erase_if(own->second, is_over);
  if (!own->second.empty()) return;
  by_actor_.erase(own);
  if (listener_) listener_(actor);
}

void Claims::archive(SceneArchive& state) {
  state(by_actor_);
  for (const auto& [number, claims] : by_actor_)
    state.require(!claims.empty() && claims.front().actor->body->number == number);
}

}  // namespace conatus::world
