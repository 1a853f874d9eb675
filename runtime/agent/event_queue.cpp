#include "runtime/agent/event_queue.h"

namespace conatus::engine {

EventQueue::Aside& EventQueue::aside() {
  if (!aside_) aside_ = std::make_unique<Aside>();
  return *aside_;
}

std::vector<Event*> EventQueue::pending() const {
  std::vector<Event*> all;
  for (Event& event : queued_) all.push_back(&event);
  if (aside_) {
    for (Event& event : aside_->held) all.push_back(&event);
  }
  return all;
}

Event* EventQueue::first_pending() const {
  return queued_.empty() && aside_ ? aside_->held.front() : queued_.front();
}

std::vector<Event*> EventQueue::goals_like(const Term& pattern) {
  if (!Key::exists_for(pattern) ||
      queued_.size() + (aside_ ? aside_->held.size() : 0) < goals_worth_indexing)
    return pending();
  const meter::Scope unpaid(meter::limits());  // A limit must not leave an index half made.
  std::vector<Event*> found = aside().queued_goals.find(queued_, pattern);
  for (Event* event : aside_->held_goals.find(aside_->held, pattern)) found.push_back(event);
  return found;
}

void EventQueue::hold(std::unique_ptr<Event> event) {
  event->is_held = true;
  aside().held.push(std::move(event));
}

std::unique_ptr<Event> EventQueue::withdraw(Event& event) {
  if (event.is_indexed) (event.is_held ? aside_->held_goals : aside_->queued_goals).forget(event);
  (std::exchange(event.is_held, false) ? aside_->held : queued_).remove(event);
  if (event.intention != nullptr) event.intention->state = Intention::State::running;
  return std::unique_ptr<Event>(&event);
}

void EventQueue::admit_meta() {
  Event* last_meta = nullptr;
  for (Event& event : queued_) {
    if (event.kind < TriggerKind::goal_state) break;
    last_meta = &event;
  }
  while (has_meta()) {
    Event& event = aside_->meta.pop_front();
    queued_.insert_after(std::exchange(last_meta, &event), event);
  }
}

}  // namespace conatus::engine
