#include "stdlib/seating/names.h"

#include <algorithm>
#include <cmath>

namespace conatus::seating {

using Kind = Value::Kind;

bool is_list(const Value& value) { return value.kind() == Kind::list && value.tail() == nullptr; }

bool is_name(const Value& value) {
  if (value.kind() == Kind::number) return std::isfinite(value.number());
  if (value.kind() == Kind::string) return true;
  return (value.kind() == Kind::literal || is_list(value)) &&
         std::ranges::all_of(value.items(), is_name);
}

Value name_from(const std::string& text) {
  const auto is_lower = [](char each) { return each >= 'a' && each <= 'z'; };
  const auto may_follow = [&](char each) {
    return is_lower(each) || (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9') ||
           each == '_';
  };
  if (!text.empty() && is_lower(text[0]) && std::ranges::all_of(text, may_follow))
    return Atom{text};
  return text;
}

bool comes_before(const Value& left, const Value& right) {
  const auto rank = [](const Value& each) {
    return std::pair(each.kind() == Kind::literal, each.kind());
  };
  if (left.kind() != right.kind()) return rank(left) < rank(right);
  if (left.kind() == Kind::number) return left.number() < right.number();
  if (left.kind() != Kind::list && left.text() != right.text()) return left.text() < right.text();
  return left.kind() != Kind::string &&
         std::ranges::lexicographical_compare(left.items(), right.items(), comes_before);
}

}  // namespace conatus::seating
