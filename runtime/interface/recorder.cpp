#include "runtime/interface/recorder.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

namespace conatus::engine {
namespace {

bool has_unbound_part(const Value& value) {
  if (value.kind() == Value::Kind::variable) return true;
  if (value.kind() == Value::Kind::list && value.tail() != nullptr) return true;
  return (value.kind() == Value::Kind::literal || value.kind() == Value::Kind::list) &&
         std::ranges::any_of(value.items(), has_unbound_part);
}

// It becomes the name of a file.
bool is_table_name(const std::string& name) {
  constexpr std::size_t longest = 100;
  return name.size() <= longest && std::ranges::all_of(name, [](char each) {
           return each == '_' || absl::ascii_isalnum(static_cast<unsigned char>(each));
         });
}

}  // namespace

void check_row(const Value& row) {
  constexpr std::size_t most_fields = 1000;
  if (row.kind() != Value::Kind::literal || row.is_negated())
    throw Error("expected a row such as census(age(34)), but got " + row.to_string());
  if (!is_table_name(row.text()))
    throw Error("a table's name may have up to 100 letters, digits and _, but got " + row.text());
  const std::vector<Value>& fields = row.items();
  if (fields.size() > most_fields)
    throw Error(fmt::format("a row may have {} fields", most_fields));
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (field->kind() != Value::Kind::literal || field->size() != 1 || field->is_negated()) {
      throw Error(
          fmt::format("each field of {} needs a name and one value, as in age(34), but got {}",
                      row.text(), field->to_string()));
    }
    if (has_unbound_part((*field)[0]))
      throw Error(fmt::format("the field {} has an unbound variable", field->to_string()));
    if (std::ranges::count(fields.begin(), field, field->text(), &Value::text) > 0)
      throw Error(fmt::format("{} has the field {} twice", row.text(), field->text()));
  }
}

}  // namespace conatus::engine
