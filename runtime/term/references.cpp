#include "runtime/term/references.h"

#include "runtime/platform/thread_local.h"
#include "runtime/term/garbage.h"
#include "runtime/term/term.h"

namespace conatus::engine::references {
namespace {

// See Garbage::Scope.
struct Freeing {
  std::int64_t allowance;
  Garbage* garbage;
};
CONATUS_THREAD_LOCAL platform::ThreadLocal<Freeing> freeing({INT64_MAX, nullptr});

[[gnu::always_inline]] inline void free_cell(Cell* cell) {
  const VariableName name = cell->name;
  pool::release(cell, sizeof(Cell));
  if (is_counted_name(name)) [[unlikely]]
    release_name(name);
}

[[gnu::noinline]] void release_leaf(TermWord term) noexcept {
  if (term.is_slot()) {
    release_name(term.slot_name());
  } else if (term.is_string()) {
    if (--count_of(term) == 0) StringData::destroy(term.target<StringData>());
  } else if (term.is_atom()) {
    engine::release(*term.target<Symbol>());
  } else if (term.is_object() && --term.target<Object>()->references == 0) {
    delete term.target<Object>();
  }
}

// Gives whether that was the last reference to a cell or a compound, which is then still there.
[[gnu::always_inline]] inline bool drop(TermWord part) {
  if (!part.may_be_counted()) return false;
  if (part.leads_to_terms()) return --count_of(part) == 0;
  release_leaf(part);
  return false;
}

// Frees a tree of any depth without a stack. A compound that is being freed keeps its progress in
// its count, and the way back to its parent in the part that it has just given up.
[[gnu::noinline]] void destroy(TermWord term) noexcept {
  Compound* parent = nullptr;
  for (;;) {
    Compound* compound = nullptr;
    if (term.is_variable()) {
      auto* cell = term.target<Cell>();
      term = TermWord(cell->value.word());
      free_cell(cell);
      if (drop(term)) continue;
    } else {
      compound = term.target<Compound>();
    }
    for (;;) {
      if (compound == nullptr) {
        if (parent == nullptr) return;
        compound = parent;
        parent = compound->begin()[compound->references - 1].target<Compound>();
      }
      std::uint32_t index = compound->references;
      while (index < compound->size && !drop(compound->begin()[index].bits())) ++index;
      if (index < compound->size) {
        term = TermWord(compound->begin()[index].take());
        compound->begin()[index].fill(Term::address(parent));
        compound->references = index + 1;
        parent = compound;
        break;
      }
      pool::release(compound, Compound::bytes(compound->size));
      compound = nullptr;
    }
  }
}

[[gnu::noinline]] void postpone_or_destroy(TermWord term) noexcept {
  if (freeing->garbage == nullptr || !freeing->garbage->add(term)) destroy(term);
}

[[gnu::noinline]] void destroy_shallow(TermWord term, int depth) noexcept {
  if (depth == 0) return postpone_or_destroy(term);
  Word next = 0;  // The latest part to lose its last reference. A list's tail takes no recursion.
  const auto drop_part = [&](const Term& part) {
    if (!drop(part.bits())) return;
    if (next != 0) destroy_shallow(TermWord(next), depth - 1);
    next = part.word();
  };
  for (; term.word() != 0; term = TermWord(std::exchange(next, 0))) {
    if (--freeing->allowance < 0) [[unlikely]]
      return postpone_or_destroy(term);
    if (term.is_variable()) {
      drop_part(term.target<Cell>()->value);
      free_cell(term.target<Cell>());
    } else {
      auto* compound = term.target<Compound>();
      for (const Term& part : *compound) drop_part(part);
      pool::release(compound, Compound::bytes(compound->size));
    }
  }
}

}  // namespace

void retain_leaf(TermWord term) noexcept {
  if (term.is_slot()) {
    retain_name(term.slot_name());
  } else if (term.is_string()) {
    ++count_of(term);
  } else if (term.is_atom()) {
    term.target<Symbol>()->references.fetch_add(1, std::memory_order_relaxed);
  } else if (term.is_object()) {
    ++term.target<Object>()->references;
  }
}

[[gnu::noinline]] void release_counted(TermWord term) noexcept {
  if (!term.leads_to_terms()) return release_leaf(term);
  if (--count_of(term) != 0) return;
  // Most of what is freed holds nothing counted.
  if (term.is_variable()) {
    auto* cell = term.target<Cell>();
    if (!cell->value.may_be_counted()) return free_cell(cell);
  } else {
    auto* compound = term.target<Compound>();
    Word any = 0;
    for (const Term& part : *compound) any |= part.word();
    if (!TermWord(any).may_be_counted())
      return pool::release(compound, Compound::bytes(compound->size));
  }
  destroy_shallow(term, shallow_depth);
}

}  // namespace conatus::engine::references

namespace conatus::engine {

Garbage::Scope::Scope(Garbage* garbage, std::int64_t most)
    : outer_(std::exchange(references::freeing->garbage, garbage)),
      outer_allowance_(std::exchange(references::freeing->allowance, most)) {}

Garbage::Scope::~Scope() { *references::freeing = {outer_allowance_, outer_}; }

bool Garbage::add(TermWord term) noexcept {
  try {
    roots_.push_back(term);
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

void Garbage::collect(std::int64_t most) {
  const Scope scope(*this, most);
  while (!roots_.empty() && references::freeing->allowance > 0) {
    const TermWord term = roots_.back();
    roots_.pop_back();
    references::destroy_shallow(term, shallow_depth);
  }
}

}  // namespace conatus::engine
