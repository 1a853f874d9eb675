#include "runtime/agent/intentions.h"

#include <algorithm>

namespace conatus::engine {
namespace {

constexpr std::uint32_t worth_indexing = 32;

}  // namespace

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
  if (!Key::exists_for(pattern) || (!index_ && size_ < worth_indexing)) return all();
  if (!index_) {
    index_ = std::make_unique<GoalIndex>();
    for (Intention* each : all()) index_->mark(*each);
  }
  // A limit must not leave some intentions neither marked nor filed.
  const meter::Scope unpaid(meter::limits());
  return index_->find(pattern, current_);
}

void Intentions::unindex(Intention& intention) {
  size_ < worth_indexing / 4 ? index_.reset() : index_->forget(intention);
}

Intention* Intentions::owner_of(const Frame& frame) const {
  if (frame.extras && frame.extras->sole_owner != nullptr && !frame.has_ended)
    return frame.extras->sole_owner;
  for (Intention* intention : all()) {
    for (const Frame* each = intention->top.get(); each != nullptr; each = each->caller) {
      if (each == &frame) return intention;
      if (each->role == Frame::Role::reaction) break;
    }
  }
  return nullptr;
}

}  // namespace conatus::engine
