// TOML files, as values that know their place, so that a reader can refuse one with its line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/value.h"

namespace conatus::data {

// Whatever it refuses, it throws as an Error that starts with "file:line: ".
class Field {
 public:
  static constexpr double largest = std::numeric_limits<double>::max();

  // Gives the table of the whole file. If there is a `parameter`, it supplies the value of each
  // string of the form "$name". Long lists are parsed only when they are asked for, so it must
  // last until then.
  [[nodiscard]] static Field parse(const std::string& file, std::string_view text,
                                   const std::function<Value(const std::string&)>& parameter = {});

  // In a list, that of the list.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_same_place(const Field& other) const {
    return line_ == other.line_ && key_ == other.key_;
  }
  // "file:line"
  [[nodiscard]] std::string place() const;
  [[noreturn]] void refuse(const std::string& cause) const;

  [[nodiscard]] bool is_table() const { return kind_ == Kind::table; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }
  [[nodiscard]] bool is_text() const { return kind_ == Kind::text; }
  [[nodiscard]] bool is_number() const { return kind_ == Kind::number; }
  [[nodiscard]] bool is_truth() const { return kind_ == Kind::truth; }

  // These refuse a value of another kind, and a number that is out of range or not finite.
  [[nodiscard]] double number(double least = -largest, double most = largest) const;
  [[nodiscard]] std::size_t whole(std::size_t least, std::size_t most) const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] const std::vector<Field>& items() const;
  // The same, but it never holds all of a long list.
  void for_each_item(const std::function<void(const Field&)>& visit) const;
  // A list of exactly this length.
  [[nodiscard]] const std::vector<Field>& items(std::size_t count) const;
  // A table's values, in the file's order.
  [[nodiscard]] const std::vector<Field>& entries() const;
  // Null if the table has no such key.
  [[nodiscard]] const Field* find(std::string_view key) const;
  [[nodiscard]] const Field& operator[](std::string_view key) const;

  // Refuses any other key, which is probably misspelt.
  void allow_only(const std::vector<std::string>& keys) const;
  // Refuses a file whose `version` is missing, or above `newest`.
  void require_version(std::size_t newest) const;

 private:
  friend class TomlReader;
  // An unread one stands in a list for several items, whose TOML is its text.
  enum class Kind : std::uint8_t { number, text, truth, list, table, unread };
  struct Origin;

  void require(bool is_right, const std::string& expected) const;

  Kind kind_ = Kind::table;
  std::shared_ptr<Origin> origin_;
  std::size_t line_ = 0;
  std::string key_;
  std::string text_;
  double number_ = 0;
  mutable std::vector<Field> children_;  // items() reads the unread ones.
};

}  // namespace conatus::data
