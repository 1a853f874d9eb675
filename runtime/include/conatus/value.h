// A term, outside any agent.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "conatus/detail/type_of.h"
#include "conatus/export.h"

namespace conatus {

// Whatever this interface refuses. The message is ready to show.
class CONATUS_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A name, as opposed to a string: `sam` rather than "sam".
struct Atom {
  std::string name;
};

// A host's 64-bit number, such as an entity's, which a double could round. To agents it is
// id(High, Low), of its two halves.
struct Id {
  std::uint64_t number = 0;

  [[nodiscard]] double high() const { return static_cast<double>(number >> 32U); }
  [[nodiscard]] double low() const { return static_cast<double>(number & 0xFFFF'FFFFU); }
  // Nothing unless each is a whole number that fits in 32 bits.
  [[nodiscard]] static std::optional<Id> of(double high, double low) {
    const auto fits = [](double half) {
      return half >= 0 && half <= 0xFFFF'FFFFU && half == std::trunc(half);
    };
    if (!fits(high) || !fits(low)) return std::nullopt;
    return Id{static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint64_t>(low)};
  }
  bool operator==(const Id&) const = default;
};

// A string literal, std::string or std::string_view. Given directly where a belief, goal, percept,
// message or query is wanted, it is read as AgentSpeak. A Value that holds a string never is.
template <typename Text>
concept SourceText = std::is_convertible_v<const Text&, std::string_view>;

// Immutable, cheap to copy, and safe to keep or to pass to any thread. It nests at most 1000 deep;
// a list of any length is one level.
class CONATUS_API Value {
 public:
  enum class Kind : std::uint8_t {
    number,
    string,
    literal,  // An atom or a structure.
    list,
    variable,  // Unbound. Two of one name are the same variable, except that each _ is new.
    object,    // The host's own, which agents can only hold, compare and pass on.
    code,      // Anything else, as source text: a plan, a rule, a formula, pending arithmetic.
  };

  // NOLINTBEGIN(google-explicit-constructor): plain C++ values stand for terms.
  // Throws Error for an integer that a double would round, as it may above 2^53.
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : number_(static_cast<double>(number)) {
    constexpr int digits = std::numeric_limits<Number>::digits;
    if constexpr (std::is_integral_v<Number> && digits > std::numeric_limits<double>::digits) {
      if (number_ >= std::ldexp(1.0, digits) || static_cast<Number>(number_) != number)
        refuse_rounding(std::to_string(number));
    }
  }
  Value(bool truth);
  Value(std::string text);
  Value(const char* text) : Value(std::string(text)) {}
  // Any other pointer would become `true`.
  template <typename Pointee>
    requires(!std::is_same_v<Pointee, char>)
  Value(Pointee* pointer) = delete;
  Value(Atom atom) : Value(structure(std::move(atom.name), {})) {}
  Value(Id id) : Value(structure("id", {id.high(), id.low()})) {}
  template <typename Item>
  Value(const std::vector<Item>& items) : Value(list({items.begin(), items.end()})) {}
  template <typename Object>
  Value(std::shared_ptr<Object> object)
      : Value(std::const_pointer_cast<std::remove_const_t<Object>>(std::move(object)),
              detail::type_of<Object>()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] static Value structure(std::string name, std::vector<Value> arguments);
  [[nodiscard]] static Value list(std::vector<Value> items);
  // [Items | Tail]
  [[nodiscard]] static Value list(std::vector<Value> items, Value tail);
  [[nodiscard]] static Value variable(std::string name = "_");
  // Reads AgentSpeak, such as at(3, 4)[source(radar)].
  [[nodiscard]] static Value parse(std::string_view source);
  // The same, but it is read by the system that is given it, which knows its own functions.
  [[nodiscard]] static Value code(std::string_view source);

  // Each of these gives a changed copy of a literal.
  [[nodiscard]] Value annotated(std::vector<Value> annotations) const;
  [[nodiscard]] Value negated() const;
  [[nodiscard]] Value qualified(std::string space) const;

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(std::string_view name, std::size_t arity) const;
  // Nothing unless it is one.
  [[nodiscard]] std::optional<Id> id() const;

  // These throw Error if the value is of the wrong kind.
  [[nodiscard]] double number() const;
  // A string's characters, a literal's or a variable's name, or the source of code.
  [[nodiscard]] const std::string& text() const;
  // A literal's arguments, or a list's items.
  [[nodiscard]] const std::vector<Value>& items() const;
  [[nodiscard]] std::size_t size() const { return items().size(); }
  [[nodiscard]] const Value& operator[](std::size_t index) const;
  // Null unless the list ends in a variable.
  [[nodiscard]] const Value* tail() const;
  [[nodiscard]] const std::vector<Value>& annotations() const;
  [[nodiscard]] bool is_negated() const;
  // A literal's namespace, which is "default" if it has none.
  [[nodiscard]] const std::string& space() const;
  // Null unless the value holds an object of exactly this type.
  template <typename Object>
  [[nodiscard]] std::shared_ptr<Object> object() const {
    return std::static_pointer_cast<Object>(object(detail::type_of<Object>()));
  }

  // As .print shows it inside a term.
  [[nodiscard]] std::string to_string() const;
  // With quotes and line ends in strings escaped, for parse().
  [[nodiscard]] std::string to_source() const;
  bool operator==(const Value& other) const;

 private:
  friend class Translator;
  struct Data;

  Value(Kind kind, Data&& data);
  Value(std::shared_ptr<void> object, const std::type_info& type);
  [[noreturn]] static void refuse_rounding(const std::string& integer);
  [[nodiscard]] std::shared_ptr<void> object(const std::type_info& type) const;
  [[nodiscard]] const Data& data(bool is_right, const char* expected) const;

  Kind kind_ = Kind::number;
  double number_ = 0;
  std::shared_ptr<const Data> data_;
};

// literal("at", 3, 4) is at(3,4).
template <typename... Arguments>
[[nodiscard]] Value literal(std::string name, Arguments&&... arguments) {
  return Value::structure(std::move(name), {Value(std::forward<Arguments>(arguments))...});
}

}  // namespace conatus
