#include "stdlib/posture/names.h"

#include <fmt/format.h>

#include <algorithm>

namespace conatus::posture {
namespace {

std::size_t index_of(const data::Field& field, const std::string& name,
                     const std::vector<std::string>& names, const std::string& what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    field.refuse(fmt::format("unknown {} {}; there are {}", what, name,
                             names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

std::size_t index_of_text(const data::Field& field, const std::vector<std::string>& names,
                          const std::string& what) {
  return index_of(field, field.text(), names, what);
}

std::size_t index_of_key(const data::Field& field, const std::vector<std::string>& names,
                         const std::string& what) {
  return index_of(field, field.key(), names, what);
}

const std::string& new_name(const data::Field& field) {
  const auto is_small = [](char each) { return each >= 'a' && each <= 'z'; };
  const auto is_allowed = [&](char each) {
    return is_small(each) || (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9') ||
           each == '_';
  };
  const std::string& name = field.key();
  if (name.empty() || !is_small(name.front()) || !std::ranges::all_of(name, is_allowed)) {
    field.refuse(fmt::format(
        R"(the name "{}" must start with a to z, and have only letters, digits and _)", name));
  }
  return name;
}

}  // namespace conatus::posture
