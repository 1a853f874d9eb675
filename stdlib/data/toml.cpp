#include "stdlib/data/toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "conatus/memory_charge.h"
#include "stdlib/data/toml_library.h"
#include "stdlib/data/toml_text.h"

namespace conatus::data {
namespace {

// The table that later lines add to: the node itself, or the last of a list. Null if there is none.
const toml::table* open_table(const toml::node& node) {
  const toml::array* list = node.as_array();
  return list != nullptr && !list->empty() ? list->back().as_table() : node.as_table();
}

const toml::table* table_with(const toml::table& table, std::string_view key) {
  if (table.contains(key)) return &table;
  for (const auto& [name, value] : table) {
    const toml::table* inner = open_table(value);
    if (const toml::table* found = inner != nullptr ? table_with(*inner, key) : nullptr)
      return found;
  }
  return nullptr;
}

// The line of the key or table that a line defines again, or 0. `earlier` is the text above it.
std::size_t first_definition(std::string_view earlier, std::string_view line) {
  constexpr std::string_view probe = "\"\\u0000\" = 0";  // Shows which table is open.
  const std::string_view probe_key("\0", 1);
  const bool is_header =
      line.substr(std::min(line.find_first_not_of(" \t"), line.size())).starts_with('[');
  try {
    const toml::table path = toml::parse(
        is_header ? std::string(line) : std::string(line.substr(0, line.find('='))) + "= 0");
    const toml::table root = toml::parse(fmt::format("{}{}", earlier, probe));
    const toml::table* table = is_header ? &root : table_with(root, probe_key);
    std::size_t found = 0;
    for (const toml::table* step = &path; step != nullptr && table != nullptr && !step->empty();) {
      const auto entry = table->find(step->begin()->first.str());
      if (entry == table->end()) return 0;
      found = entry->second.source().begin.line;
      table = open_table(entry->second);
      step = step->begin()->second.as_table();
    }
    return found;
  } catch (const toml::parse_error&) {
    return 0;  // Both are in one value.
  }
}

}  // namespace

struct Field::Origin {
  Origin(std::string name, std::function<Value(const std::string&)> supplier)
      : file(std::move(name)), parameter(std::move(supplier)), memory(file) {}

  std::string file;
  std::function<Value(const std::string&)> parameter;
  MemoryCharge memory;
};

// Reads a file's text, or a piece of it.
class TomlReader {
 public:
  TomlReader(std::shared_ptr<Field::Origin> origin, std::string_view text, std::size_t first_line)
      : origin_(std::move(origin)), text_(text), lines_before_(first_line - 1) {}

  // Gives the whole table, or for a piece the one list in it. `memory` counts what it gives.
  [[nodiscard]] Field parse(const std::string& key, bool is_piece, MemoryCharge& memory) {
    constexpr std::size_t bytes_per_node = 250;  // Of toml++'s.
    const TomlOutline outline = outline_of_toml(text_);
    memory.add(text_.size() + (outline.values * sizeof(Field)));
    std::string rest;
    std::size_t end = 0;
    for (const TomlPiece& piece : outline.pieces) {
      pieces_[{piece.has_tables, piece.owner_line}].push_back(piece);
      rest += text_.substr(end, piece.begin - end);
      rest.append(static_cast<std::size_t>(std::ranges::count(text_of(piece), '\n')), '\n');
      end = piece.end;
    }
    rest += text_.substr(end);
    MemoryCharge memory_of_nodes(origin_->file);
    memory_of_nodes.add(rest.size() + (outline.values * bytes_per_node));
    try {
      const toml::table table = toml::parse(rest);
      return is_piece ? read(table.begin()->second, key) : read(table, key);
    } catch (const toml::parse_error& error) {
      throw Error(explain(error, rest));
    }
  }

 private:
  [[nodiscard]] std::string_view text_of(const TomlPiece& piece) const {
    return text_.substr(piece.begin, piece.end - piece.begin);
  }

  [[nodiscard]] std::string explain(const toml::parse_error& error, std::string_view text) const {
    const std::size_t line = std::max(error.source().begin.line, 1U);
    std::string message =
        fmt::format("{}:{}: {}", origin_->file, lines_before_ + line, error.description());
    if (error.description().find("cannot redefine") == std::string_view::npos) return message;
    std::size_t start = 0;
    for (std::size_t left = line - 1; left > 0; --left) start = text.find('\n', start) + 1;
    const std::size_t first =
        first_definition(text.substr(0, start), text.substr(start, text.find('\n', start) - start));
    if (first == 0) return message;
    return fmt::format("{}; the first is at {}:{}", message, origin_->file, lines_before_ + first);
  }

