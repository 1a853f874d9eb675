#include "runtime/logic/query.h"

#include <functional>

namespace conatus::engine {

[[gnu::noinline]] void Activation::destroy(Activation* activation) noexcept {
  do {
    Activation* parent = activation->parent;
    const std::size_t capacity = activation->capacity;
    std::destroy_n(activation->slots(), activation->arity + activation->local_count);
    std::destroy_at(activation);
    pool::release(activation, sizeof(Activation) + (capacity * sizeof(Term)));
    activation = parent;
  } while (activation != nullptr && --activation->references == 0);
}

// Any barrier newer than ours has already been passed, since what it guards runs to the end.
void Query::cut_to_barrier() {
  auto barrier = choices.rbegin();
  while (barrier->kind != Choice::Kind::barrier) ++barrier;
  unifier.undo(barrier->trail);
  while (choices.back().kind != Choice::Kind::barrier) choices.pop_back();
}

// Resolves what the query put in its slots, so that later steps find plain values there.
[[gnu::noinline]] void Query::settle(std::span<Term> slots) {
  const auto settle_slot = [](Term& slot) {
    if (!slot.is_ground()) slot = resolve_lazily(slot);
  };
  if (mode == Mode::context) {
    for (Term& slot : slots) settle_slot(slot);
  } else {
    for (const Unifier::Entry& entry : unifier.trail()) {
      Term* slot = entry.is_variable() ? nullptr : entry.target<Term>();
      if (std::greater_equal<>()(slot, slots.data()) &&
          std::less<>()(slot, slots.data() + slots.size()))
        settle_slot(*slot);
    }
  }
  unifier.forget(0);
  drop_choices();
}

void Query::hand_over(Unifier& keeper) {
  for (const Unifier::Entry& entry : unifier.trail()) {
    if (entry.is_variable()) keeper.remember_cell(entry);
  }
  unifier.forget(0);
}

void Query::shrink() {
  choices.shrink_to_fit();
  unifier.give_back();
}

[[gnu::noinline]] void Query::drop_choices() {
  while (!choices.empty()) choices.pop_back();
  activation.reset();
  gathered.clear();
  has_called = false;
}

}  // namespace conatus::engine
