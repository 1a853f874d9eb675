// What a user says about a room or a person, in a TOML file or in terms. One reader serves both.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/value.h"

namespace conatus::data {
class Field;
}

namespace conatus::seating {

// Whatever it refuses, it throws as an Error that names the field, and in a file the line.
class Property {
 public:
  // A term that stands alone, such as an action's argument.
  Property(std::string key, Value value) : key_(std::move(key)), value_(std::move(value)) {}
  // `terms` is a list of key(Value), table(Name, Terms) and chair(Name, Position).
  [[nodiscard]] static Property from_terms(std::string title, const Value& terms);
  // `file` must outlive the result.
  [[nodiscard]] static Property from_toml(std::string title, const data::Field& file);

  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const Value& value() const { return value_; }
  // A table's or a chair's.
  [[nodiscard]] const Value& name() const { return name_; }
  [[nodiscard]] const std::vector<Property>& parts() const { return parts_; }
  // Null if there is no such part.
  [[nodiscard]] const Property* find(std::string_view key) const;
  [[nodiscard]] const Property& operator[](std::string_view key) const;
  // Refuses any other key, which is probably misspelt, and one that is given twice.
  void allow_only(const std::vector<std::string_view>& keys) const;

  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void expect(const std::string& expected) const;

  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] double fraction() const { return number(0, 1); }
  [[nodiscard]] std::size_t whole(std::size_t least, std::size_t most) const;
  [[nodiscard]] bool truth() const;
  // An atom or a string.
  [[nodiscard]] bool is_word() const;
  // The word's place among `words`.
  [[nodiscard]] std::size_t choice(const std::vector<std::string_view>& words) const;
  // A list of atoms or strings.
  [[nodiscard]] std::vector<std::string> words() const;
  // A list with a number for each of `names`.
  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> numbers(const std::array<std::string_view, Count>& names,
                                                  double least, double most) const {
    const std::vector<Property> all = items({names.begin(), names.end()});
    std::array<double, Count> result{};
    for (std::size_t index = 0; index < Count; ++index)
      result.at(index) = all[index].number(least, most);
    return result;
  }

 private:
  [[nodiscard]] std::vector<Property> items(const std::vector<std::string_view>& names) const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Property part(std::string key, Value value, const data::Field* origin) const;
  void add_terms(const Value& terms);
  void add_fields(const data::Field& table);

  std::string key_;
  Value value_;
  Value name_ = 0;
  bool is_named_ = false;
  std::string owner_;  // The titles of what it is part of.
  const data::Field* origin_ = nullptr;
  std::vector<Property> parts_;
};

}  // namespace conatus::seating
