// A value in one machine word, with a reference to whatever that points to.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "runtime/term/layout.h"
#include "runtime/term/pool.h"
#include "runtime/term/references.h"
#include "runtime/term/string_data.h"

namespace conatus::engine {

// Walks over a term recurse this far, which is fast and covers nearly every term. Below that they
// go on with an explicit stack, so that no depth can overflow the C++ one.
inline constexpr int shallow_depth = 24;

// What a compound's parts are.
enum class Form : std::uint8_t {
  list,        // head, tail
  structure,   // functor, arguments...
  decorated,   // core, namespace, annotations; `detail` is 1 if it is negated
  expression,  // operands; `detail` is an Arithmetic
  function,    // name, the Function's address, arguments...
  formula,     // operands; `detail` is a Connective
  body,        // formula, rest; or no parts, at its end; `detail` is a Prefix
  trigger,     // literal; `detail` is a TriggerKind
  plan,        // label, trigger, context, goal condition, body, sub-plans...
  rule,        // head, formula
};

struct Cell;
struct Compound;
class Container;
class Object;

// An operation on terms that cannot be carried out. It fails the goal that asked for it.
class TermError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Term : public TermWord {
 public:
  // No value: an unused slot, or an unbound cell.
  constexpr Term() : TermWord(empty_word) {}
  explicit constexpr Term(double number) : TermWord(std::bit_cast<Word>(number)) {}
  [[gnu::always_inline]] Term(const Term& other) : TermWord(other) { references::retain(bits()); }
  [[gnu::always_inline]] Term(Term&& other) noexcept : TermWord(other.take()) {}
  // NOLINTNEXTLINE(*-self-assignment,cert-oop54-cpp)
  [[gnu::always_inline]] Term& operator=(const Term& other) {
    references::retain(other.bits());
    references::release(TermWord(std::exchange(word_, other.word_)));
    return *this;
  }
  [[gnu::always_inline]] Term& operator=(Term&& other) noexcept {
    references::release(TermWord(std::exchange(word_, other.take())));
    return *this;
  }
  [[gnu::always_inline]] ~Term() { references::release(bits()); }

  [[nodiscard]] static Term nil() { return adopt(nil_word); }
  [[nodiscard]] static Term atom(std::string_view text, Lifetime lifetime = Lifetime::counted);
  // No value if there is no such atom yet.
  [[nodiscard]] static Term existing_atom(std::string_view text);
  [[nodiscard]] static Term string(std::string_view text) {
    return pointer(Tag::string, StringData::make(text), true);
  }
  [[nodiscard]] static Term variable(VariableName name = 0);
  [[nodiscard]] static Term named_variable(std::string_view name);
  // Takes ownership of a new object.
  [[nodiscard]] static Term object(Object* object) { return pointer(Tag::object, object, true); }
  // Stands for a variable in compiled code.
  [[nodiscard]] static Term slot(std::size_t index, VariableName name) {
    if (is_counted_name(name)) retain_name(name);
    return adopt(slot_base | Word{name} << 20U | index << 3U | (name & 1U));
  }
  [[nodiscard]] static Term named_slot(std::size_t index, std::string_view name, Lifetime lifetime);
  // The same for `_`, which nothing else names, so that its slot need not keep it.
  [[nodiscard]] static Term lone_slot(std::size_t index) {
    return adopt(slot(index, 0).word_ | lone_bit);
  }
  // An address that the term neither owns nor looks at.
  [[nodiscard]] static Term address(const void* target) { return adopt(word_of(target)); }
  [[nodiscard]] static Term pointer(Tag tag, const void* target, bool counted) {
    return adopt(base(tag) | word_of(target) | (counted ? 1U : 0U));
  }
  [[nodiscard]] static Term temporary_constant(Tag tag, const void* target) {
    return adopt(base(tag) | word_of(target) | temporary_bit);
  }
  [[nodiscard]] static Term adopt(Word word) { return Term(TermWord(word)); }
  [[nodiscard]] Word take() { return std::exchange(word_, empty_word); }
  // Assigns to a term that is known to have no value.
  [[gnu::always_inline]] void fill(Term value) { word_ = value.take(); }
  [[gnu::always_inline]] void clear() { references::release(TermWord(take())); }
  friend void swap(Term& left, Term& right) noexcept { std::swap(left.word_, right.word_); }

  [[nodiscard]] TermWord bits() const { return TermWord(word_); }
  [[nodiscard]] bool is_unbound() const;
  [[nodiscard]] bool has_form(Form form) const;
  // Known to hold no variable, slot or pending arithmetic. See also is_closed().
  [[nodiscard]] bool is_ground() const;
  [[nodiscard]] bool has_slots() const;

  [[nodiscard]] const Symbol& symbol() const { return *target<Symbol>(); }
  // Of an atom or a string.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] Cell& cell() const { return *target<Cell>(); }
  [[nodiscard]] Compound& compound() const { return *target<Compound>(); }
  [[nodiscard]] Object& object() const { return *target<Object>(); }

  // A compound's part.
  [[nodiscard]] const Term& operator[](std::size_t index) const;
  // What a chain of bound variables leads to.
  [[nodiscard]] const Term& value() const;

