// How a term is written in one machine word, and all that the word alone can tell.
//
// Numbers are doubles as they are. Everything else hides in the NaNs above them: a tag in the top
// sixteen bits and a pointer below, whose lowest bit says whether the target is counted. A
// program's constants are not, so any thread may use them; a counted term belongs to one agent. The
// next bit marks the constants of a program that may be freed before the system is.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/term/symbol.h"

namespace conatus::engine {

using Word = std::uint64_t;

enum class Tag : std::uint16_t {
  object = 0xFFF8,  // With no pointer, this is the NaN that arithmetic gives.
  atom,
  string,
  special,  // No value, the empty list, or a slot. Everything below a slot is ground.
  list,
  structure,
  other,  // Any other compound. This and the next tag need care when they are unified.
  variable,
};

// It owns nothing, and follows no pointer.
class TermWord {
 public:
  static constexpr std::size_t slot_limit = 1U << 16U;

  explicit constexpr TermWord(Word word) : word_(word) {}

  [[nodiscard]] Word word() const { return word_; }
  // Meaningless for a number.
  [[nodiscard]] Tag tag() const { return static_cast<Tag>(word_ >> 48U); }
  [[nodiscard]] bool is(const TermWord& other) const { return word_ == other.word_; }
  [[nodiscard]] bool is(KnownName name) const {
    return word_ == (base(Tag::atom) | word_of(&name.symbol()));
  }

  [[nodiscard]] bool is_empty() const { return word_ == empty_word; }
  [[nodiscard]] bool is_number() const { return word_ <= base(Tag::object); }
  [[nodiscard]] bool is_nil() const { return word_ == nil_word; }
  [[nodiscard]] bool is_slot() const { return word_ >> 47U == slot_base >> 47U; }
  [[nodiscard]] bool is_lone_slot() const { return is_slot() && (word_ & lone_bit) != 0; }
  [[nodiscard]] bool is_atom() const { return tag() == Tag::atom; }
  [[nodiscard]] bool is_string() const { return tag() == Tag::string; }
  [[nodiscard]] bool is_object() const { return tag() == Tag::object && !is_number(); }
  [[nodiscard]] bool is_pair() const { return tag() == Tag::list; }
  [[nodiscard]] bool is_list() const { return is_pair() || is_nil(); }
  [[nodiscard]] bool is_structure() const { return tag() == Tag::structure; }
  [[nodiscard]] bool is_variable() const { return word_ >= base(Tag::variable); }
  // A number, an object, an atom or a string.
  [[nodiscard]] bool is_leaf() const { return word_ < base(Tag::special); }
  // Ground, and no compound.
  [[nodiscard]] bool is_constant() const { return word_ < slot_base; }
  [[nodiscard, gnu::always_inline]] bool is_compound() const { return (word_ >> 48U) - 0xFFFC < 3; }
  // Neither a variable nor one of the rarer compounds.
  [[nodiscard]] bool is_plain() const { return word_ < base(Tag::other); }
  [[nodiscard]] bool is_counted() const { return may_be_counted() && !is_number(); }
  // Whole numbers are even words too, so this one test nearly always settles it.
  [[nodiscard]] bool may_be_counted() const { return (word_ & 1U) != 0; }
  // A compound or a variable.
  [[nodiscard]] bool leads_to_terms() const { return word_ >= base(Tag::list); }
  [[nodiscard]] bool is_temporary_constant() const {
    return (word_ & temporary_bit) != 0 && (is_string() || is_compound());
  }
  // Whether any agent may hold it as it is, for as long as the system lasts.
  [[nodiscard]] bool is_lasting() const {
    return (word_ & (temporary_bit | 1U)) == 0 || !(is_counted() || is_temporary_constant());
  }

  [[nodiscard]] double number() const { return std::bit_cast<double>(word_); }
  [[nodiscard]] std::size_t slot_index() const { return word_ >> 3U & (slot_limit - 1); }
  [[nodiscard]] VariableName slot_name() const { return word_ >> 20U & (variable_name_limit - 1); }
  template <typename Target>
  [[nodiscard]] Target* target() const {
    return std::bit_cast<Target*>(static_cast<std::uintptr_t>(word_ & pointer_mask));
  }

 protected:
  static constexpr Word base(Tag tag) { return Word{static_cast<std::uint16_t>(tag)} << 48U; }
  static Word word_of(const void* target) { return std::bit_cast<std::uintptr_t>(target); }
  static constexpr Word empty_word = 0xFFFB'0000'0000'0002;
  static constexpr Word nil_word = 0xFFFB'0000'0000'0004;
  static constexpr Word slot_base = 0xFFFB'8000'0000'0000;
  static constexpr Word lone_bit = 2;
  static constexpr Word temporary_bit = 2;
  static constexpr Word pointer_mask = 0x0000'FFFF'FFFF'FFFC;

  Word word_;
};

}  // namespace conatus::engine
