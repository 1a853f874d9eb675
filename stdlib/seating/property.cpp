#include "stdlib/seating/property.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "stdlib/data/toml.h"
#include "stdlib/seating/names.h"

namespace conatus::seating {
namespace {

// There may be many of these, each with a name.
bool is_furniture(std::string_view key) { return key == "table" || key == "chair"; }

Value value_of(const data::Field& field) {
  if (field.is_number()) return field.number();
  if (field.is_truth()) return field.truth();
  if (field.is_text()) return field.text();
  if (field.is_table()) return Atom{"a table"};
  std::vector<Value> items;
  for (const data::Field& item : field.items()) items.push_back(value_of(item));
  return items;
}

}  // namespace

Property Property::from_terms(std::string title, const Value& terms) {
  Property whole(std::move(title), terms);
  whole.add_terms(terms);
  return whole;
}

Property Property::from_toml(std::string title, const data::Field& file) {
  Property whole(std::move(title), 0);
  whole.origin_ = &file;
  whole.add_fields(file);
  std::erase_if(whole.parts_, [](const Property& each) { return each.key_ == "version"; });
  return whole;
}

Property Property::part(std::string key, Value value, const data::Field* origin) const {
  Property made(std::move(key), std::move(value));
  made.owner_ = owner_ + title() + ": ";
  made.origin_ = origin;
  return made;
}

void Property::add_terms(const Value& terms) {
  if (!is_list(terms)) expect("a list of properties");
  for (const Value& term : terms.items()) {
    if (term.kind() != Value::Kind::literal || term.is_negated() || term.items().empty())
      refuse(fmt::format("{} has {} where key(Value) belongs", title(), term.to_string()));
    const bool is_named = is_furniture(term.text());
    if (is_named && (term.items().size() != 2 || !is_name(term[0]))) {
      refuse(fmt::format("{} has {} where {}(Name, [...]) belongs", title(), term.to_string(),
                         term.text()));
    }
    // size(12, 8) is short for size([12, 8]).
    const bool is_short = !is_named && term.items().size() > 1;
    Property made = part(term.text(), is_short ? term.items() : term.items().back(), nullptr);
    made.is_named_ = is_named;
    if (is_named) made.name_ = term[0];
    if (made.key_ == "table") made.add_terms(made.value_);
    parts_.push_back(std::move(made));
  }
}

void Property::add_fields(const data::Field& table) {
  for (const data::Field& field : table.entries()) {
    if (!is_furniture(field.key())) {
      parts_.push_back(part(field.key(), value_of(field), &field));
      continue;
    }
    if (!field.is_table()) {
      field.refuse(fmt::format("each {} needs a name, as in {}", field.key(),
                               field.key() == "table" ? "[table.t1]" : "chair.c1 = [2, 3]"));
    }
    for (const data::Field& piece : field.entries()) {
      Property made = part(field.key(), value_of(piece), &piece);
      made.is_named_ = true;
      made.name_ = name_from(piece.key());
      if (made.key_ == "table") made.add_fields(piece);
      parts_.push_back(std::move(made));
    }
  }
}

const Property* Property::find(std::string_view key) const {
  const auto found = std::ranges::find(parts_, key, &Property::key_);
  return found != parts_.end() ? &*found : nullptr;
}

const Property& Property::operator[](std::string_view key) const {
  const Property* found = find(key);
  if (found == nullptr) refuse(fmt::format("{} has no {}", title(), key));
  return *found;
}

void Property::allow_only(const std::vector<std::string_view>& keys) const {
  std::set<std::string> seen;
  for (const Property& each : parts_) {
    if (std::ranges::count(keys, each.key_) == 0)
      each.refuse(fmt::format("unknown key {}; the keys are {}", each.key_, fmt::join(keys, ", ")));
    if (!seen.insert(each.title()).second) each.refuse(each.title() + " is given twice");
  }
}

std::string Property::title() const { return is_named_ ? key_ + " " + name_.to_string() : key_; }

void Property::refuse(const std::string& cause) const {
  if (origin_ != nullptr) origin_->refuse(owner_ + cause);
  throw Error(owner_ + cause);
}

void Property::expect(const std::string& expected) const {
  refuse(fmt::format("{} needs {}, but got {}", title(), expected, value_.to_string()));
}

double Property::number(double least, double most) const {
  const bool fits =
      value_.kind() == Value::Kind::number && value_.number() >= least && value_.number() <= most;
  if (!fits) expect(fmt::format("a number from {} to {}", least, most));
  return value_.number();
}

std::size_t Property::whole(std::size_t least, std::size_t most) const {
  const double given = value_.kind() == Value::Kind::number ? value_.number() : -1;
  if (given < static_cast<double>(least) || given > static_cast<double>(most) ||
      given != std::trunc(given))
    expect(fmt::format("a whole number from {} to {}", least, most));
  return static_cast<std::size_t>(given);
}

bool Property::truth() const {
  if (!value_.is("true", 0) && !value_.is("false", 0)) expect("true or false");
  return value_.is("true", 0);
}

bool Property::is_word() const {
  return value_.kind() == Value::Kind::string ||
         (value_.kind() == Value::Kind::literal && value_.items().empty());
}

std::size_t Property::choice(const std::vector<std::string_view>& words) const {
  const auto found = is_word() ? std::ranges::find(words, value_.text()) : words.end();
  if (found == words.end()) expect(fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<std::string> Property::words() const {
  if (!is_list(value_)) expect("a list of agents' names");
  std::vector<std::string> all;
  for (const Value& item : value_.items()) {
    if (!Property(key_, item).is_word()) expect("a list of agents' names");
    all.push_back(item.text());
  }
  return all;
}

std::vector<Property> Property::items(const std::vector<std::string_view>& names) const {
  if (!is_list(value_) || value_.items().size() != names.size())
    expect(fmt::format("the list [{}]", fmt::join(names, ", ")));
  std::vector<Property> all;
  all.reserve(names.size());
  for (std::size_t index = 0; index < names.size(); ++index)
    all.push_back(part(std::string(names[index]), value_[index], origin_));
  return all;
}

}  // namespace conatus::seating
