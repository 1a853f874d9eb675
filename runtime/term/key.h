// What files a belief or a plan: name, arity, namespace, sign and kind of trigger.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/term/literal.h"
#include "runtime/term/operators.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// Holds no reference to its names.
class Key {
 public:
  Key() = default;
  // The literal's namespace is an atom.
  [[gnu::always_inline]] explicit Key(const Term& literal) {
    const Term& core = literal.is_plain() ? literal : core_of(literal);
    name_ = core.is_structure() ? core[0].word() : core.word();
    shape_ = core.is_structure() ? Word{core.compound().size} << 48U : 0;
    if (literal.is_plain()) [[likely]]
      return;
    const Term& space = literal[namespace_part].value();
    if (!space.is("default")) shape_ |= space.word() & space_bits;
    if (is_negated(literal)) shape_ |= negated_bit;
  }

  [[nodiscard]] static bool exists_for(const Term& term) {
    if (!is_decorated(term)) return term.is_structure() || term.is_atom();
    return is_literal(term) && term[namespace_part].value().is_atom();
  }

  // For the key of a literal in the default namespace. `space` is an atom.
  [[nodiscard]] Key in(const Term& space) const {
    Key key = *this;
    if (!space.is("default")) key.shape_ |= space.word() & space_bits;
    return key;
  }
  // What stands for the same name, arity and sign under a namespace that is a variable.
  [[nodiscard]] Key in_any_namespace() const {
    Key key = *this;
    key.shape_ = (shape_ & ~(space_bits ^ negated_bit)) | any_namespace_bit;
    return key;
  }

  // A key's top bits are an atom's tag, and so free to tell the triggers of one literal apart.
  [[nodiscard]] Key under(TriggerKind kind, bool is_sub_plan = false) const {
    Key key = *this;
    key.name_ ^= Word{static_cast<std::uint8_t>(kind) + (is_sub_plan ? 9U : 1U)} << 48U;
    return key;
  }

  [[nodiscard, gnu::always_inline]] std::uint64_t hash() const {
    return std::rotl((name_ + std::rotl(shape_, 27)) * 0x9E3779B97F4A7C15U, 24);
  }
  [[gnu::always_inline]] bool operator==(const Key& other) const {
    return name_ == other.name_ && shape_ == other.shape_;
  }

 private:
  template <typename>
  friend struct Layout;

  // A name's address leaves these two bits free.
  static constexpr Word negated_bit = 2;
  static constexpr Word any_namespace_bit = 4;
  static constexpr Word space_bits = 0xFFFF'FFFF'FFFF;

  Word name_ = 0;
  Word shape_ = 0;
};

}  // namespace conatus::engine
