#include "stdlib/data/arguments.h"

#include <fmt/format.h>

#include <cmath>

namespace conatus::data {
namespace {

bool is_between(const Value& value, double least, double most) {
  return value.kind() == Value::Kind::number && value.number() >= least && value.number() <= most;
}

}  // namespace

void refuse_field(std::string_view field, std::string_view expected, const Value& found) {
  const bool is_unbound = found.kind() == Value::Kind::variable;
  throw Error(fmt::format("{} needs {}, but {}", field, expected,
                          is_unbound ? "is unbound" : "got " + found.to_string()));
}

double number_in(std::string_view field, const Value& value, double least, double most) {
  if (!is_between(value, least, most))
    refuse_field(field, fmt::format("a number from {:g} to {:g}", least, most), value);
  return value.number();
}

std::uint64_t large_whole_in(std::string_view field, const Value& value, std::uint64_t least,
                             std::uint64_t most) {
  if (!is_between(value, static_cast<double>(least), static_cast<double>(most)) ||
      value.number() != std::trunc(value.number()))
    refuse_field(field, fmt::format("a whole number from {} to {}", least, most), value);
  return static_cast<std::uint64_t>(value.number());
}

std::size_t whole_in(std::string_view field, const Value& value, std::size_t least,
                     std::size_t most) {
  return static_cast<std::size_t>(large_whole_in(field, value, least, most));
}

const std::vector<Value>& items_of(std::string_view field, const Value& value, std::size_t count,
                                   std::string_view shape) {
  if (value.kind() != Value::Kind::list || value.tail() != nullptr || value.items().size() != count)
    refuse_field(field, shape, value);
  return value.items();
}

const std::vector<Field>& entries_up_to(const Field& table, std::size_t most) {
  if (table.entries().size() > most)
    table.entries()[most].refuse(fmt::format("{} may have {} entries", table.key(), most));
  return table.entries();
}

}  // namespace conatus::data
