#include "stdlib/data/toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "stdlib/data/toml_library.h"

namespace conatus::data {
namespace {

// Where the string or comment that starts at `begin` ends.
std::size_t end_of_quoted(std::string_view text, std::size_t begin) {
  const char mark = text[begin];
  if (mark == '#') return std::min(text.find('\n', begin), text.size());
  const std::size_t marks = text.substr(begin).starts_with(std::string(3, mark)) ? 3 : 1;
  std::size_t end = begin + marks;
  while (end < text.size() && text.substr(end, marks) != text.substr(begin, marks))
    end += mark == '"' && text[end] == '\\' ? 2U : 1U;
  // A string of several lines may end in quotes of its own.
  return std::min(marks == 1 ? end + 1 : text.find_first_not_of(mark, end), text.size());
}

// toml++ bounds brackets, but recurses once for each dot of a key.
void check_key_depth(const std::string& file, std::string_view text) {
  constexpr std::size_t deepest = 100;
  std::vector<std::size_t> depths = {0};  // Just inside each open bracket.
  std::size_t dots = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char next = text[offset];
    if (next == '"' || next == '\'' || next == '#') offset = end_of_quoted(text, offset) - 1;
    if (next == '[' || next == '{') depths.push_back(depths.back() + std::exchange(dots, 0) + 1);
    if ((next == ']' || next == '}') && depths.size() > 1) depths.pop_back();
    if (next == ',' || next == '\n') dots = 0;
    if (next == '.') ++dots;
    if (depths.back() + dots <= deepest) continue;
    throw Error(fmt::format("{}:{}: tables and lists may nest only {} deep", file,
                            std::ranges::count(text.substr(0, offset), '\n') + 1, deepest));
  }
}

}  // namespace

class TomlReader {
 public:
  TomlReader(std::string file, std::function<Value(const std::string&)> parameter)
      : file_(std::move(file)), parameter_(std::move(parameter)) {}

  [[nodiscard]] std::string place_of(const toml::source_region& region) const {
    return fmt::format("{}:{}", file_, std::max(region.begin.line, 1U));
  }

  [[nodiscard]] Field read(const toml::node& node, const std::string& key) const {
    Field field;
    field.place_ = place_of(node.source());
    field.key_ = key;
    if (const toml::table* table = node.as_table()) {
      read_entries(*table, field);
    } else if (const toml::array* array = node.as_array()) {
      field.kind_ = Field::Kind::list;
      for (const toml::node& item : *array) field.children_.push_back(read(item, key));
    } else if (node.is_boolean()) {
      fill(field, node.value_or(false));
    } else if (node.is_number()) {
      fill(field,
           node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(0.0));
    } else if (node.is_string()) {
      read_text(node.as_string()->get(), field);
    } else {
      field.refuse(key + " cannot be a date or a time of day");
    }
    return field;
  }

 private:
  void read_entries(const toml::table& table, Field& field) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::sort(entries, {}, [](const auto& entry) {
      const toml::source_position start = entry.first->source().begin;
      return std::pair(start.line, start.column);
    });
    for (const auto& [key, value] : entries)
      field.children_.push_back(read(*value, std::string(key->str())));
  }

  void read_text(const std::string& text, Field& field) const {
    if (!parameter_ || !text.starts_with('$')) return fill(field, text);
    try {
      fill(field, parameter_(text.substr(1)));
    } catch (const Error& error) {
      field.refuse(error.what());
    }
  }

  static void fill(Field& field, const Value& value) {
    if (value.kind() == Value::Kind::number) {
      field.kind_ = Field::Kind::number;
      field.number_ = value.number();
    } else if (value.is("true", 0) || value.is("false", 0)) {
      field.kind_ = Field::Kind::truth;
      field.text_ = value.text();
    } else if (value.kind() == Value::Kind::list) {
      const Field blank = field;
      field.kind_ = Field::Kind::list;
      for (const Value& item : value.items()) fill(field.children_.emplace_back(blank), item);
    } else {
      field.kind_ = Field::Kind::text;
      field.text_ = value.kind() == Value::Kind::string ? value.text() : value.to_string();
    }
  }

  std::string file_;
  std::function<Value(const std::string&)> parameter_;
};

Field Field::parse(const std::string& file, std::string_view text,
                   const std::function<Value(const std::string&)>& parameter) {
  check_key_depth(file, text);
  const TomlReader reader(file, parameter);
  try {
    return reader.read(toml::parse(text), "the file");
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}: {}", reader.place_of(error.source()), error.description()));
  }
}

void Field::refuse(const std::string& cause) const { throw Error(place_ + ": " + cause); }

void Field::require(bool is_right, const std::string& expected) const {
  if (is_right) return;
  std::string found = is_text() ? '"' + text_ + '"' : text_;
  if (is_number()) found = fmt::format("{}", number_);
  if (is_list()) found = fmt::format("a list of {}", children_.size());
  if (is_table()) found = "a table";
  refuse(fmt::format("{} needs {}, but got {}", key_, expected, found));
}

double Field::number(double least, double most) const {
  if (is_number() && number_ >= least && number_ <= most) return number_;
  std::string expected =
      least == -largest ? "a finite number" : fmt::format("a number from {} up", least);
  if (most != largest) expected = fmt::format("a number from {} to {}", least, most);
  require(false, expected);
  return 0;
}

std::size_t Field::whole(std::size_t least, std::size_t most) const {
  require(is_number() && number_ >= static_cast<double>(least) &&
              number_ <= static_cast<double>(most) && number_ == std::trunc(number_),
          fmt::format("a whole number from {} to {}", least, most));
  return static_cast<std::size_t>(number_);
}

const std::string& Field::text() const {
  require(is_text(), "a string");
  return text_;
}

bool Field::truth() const {
  require(is_truth(), "true or false");
  return text_ == "true";
}

const std::vector<Field>& Field::items() const {
  require(is_list(), "a list");
  return children_;
}

const std::vector<Field>& Field::items(std::size_t count) const {
  require(is_list() && children_.size() == count, fmt::format("a list of {}", count));
  return children_;
}

const std::vector<Field>& Field::entries() const {
  require(is_table(), "a table");
  return children_;
}

const Field* Field::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Field::key_);
  return found != children_.end() ? &*found : nullptr;
}

const Field& Field::operator[](std::string_view key) const {
  const Field* found = find(key);
  if (found == nullptr) refuse(fmt::format("{} needs the key {}", key_, key));
  return *found;
}

void Field::allow_only(const std::vector<std::string>& keys) const {
  for (const Field& entry : entries()) {
    if (std::ranges::count(keys, entry.key_) == 0)
      entry.refuse(
          fmt::format("unknown key {}; {} may have {}", entry.key_, key_, fmt::join(keys, ", ")));
  }
}

void Field::require_version(std::size_t newest) const {
  const Field* version = find("version");
  if (version == nullptr) refuse(fmt::format("the file must start with version = {}", newest));
  if (version->number(1) > static_cast<double>(newest)) {
    version->refuse(fmt::format("version {} is from a newer conatus; this one reads up to {}",
                                version->number_, newest));
  }
  static_cast<void>(version->whole(1, newest));
}

}  // namespace conatus::data
