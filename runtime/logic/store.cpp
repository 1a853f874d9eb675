#include "runtime/logic/store.h"

#include <algorithm>
#include <bit>

namespace conatus::engine {

Sequence& Store::add(const Key& key, const Term& name) {
  if (2 * (used_ + 1) > capacity()) rehash();
  const Sequence* shared = shared_ != nullptr ? shared_->find_own(key) : nullptr;
  Slot& slot = slot_for(key);
  slot = {key, shared != nullptr ? std::make_unique<Sequence>(*shared)
                                 : std::make_unique<Sequence>(name)};
  ++used_;
  return *slot.sequence;
}

// Also drops emptied sequences, so that a program that keeps inventing names stays the same size.
void Store::rehash() {
  std::vector<Slot> kept;
  for (std::uint32_t index = 0; index < capacity(); ++index) {
    Slot& slot = slots_[index];
    if (!slot.sequence) continue;
    const bool hides_shared = shared_ != nullptr && shared_->find_own(slot.key) != nullptr;
    if (slot.sequence->size() > 0 || hides_shared || used_ < 16) kept.push_back(std::move(slot));
  }
  used_ = static_cast<std::uint32_t>(kept.size());
  mask_ = std::bit_ceil((3 * used_) + 2) - 1;
  slots_ = std::make_unique<Slot[]>(std::size_t{mask_} + 1);  // NOLINT(modernize-avoid-c-arrays)
  for (Slot& slot : kept) slot_for(slot.key) = std::move(slot);
}

void Store::assign(const Key& key, const Term& name, std::vector<Sequence::Entry> entries) {
  Sequence& sequence = edit(key, name);
  while (sequence.size() > 0) sequence.erase(sequence.first());
  const auto middle = std::ranges::find_if(entries, [](auto& each) { return each.order >= 0; });
  std::reverse(entries.begin(), middle);  // Each of those goes to the front.
  for (Sequence::Entry& entry : entries) {
    sequence.insert(std::move(entry.head), std::move(entry.payload),
                    entry.order != 0 ? entry.order : next_version());
  }
}

void Store::share(Constants& constants) {
  for (std::uint32_t index = 0; index < capacity(); ++index) {
    if (slots_[index].sequence) slots_[index].sequence->share(constants);
  }
}

std::vector<const Sequence*> Store::sequences() const {
  std::vector<const Sequence*> found;
  for (const Store* store : {this, shared_}) {
    for (std::uint32_t index = 0; store != nullptr && index < store->capacity(); ++index) {
      const Slot& slot = store->slots_[index];
      if (slot.sequence && slot.sequence->size() > 0 && find(slot.key) == slot.sequence.get()) {
        found.push_back(slot.sequence.get());
      }
    }
  }
  const auto arity = [](const Sequence* sequence) {
    return arguments_of((*sequence)[sequence->first()].head).size();
  };
  std::ranges::sort(found, [&](const Sequence* left, const Sequence* right) {
    const int order = compare(left->name(), right->name());
    return order != 0 ? order < 0 : arity(left) < arity(right);
  });
  return found;
}

}  // namespace conatus::engine
