// An agent's own terms, seen and made without a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "conatus/value.h"

namespace conatus {

class Builder;

// It reads as a Value does, but is borrowed: it and its texts last until the action has given its
// last answer, and only the action's thread may use them. To keep one, call to_value().
class CONATUS_API View {
 public:
  using Kind = Value::Kind;
  class Iterator;

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is(std::string_view name, std::size_t arity) const;
  // The name of an atom, whatever its namespace and annotations. Empty for any other term.
  [[nodiscard]] std::string_view atom() const;
  // Nothing unless it is one.
  [[nodiscard]] std::optional<Id> id() const;
  bool operator==(View other) const;
  bool operator==(const Value& other) const;

  // These throw Error if the term is of the wrong kind.
  [[nodiscard]] double number() const;
  // A string's characters, a literal's or a variable's name, or the source of code.
  [[nodiscard]] std::string_view text() const;
  // A literal's arguments, or a list's items. A list is walked to count or index it.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] View operator[](std::size_t index) const;
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  // Nothing unless the list ends in a variable.
  [[nodiscard]] std::optional<View> tail() const;
  // As a list.
  [[nodiscard]] View annotations() const;
  [[nodiscard]] bool is_negated() const;
  [[nodiscard]] std::string_view space() const;
  // Null unless it holds an object of exactly this type.
  template <typename Object>
  [[nodiscard]] std::shared_ptr<Object> object() const {
    return kind() == Kind::object ? to_value().object<Object>() : nullptr;
  }

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] std::string to_string() const;

 private:
  friend class Translator;
  View(std::uint64_t word, Builder& owner) : word_(word), owner_(&owner) {}

  std::uint64_t word_;
  Builder* owner_;
};

class CONATUS_API View::Iterator {
 public:
  using value_type = View;
  using difference_type = std::ptrdiff_t;

  View operator*() const { return rest_[index_]; }
  Iterator& operator++();
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t end) const;

 private:
  friend class View;
  explicit Iterator(View whole) : rest_(whole) {}

  View rest_;  // The literal, or what is left of the list.
  std::size_t index_ = 0;
};

// Makes terms in the calling agent's memory. They last as its other views do.
class CONATUS_API Builder {
 public:
  [[nodiscard]] View number(double number);
  [[nodiscard]] View string(std::string_view text);
  [[nodiscard]] View variable();
  // With no arguments, it is an atom.
  [[nodiscard]] View structure(std::string_view name, std::span<const View> arguments);
  [[nodiscard]] View list(std::span<const View> items);

  // literal("at", 3, 4) is at(3,4).
  template <typename... Arguments>
  [[nodiscard]] View literal(std::string_view name, const Arguments&... arguments) {
    return structure(name, std::initializer_list<View>{term(arguments)...});
  }
  // From a View, or from anything that makes a Value.
  template <typename Source>
  [[nodiscard]] View term(const Source& source) {
    if constexpr (std::is_same_v<Source, View>) {
      return source;
    } else if constexpr (std::is_same_v<Source, Atom>) {
      return structure(source.name, {});
    } else if constexpr (std::is_same_v<Source, Id>) {
      return literal("id", source.high(), source.low());
    } else if constexpr (std::is_same_v<Source, bool>) {
      return structure(source ? "true" : "false", {});
    } else if constexpr (std::is_floating_point_v<Source>) {
      return number(static_cast<double>(source));
    } else if constexpr (SourceText<Source>) {
      return string(source);
    } else if constexpr (std::is_same_v<Source, Value>) {
      return copy(source);
    } else {
      return copy(Value(source));
    }
  }
  template <typename Item>
  [[nodiscard]] View term(const std::vector<Item>& source) {
    std::vector<View> items;
    items.reserve(source.size());
    for (const Item& item : source) items.push_back(term(item));
    return list(items);
  }

 protected:
  Builder() = default;
  Builder(const Builder&) = default;
  Builder& operator=(const Builder&) = default;
  ~Builder() = default;

 private:
  View copy(const Value& value);
};

}  // namespace conatus