  [[nodiscard]] Field blank_field(const std::string& key, std::size_t line) const {
    Field field;
    field.origin_ = origin_;
    field.line_ = lines_before_ + std::max<std::size_t>(line, 1);
    field.key_ = key;
    return field;
  }

  [[nodiscard]] Field read(const toml::node& node, const std::string& key) {
    Field field = blank_field(key, node.source().begin.line);
    if (const toml::table* table = node.as_table()) {
      read_entries(*table, field);
    } else if (const toml::array* array = node.as_array()) {
      field.kind_ = Field::Kind::list;
      add_pieces(false, node, field);
      for (const toml::node& item : *array) {
        add_pieces(true, item, field);
        field.children_.push_back(read(item, key));
      }
    } else if (node.is_boolean()) {
      fill(field, node.value_or(false));
    } else if (node.is_integer()) {
      fill_with(field, [&] { return Value(node.as_integer()->get()); });
    } else if (node.is_number()) {
      fill(field, node.value_or(0.0));
    } else if (node.is_string()) {
      const std::string& text = node.as_string()->get();
      fill_with(field, [&] {
        return origin_->parameter && text.starts_with('$') ? origin_->parameter(text.substr(1))
                                                           : Value(text);
      });
    } else {
      field.refuse(key + " cannot be a date or a time of day");
    }
    return field;
  }

  void add_pieces(bool have_tables, const toml::node& owner, Field& list) {
    const auto found = pieces_.extract({have_tables, owner.source().begin.line});
    if (!found) return;
    for (const TomlPiece& piece : found.mapped()) {
      Field& unread = list.children_.emplace_back(blank_field(list.key_, piece.line));
      unread.kind_ = Field::Kind::unread;
      // Without its last comma, it is too short to be cut again.
      const std::string_view text = text_of(piece);
      unread.text_ = have_tables ? std::string(text)
                                 : fmt::format("list=[{}]", text.substr(0, text.size() - 1));
    }
  }

  void read_entries(const toml::table& table, Field& field) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::sort(entries, {}, [](const auto& entry) {
      const toml::source_position start = entry.first->source().begin;
      return std::pair(start.line, start.column);
    });
    for (const auto& [key, value] : entries)
      field.children_.push_back(read(*value, std::string(key->str())));
  }

  static void fill_with(Field& field, const auto& make_value) {
    try {
      fill(field, make_value());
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

  std::shared_ptr<Field::Origin> origin_;
  std::string_view text_;
  std::size_t lines_before_;
  // By whether they have tables, and by their owner's line.
  std::map<std::pair<bool, std::size_t>, std::vector<TomlPiece>> pieces_;
};

Field Field::parse(const std::string& file, std::string_view text,
                   const std::function<Value(const std::string&)>& parameter) {
  check_key_depth(file, text);
  const auto origin = std::make_shared<Origin>(file, parameter);
  return TomlReader(origin, text, 1).parse("the file", false, origin->memory);
}

std::string Field::place() const { return fmt::format("{}:{}", origin_->file, line_); }

void Field::refuse(const std::string& cause) const { throw Error(place() + ": " + cause); }

void Field::require(bool is_right, const std::string& expected) const {
  if (is_right) return;
  std::string found = is_text() ? '"' + text_ + '"' : text_;
  if (is_number()) found = fmt::format("{}", number_);
  if (is_list()) found = fmt::format("a list of {}", items().size());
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
  if (std::ranges::count(children_, Kind::unread, &Field::kind_) == 0) return children_;
  std::vector<Field> all;
  for (const Field& child : children_) {
    if (child.kind_ != Kind::unread) {
      all.push_back(child);
      continue;
    }
    Field piece = TomlReader(origin_, child.text_, child.line_).parse(key_, true, origin_->memory);
    std::ranges::move(piece.children_, std::back_inserter(all));
  }
  children_ = std::move(all);
  return children_;
}

void Field::for_each_item(const std::function<void(const Field&)>& visit) const {
  require(is_list(), "a list");
  for (const Field& child : children_) {
    if (child.kind_ != Kind::unread) {
      visit(child);
      continue;
    }
    MemoryCharge memory(origin_->file);
    TomlReader(origin_, child.text_, child.line_).parse(key_, true, memory).for_each_item(visit);
  }
}

const std::vector<Field>& Field::items(std::size_t count) const {
  require(is_list() && items().size() == count, fmt::format("a list of {}", count));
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
