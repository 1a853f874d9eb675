#include "runtime/interface/variable_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace conatus::engine {

const std::string& VariableNames::name_of(const Term& variable) {
  if (const Entry* entry = find(variable)) return entry->name;
  const std::string_view written = variable_text(variable.cell().name);
  std::string name(written);
  for (std::size_t number = entries_.size(); name == "_" || find(name) != nullptr;)
    name = fmt::format("{}_{}", written == "_" ? "" : written, ++number);
  return add(std::move(name), variable).name;
}

Term VariableNames::variable(std::string_view name) {
  if (name == "_") return Term::variable();
  const Entry* entry = find(name);
  return (entry != nullptr ? *entry : add(std::string(name), Term::named_variable(name))).variable;
}

std::map<std::string, Term> VariableNames::all() const {
  std::map<std::string, Term> variables;
  for (const Entry& each : entries_) variables.emplace(each.name, each.variable);
  return variables;
}

const VariableNames::Entry* VariableNames::find(std::string_view name) const {
  if (entries_.size() > few) {
    const auto found = by_name_.find(absl::string_view(name.data(), name.size()));
    return found != by_name_.end() ? &entries_[found->second] : nullptr;
  }
  const Entry* found = std::ranges::find(entries_, name, &Entry::name);
  return found != entries_.end() ? found : nullptr;
}

const VariableNames::Entry* VariableNames::find(const Term& variable) const {
  if (entries_.size() > few) {
    const auto found = by_variable_.find(variable.word());
    return found != by_variable_.end() ? &entries_[found->second] : nullptr;
  }
  const Entry* found = std::ranges::find_if(
      entries_, [&](const Entry& each) { return each.variable.word() == variable.word(); });
  return found != entries_.end() ? found : nullptr;
}

const VariableNames::Entry& VariableNames::add(std::string name, Term variable) {
  entries_.push_back({std::move(name), std::move(variable)});
  if (entries_.size() > few) {
    for (std::size_t place = by_name_.size(); place < entries_.size(); ++place) {
      by_name_.emplace(entries_[place].name, place);
      by_variable_.emplace(entries_[place].variable.word(), place);
    }
  }
  return entries_.back();
}

}  // namespace conatus::engine
