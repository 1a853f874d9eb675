#include "runtime/agent/intentions.h"

#include <algorithm>

namespace conatus::engine {

Intentions::~Intentions() {
  release_current();
  while (newest_ != nullptr) delete std::exchange(newest_, newest_->older);
}

std::vector<Intention*> Intentions::all() const {
  std::vector<Intention*> found;
  for (Intention* each = newest_; each != nullptr; each = each->older) found.push_back(each);
  std::ranges::reverse(found);
  return found;
}

std::vector<Intention*> Intentions::with_goal(const Term& pattern) {
  std::vector<Intention*> found;
  for (const IntendedGoal& goal : goals_like(pattern)) {
    meter::tick();
    if (found.empty() || found.back() != goal.intention) found.push_back(goal.intention);
  }
  return found;
}

std::vector<IntendedGoal> Intentions::goals_like(const Term& pattern) {
  const bool has_key = Key::exists_for(pattern);
  if (!has_key || !indexes_ || !indexes_->goals) {
    std::vector<IntendedGoal> found;
    std::size_t frames = 0;
    for (Intention* intention : all()) {
      for (Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller, ++frames) {
        if (frame->is_intended_goal() && (!has_key || Key(pattern) == Key(frame->goal)))
          found.push_back({intention, frame});
      }
    }
    meter::tick(frames);
    if (!has_key || frames < 2 * goals_worth_indexing) return found;
    indexes().goals = std::make_unique<IntentionIndex>();
    for (Intention* each : all()) mark(*each);
  }
  const meter::Scope unpaid(meter::limits());  // A limit must not leave the index half made.
  return indexes_->goals->find(pattern, current_);
}

std::vector<Intention*> Intentions::of_family(std::uint64_t family, std::uint64_t least) const {
  std::vector<Intention*> found;
  if (!indexes_) return found;
  for (auto entry = indexes_->families.lower_bound({family, least});
       entry != indexes_->families.end() && entry->first.first == family; ++entry)
    found.push_back(entry->second);
  return found;
}

Intention& Intentions::add_to(std::uint64_t family) {
  Intention& intention = add();
  join(intention, family);
  return intention;
}

Sharing Intentions::begin_sharing(Intention& intention) {
  if (intention.family == 0) join(intention, intention.id);
  return {intention.family, intention.id, last_id_};
}

Intentions::Indexes& Intentions::indexes() {
  if (!indexes_) indexes_ = std::make_unique<Indexes>();
  return *indexes_;
}

void Intentions::join(Intention& intention, std::uint64_t family) {
  intention.family = family;
  indexes().families.emplace(std::pair(family, intention.id), &intention);
}

void Intentions::mark(Intention& intention) {
  intention.is_indexed = false;
  if (indexes_ && indexes_->goals) indexes_->goals->mark(intention);
}

void Intentions::unindex(Intention& intention) {
  auto& [goals, families] = *indexes_;
  if (intention.family != 0) families.erase({intention.family, intention.id});
  if (goals) goals->forget(intention);
  if (goals && goals->is_small()) goals.reset();
  if (!goals && families.empty()) indexes_.reset();
}

Intention* Intentions::owner_of(const Frame& frame) const {
  if (frame.extras && frame.extras->sole_owner != nullptr && !frame.has_ended)
    return frame.extras->sole_owner;
  std::uint64_t family = frame.extras ? frame.extras->sharing.family : 0;
  if (family == 0 && current_ != nullptr && current_->state != Intention::State::ended &&
      current_->holds(frame)) {
    if (current_->family == 0) return current_;
    family = current_->family;
  }
  for (Intention* intention : family != 0 ? of_family(family, 0) : all()) {
    for (const Frame* each = intention->top.get(); each != nullptr; each = each->caller) {
      if (each == &frame) return intention;
      if (each->role == Frame::Role::reaction) break;
    }
  }
  return nullptr;
}

}  // namespace conatus::engine