 private:
  explicit constexpr Term(TermWord bits) : TermWord(bits) {}
};

[[nodiscard]] inline Term known(KnownName name) {
  return Term::pointer(Tag::atom, &name.symbol(), false);
}

// A variable.
struct Cell : pool::Pooled {
  std::uint32_t references = 1;
  VariableName name : 31 = 0;
  // Some compound may lead to it, so binding it needs a check for cycles.
  std::uint32_t reachable : 1 = 0;
  Term value;
};

// Immutable once sealed. Its parts follow it in memory.
struct Compound {
  static constexpr std::size_t most_parts = 0xFFFF;

  std::uint32_t references;
  std::uint16_t size;
  Form form;
  std::uint8_t detail : 6;
  std::uint8_t ground : 1;
  std::uint8_t slots : 1;

  [[nodiscard]] static std::size_t bytes(std::size_t size) { return (size + 1) * sizeof(Term); }
  [[nodiscard]] Term* begin() { return reinterpret_cast<Term*>(this + 1); }
  [[nodiscard]] Term* end() { return begin() + size; }
  [[nodiscard]] std::span<const Term> parts() { return {begin(), size}; }
  [[nodiscard]] bool same_shape(const Compound& other) const {
    return size == other.size && form == other.form && detail == other.detail;
  }
};

// A mutable value shared by reference, such as a set; also compiled code.
class Object : public pool::Pooled {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  [[nodiscard]] virtual std::string_view type() const = 0;
  // A ground term that stands for the content, in comparisons and printing.
  [[nodiscard]] virtual Term content() const = 0;
  // A copy that shares nothing counted with this one, for another agent.
  [[nodiscard]] virtual Term detached() const = 0;
  [[nodiscard]] virtual Container* as_container() { return nullptr; }

  std::uint32_t references = 1;
};

// Fills in a new compound, part by part.
class CompoundBuilder {
 public:
  [[gnu::always_inline]] CompoundBuilder(Form form, std::size_t size, unsigned detail = 0)
      : compound_(new(pool::allocate(Compound::bytes(size))) Compound{
            1, static_cast<std::uint16_t>(size), form, static_cast<std::uint8_t>(detail & 63U),
            static_cast<std::uint8_t>(form != Form::expression && form != Form::function), 0}),
        next_(compound_->begin()) {}
  CompoundBuilder(CompoundBuilder&& other) noexcept
      : compound_(std::exchange(other.compound_, nullptr)), next_(other.next_) {}
  CompoundBuilder& operator=(CompoundBuilder&&) = delete;
  [[gnu::always_inline]] ~CompoundBuilder() {
    if (compound_ != nullptr) [[unlikely]]
      abandon(compound_, next_);
  }

  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(next_ - compound_->begin());
  }

  [[gnu::always_inline]] void add(Term part) {
    if (!part.is_ground()) {
      compound_->ground = 0;
      if (part.is_variable()) {
        part.cell().reachable = 1;
      } else if (part.has_slots()) {
        compound_->slots = 1;
      }
    }
    new (next_++) Term(std::move(part));
  }

  [[gnu::always_inline]] Term finish() {
    Tag tag = compound_->form == Form::structure ? Tag::structure : Tag::other;
    if (compound_->form == Form::list) tag = Tag::list;
    return Term::pointer(tag, std::exchange(compound_, nullptr), true);
  }

 private:
  static void abandon(Compound* compound, Term* filled) noexcept;

  Compound* compound_;
  Term* next_;
};

template <typename... Parts>
[[nodiscard]] inline Term make_compound(Form form, unsigned detail, Parts&&... parts) {
  CompoundBuilder builder(form, sizeof...(parts), detail);
  (builder.add(std::forward<Parts>(parts)), ...);
  return builder.finish();
}

template <typename... Arguments>
[[nodiscard]] Term make_structure(Term functor, Arguments&&... arguments) {
  return make_compound(Form::structure, 0, std::move(functor),
                       std::forward<Arguments>(arguments)...);
}

// The functor alone if there are no arguments.
[[nodiscard]] Term structure_of(const Term& functor, std::span<const Term> arguments);

[[gnu::always_inline]] inline Term Term::variable(VariableName name) {
  auto* cell = new Cell;
  cell->name = name & (variable_name_limit - 1);
  if (is_counted_name(name)) [[unlikely]]
    retain_name(name);
  return pointer(Tag::variable, cell, true);
}

inline bool Term::has_form(Form form) const {
  return tag() == Tag::other && compound().form == form;
}

[[gnu::always_inline]] inline bool Term::is_ground() const {
  return word_ < slot_base || (is_compound() && compound().ground != 0);
}

inline bool Term::is_unbound() const { return is_variable() && cell().value.is_empty(); }

inline bool Term::has_slots() const { return is_compound() ? compound().slots != 0 : is_slot(); }

inline std::string_view Term::text() const {
  return is_atom() ? symbol().text : target<StringData>()->text();
}

inline const Term& Term::operator[](std::size_t index) const { return compound().begin()[index]; }

[[gnu::always_inline]] inline const Term& Term::value() const {
  const Term* term = this;
  while (term->is_variable() && !term->cell().value.is_empty()) [[unlikely]]
    term = &term->cell().value;
  return *term;
}

}  // namespace conatus::engine
