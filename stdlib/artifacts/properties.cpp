#include "stdlib/artifacts/properties.h"

#include <utility>

namespace conatus::stdlib::artifacts {
namespace {

void require_literal(const Value& property) {
  if (property.kind() != Value::Kind::literal)
    throw Error("a property must be a literal, but got " + property.to_string());
}

}  // namespace

Properties::Id Properties::define(Value property) {
  require_literal(property);
  by_name_.emplace(property.text(), ++last_id_);
  all_.emplace_hint(all_.end(), last_id_, Property{std::move(property)});
  added_.push_back(last_id_);
  return last_id_;
}

void Properties::update(Id id, Value property) {
  require_literal(property);
  if (property.text() != get(id).text())
    throw Error("an update cannot rename the property " + get(id).text());
  Property& known = all_.at(id);
  known.value = std::move(property);
  if (known.committed && !std::exchange(known.is_updated, true)) updated_.push_back(id);
}

void Properties::remove(Id id) {
  by_name_.erase({get(id).text(), id});
  all_.at(id).is_removed = true;
  removed_.push_back(id);
}

const Value& Properties::get(Id id) const {
  const auto found = all_.find(id);
  if (found == all_.end() || found->second.is_removed) throw Error("there is no such property");
  return found->second.value;
}

std::optional<Properties::Id> Properties::find(std::string_view name) const {
  const auto found = by_name_.lower_bound({std::string(name), 0});
  if (found == by_name_.end() || found->first != name) return std::nullopt;
  return found->second;
}

std::vector<Properties::Change> Properties::commit() {
  std::vector<Change> changes;
  for (std::vector<Id>* ids : {&updated_, &added_}) {
    for (const Id id : *ids) {
      Property& property = all_.at(id);
      property.is_updated = false;
      changes.push_back({id, std::exchange(property.committed, property.value), property.value});
    }
    ids->clear();
  }
  for (const Id id : std::exchange(removed_, {}))
    changes.push_back({id, std::move(all_.extract(id).mapped().committed), std::nullopt});
  return changes;
}

void Properties::roll_back() {
  for (const Id id : std::exchange(removed_, {})) {
    all_.at(id).is_removed = false;
    by_name_.emplace(all_.at(id).value.text(), id);
  }
  for (const Id id : std::exchange(updated_, {})) {
    Property& property = all_.at(id);
    property.value = property.committed.value_or(property.value);
    property.is_updated = false;
  }
  for (const Id id : std::exchange(added_, {}))
    by_name_.erase({all_.extract(id).mapped().value.text(), id});
}

std::vector<Properties::Change> Properties::committed() const {
  std::vector<Change> additions;
  for (const auto& [id, property] : all_) {
    if (property.committed) additions.push_back({id, std::nullopt, property.committed});
  }
  return additions;
}

void Properties::archive(Archive& state) {
  state(all_, updated_, added_, removed_, last_id_);
  if (!state.is_restoring()) return;
  by_name_.clear();
  for (const auto& [id, property] : all_) {
    state.require(id <= last_id_ && property.value.kind() == Value::Kind::literal);
    if (!property.is_removed) by_name_.emplace(property.value.text(), id);
  }
  for (const std::vector<Id>* ids : {&updated_, &added_, &removed_}) {
    state.require(std::set(ids->begin(), ids->end()).size() == ids->size());
    for (const Id id : *ids) state.require(all_.contains(id));
  }
}

}  // namespace conatus::stdlib::artifacts
