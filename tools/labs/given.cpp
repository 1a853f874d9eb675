#include "tools/labs/given.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "conatus/value.h"

namespace conatus::engine::labs {

Given::Given(const nlohmann::json& value, std::string place)
    : value_(&value), place_(std::move(place)) {}

Given Given::operator[](const std::string& key) const {
  const auto found = value_->find(key);
  if (found == value_->end()) refuse("the field " + key);
  return Given(*found, place_.empty() ? key : place_ + '.' + key);
}

std::vector<Given> Given::items(std::size_t least, std::size_t most) const {
  if (!value_->is_array() || value_->size() < least || value_->size() > most) {
    refuse(least == most ? fmt::format("a list of {} items", least)
                         : fmt::format("a list of {} to {} items", least, most));
  }
  std::vector<Given> found;
  found.reserve(value_->size());
  for (const nlohmann::json& item : *value_)
    found.emplace_back(item, fmt::format("{}[{}]", place_, found.size()));
  return found;
}

double Given::number(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most)
    refuse(fmt::format("a number from {:g} to {:g}", least, most));
  return value_->get<double>();
}

std::size_t Given::whole(std::size_t most) const {
  if (!value_->is_number_unsigned() || value_->get<std::size_t>() > most)
    refuse(fmt::format("a whole number from 0 to {}", most));
  return value_->get<std::size_t>();
}

const std::string& Given::text(std::size_t longest) const {
  if (!value_->is_string() || value_->get_ref<const std::string&>().size() > longest)
    refuse(fmt::format("text of at most {} bytes", longest));
  return value_->get_ref<const std::string&>();
}

void Given::refuse(const std::string& expected) const {
  throw Error(fmt::format("{} needs {}", place_.empty() ? "the request" : place_, expected));
}

}  // namespace conatus::engine::labs
