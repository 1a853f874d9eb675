#include "runtime/term/term.h"

#include <limits>
#include <memory>

#include "runtime/term/meter.h"

namespace conatus::engine {
namespace {

Term atom_of(const Symbol* symbol) { return Term::pointer(Tag::atom, symbol, symbol->counted); }

VariableName name_of_slot(Word word) { return word >> 20U & (variable_name_limit - 1); }

[[gnu::always_inline]] inline void free_cell(Cell* cell) {
  const VariableName name = cell->name;
  pool::release(cell, sizeof(Cell));
  if (is_counted_name(name)) [[unlikely]]
    release_name(name);
}

}  // namespace

Term Term::atom(std::string_view text, Lifetime lifetime) {
  if (text.size() > meter::small_size) meter::admit_text(text.size());
  return atom_of(intern(text, lifetime));
}

Term Term::existing_atom(std::string_view text) {
  const Symbol* symbol = find_symbol(text);
  return symbol != nullptr ? atom_of(symbol) : Term();
}

Term Term::string(std::string_view text) {
  if (text.size() > meter::small_size) meter::admit_text(text.size());
  if (text.size() > std::numeric_limits<std::uint32_t>::max())
    throw TermError("a string is too long");
  auto* data = new (pool::allocate(StringData::bytes(text.size())))
      StringData{1, static_cast<std::uint32_t>(text.size())};
  text.copy(data->characters(), text.size());
  return pointer(Tag::string, data, true);
}

Term Term::named_variable(std::string_view name) {
  return variable(variable_name(atom(name).symbol()));
}

Term Term::named_slot(std::size_t index, std::string_view name, Lifetime lifetime) {
  return slot(index, variable_name(atom(name, lifetime).symbol()));
}

void Term::retain_leaf(Word word) noexcept {
  const Word target = word & pointer_mask;
  if (word >= slot_base) {
    retain_name(name_of_slot(word));
  } else if (word >= base(Tag::string)) {
    ++count(word);
  } else if (word >= base(Tag::atom)) {
    std::bit_cast<Symbol*>(target)->references.fetch_add(1, std::memory_order_relaxed);
  } else if (counted(word)) {
    ++std::bit_cast<Object*>(target)->references_;
  }
}

[[gnu::noinline]] void Term::release_leaf(Word word) noexcept {
  const Word target = word & pointer_mask;
  if (word >= slot_base) {
    release_name(name_of_slot(word));
  } else if (word >= base(Tag::string)) {
    auto* data = std::bit_cast<StringData*>(target);
    if (--data->references == 0) pool::release(data, StringData::bytes(data->size));
  } else if (word >= base(Tag::atom)) {
    engine::release(*std::bit_cast<Symbol*>(target));
  } else if (auto* object = std::bit_cast<Object*>(target);
             counted(word) && --object->references_ == 0) {
    delete object;
  }
}

[[gnu::noinline]] void Term::release_counted(Word word) noexcept {
  if (word < base(Tag::list)) return release_leaf(word);
  if (--count(word) != 0) return;
  // Most of what is freed holds nothing counted.
  if (word >= base(Tag::variable)) {
    auto* cell = std::bit_cast<Cell*>(word & pointer_mask);
    if (!may_be_counted(cell->value.word_)) return free_cell(cell);
  } else {
    auto* compound = std::bit_cast<Compound*>(word & pointer_mask);
    Word any = 0;
    for (const Term& part : *compound) any |= part.word_;
    if (!may_be_counted(any)) return pool::release(compound, Compound::bytes(compound->size));
  }
  destroy_shallow(word, shallow_depth);
}

[[gnu::noinline]] void Term::destroy_shallow(Word word, int depth) noexcept {
  if (depth == 0) return destroy(word);
  Word next = 0;  // The latest part to lose its last reference. A list's tail takes no recursion.
  const auto drop = [&](Word part) {
    if (!may_be_counted(part)) return;
    if (part < base(Tag::list)) return release_leaf(part);
    if (--count(part) != 0) return;
    if (next != 0) destroy_shallow(next, depth - 1);
    next = part;
  };
  for (; word != 0; word = std::exchange(next, 0)) {
    if (word >= base(Tag::variable)) {
      auto* cell = std::bit_cast<Cell*>(word & pointer_mask);
      drop(cell->value.word_);
      free_cell(cell);
    } else {
      auto* compound = std::bit_cast<Compound*>(word & pointer_mask);
      for (const Term& part : *compound) drop(part.word_);
      pool::release(compound, Compound::bytes(compound->size));
    }
  }
}

// Frees a tree of any depth without a stack. A compound that is being freed keeps its progress in
// its count, and the way back to its parent in the part that it has just given up.
[[gnu::noinline]] void Term::destroy(Word word) noexcept {
  // Whether this gave up the last reference to a cell or a compound.
  const auto drop = [](Word part) {
    if (!may_be_counted(part)) return false;
    if (part >= base(Tag::list)) return --count(part) == 0;
    release_leaf(part);
    return false;
  };
  Compound* parent = nullptr;
  for (;;) {
    Compound* compound = nullptr;
    if (word >= base(Tag::variable)) {
      auto* cell = std::bit_cast<Cell*>(word & pointer_mask);
      word = cell->value.word_;
      free_cell(cell);
      if (drop(word)) continue;
    } else {
      compound = std::bit_cast<Compound*>(word & pointer_mask);
    }
    for (;;) {
      if (compound == nullptr) {
        if (parent == nullptr) return;
        compound = parent;
        parent = std::bit_cast<Compound*>(compound->begin()[compound->references - 1].word_);
      }
      std::uint32_t index = compound->references;
      while (index < compound->size && !drop(compound->begin()[index].word_)) ++index;
      if (index < compound->size) {
        word = std::exchange(compound->begin()[index].word_, std::bit_cast<Word>(parent));
        compound->references = index + 1;
        parent = compound;
        break;
      }
      pool::release(compound, Compound::bytes(compound->size));
      compound = nullptr;
    }
  }
}

void CompoundBuilder::abandon(Compound* compound, Term* filled) noexcept {
  std::destroy(compound->begin(), filled);
  pool::release(compound, Compound::bytes(compound->size));
}

Term structure_of(const Term& functor, std::span<const Term> arguments) {
  if (arguments.empty()) return functor;
  if (arguments.size() >= Compound::most_parts)
    throw TermError("a structure has too many arguments");
  CompoundBuilder builder(Form::structure, arguments.size() + 1);
  builder.add(functor);
  for (const Term& argument : arguments) builder.add(argument);
  return builder.finish();
}

}  // namespace conatus::engine
