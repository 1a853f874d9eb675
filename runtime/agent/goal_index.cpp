#include "runtime/agent/goal_index.h"

#include <algorithm>

#include "runtime/agent/event_queue.h"

namespace conatus::engine {

GoalTable::Place GoalTable::add(const Term& goal, Term payload, bool at_front) {
  // A variable may be bound or unbound later, so a slot stands for it even if it has a value now.
  std::vector<Term> arguments;
  for (const Term& each : arguments_of(goal))
    arguments.push_back(each.is_ground() ? each : Term::slot(0, 0));
  const Key key(goal);
  Term head =
      decorate(structure_of(functor_of(goal), arguments), namespace_of(goal), false, Term::nil());
  return {key, goals_.insert(key, std::move(head), std::move(payload), at_front)};
}

void GoalTable::remove(const Place& place) {
  if (place.position != nowhere) goals_.erase(place.key, place.position);
}

std::vector<Term> GoalTable::find(const Term& pattern) const {
  std::vector<Term> found;
  if (const Sequence* goals = goals_.find(Key(pattern))) {
    for (Cursor cursor(*goals, pattern); !cursor.done();) found.push_back(cursor.take().payload);
  }
  return found;
}

void IntentionIndex::mark(Intention& intention) {
  intention.is_indexed = false;
  marked_.insert(&intention);
}

void IntentionIndex::forget(Intention& intention) {
  marked_.erase(&intention);
  if (const auto stack = stacks_.extract(&intention)) cut(stack.mapped(), 0);
}

bool IntentionIndex::is_small() const {
  return marked_.size() + frame_count_ < goals_worth_indexing / 4;
}

void IntentionIndex::cut(std::vector<Filed>& stack, std::size_t depth) {
  for (; stack.size() > depth; stack.pop_back(), --frame_count_) goals_.remove(stack.back().place);
}

// A new frame may have an old one's address, but not its flag.
void IntentionIndex::remove_ended(const Intention& intention) {
  std::vector<Filed>& stack = stacks_[&intention];
  const auto is_filed = [&](const Frame& frame) {
    return frame.is_indexed && frame.depth <= stack.size() &&
           stack[frame.depth - 1].frame == &frame;
  };
  const Frame* kept = intention.top.get();
  while (kept != nullptr && !is_filed(*kept)) kept = kept->caller;
  cut(stack, kept != nullptr ? kept->depth : 0);
}

void IntentionIndex::add_new(Intention& intention) {
  intention.is_indexed = true;
  if (!intention.top) return;
  std::vector<Filed>& stack = stacks_[&intention];
  const std::size_t kept = stack.size();
  stack.resize(intention.top->depth);
  frame_count_ += stack.size() - kept;
  for (Frame* frame = intention.top.get(); frame != nullptr && frame->depth > kept;
       frame = frame->caller) {
    frame->is_indexed = true;
    Filed& filed = stack[frame->depth - 1] = {frame};
    if (!frame->is_intended_goal()) continue;
    filed.place = goals_.add(
        frame->literal(),
        make_pair(Term::address(&intention), Term(static_cast<double>(frame->depth))), false);
  }
}

std::vector<IntendedGoal> IntentionIndex::find(const Term& pattern, Intention* current) {
  const absl::flat_hash_set<Intention*> changed = std::exchange(marked_, {});
  // Intentions share frames, so no flag may be set before all have been read.
  for (const Intention* intention : changed) remove_ended(*intention);
  for (Intention* intention : changed) add_new(*intention);
  if (current != nullptr && current->state != Intention::State::ended) mark(*current);
  std::vector<IntendedGoal> found;
  for (const Term& entry : goals_.find(pattern)) {
    auto* intention = entry[0].target<Intention>();
    const auto depth = static_cast<std::size_t>(entry[1].number());
    // Another intention may have ended some of this one's goals.
    if (!intention->top || depth > intention->top->depth) continue;
    Frame* frame = stacks_.at(intention)[depth - 1].frame;
    if (frame->is_intended_goal()) found.push_back({intention, frame});
  }
  std::ranges::sort(found, {}, [](const IntendedGoal& goal) {
    return std::pair(goal.intention->id, ~goal.frame->depth);
  });
  return found;
}

void EventIndex::add(Event& event, bool at_front) {
  event.is_indexed = true;
  if (event.is_goal())
    places_.emplace(&event, goals_.add(event.literal, Term::address(&event), at_front));
}

void EventIndex::forget(Event& event) {
  event.is_indexed = false;
  if (const auto place = places_.extract(&event)) goals_.remove(place.mapped());
}

std::vector<Event*> EventIndex::find(const Chain<Event>& queue, const Term& pattern) {
  std::vector<Event*> unseen;
  for (Event* event = queue.front(); event != nullptr && !event->is_indexed; event = event->next)
    unseen.push_back(event);
  for (; !unseen.empty(); unseen.pop_back()) add(*unseen.back(), true);
  for (Event* event = queue.back(); event != nullptr && !event->is_indexed;
       event = queue.before(*event))
    unseen.push_back(event);
  for (; !unseen.empty(); unseen.pop_back()) add(*unseen.back(), false);
  std::vector<Event*> found;
  for (const Term& address : goals_.find(pattern)) found.push_back(address.target<Event>());
  return found;
}

}  // namespace conatus::engine
