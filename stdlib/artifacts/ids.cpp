#include "stdlib/artifacts/ids.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <string_view>

namespace conatus::stdlib::artifacts {
namespace {

constexpr std::string_view id_prefix = "cobj_";

bool is_lower_case(char each) { return each >= 'a' && each <= 'z'; }

bool is_part_of_atom(char each) {
  return is_lower_case(each) || (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9') ||
         each == '_';
}

}  // namespace

Value term_of(Id id) { return Atom{std::string(id_prefix) + std::to_string(id)}; }

std::optional<Id> id_in(const Value& term) {
  if (term.kind() != Value::Kind::literal || term.size() > 0 || !term.text().starts_with(id_prefix))
    return std::nullopt;
  const std::string_view digits = std::string_view(term.text()).substr(id_prefix.size());
  Id id = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
  return problem == std::errc() && end == digits.data() + digits.size() ? std::optional(id)
                                                                        : std::nullopt;
}

std::string name_in(const Value& term) {
  return term.kind() == Value::Kind::string ? term.text() : term.to_string();
}

Value term_of_name(const std::string& name) {
  if (name.empty()) return name;
  if (is_lower_case(name[0]) && std::ranges::all_of(name, is_part_of_atom)) return Atom{name};
  try {
    const Value term = Value::parse(name);
    const bool is_plain = term.kind() == Value::Kind::literal || term.kind() == Value::Kind::number;
    return is_plain && term.to_string() == name ? term : Value(name);
  } catch (const Error&) {
    return name;
  }
}

std::string resolve_path(const std::string& current, const std::string& path) {
  std::string whole = (std::filesystem::path(current) / path).lexically_normal().generic_string();
  if (whole.ends_with('/')) whole.pop_back();
  return whole;
}

}  // namespace conatus::stdlib::artifacts
