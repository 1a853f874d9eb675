#include "runtime/interface/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/plain_reader.h"

namespace conatus::engine {
namespace {

bool is_number(const Value& value) { return value.kind() == Value::Kind::number; }
bool is_truth(const Value& value) { return value.is("true", 0) || value.is("false", 0); }

bool is_like(const Value& usual, const Value& value) {
  if (is_number(usual))
    return is_number(value) && (std::isfinite(value.number()) || value == usual);
  return is_truth(usual) ? is_truth(value) : value.kind() == usual.kind();
}

// A host's language may have no atoms, so a string will do for one.
Value adapted_to(const Value& usual, const Value& value) {
  const bool is_atom = usual.kind() == Value::Kind::literal && usual.size() == 0;
  return is_atom && !is_truth(usual) && value.kind() == Value::Kind::string
             ? Value(Atom{value.text()})
             : value;
}

std::string kind_needed_by(const Value& usual) {
  return is_truth(usual) ? "true or false" : "a value like " + usual.to_string();
}

[[noreturn]] void refuse_parameter(const std::string& name, const std::string& expected,
                                   const std::string& found) {
  throw Error(fmt::format("the parameter {} needs {}, but got {}", name, expected, found));
}

std::string unknown_parameter(const std::string& name, const std::map<std::string, Value>& known) {
  const auto names = std::views::keys(known);
  const std::string help = syntax::did_you_mean(name, std::vector(names.begin(), names.end()));
  return fmt::format("there is no parameter named {}{}{}", name, help.empty() ? "" : "; ", help);
}

}  // namespace

void Parameters::declare(const std::string& name, const Value& usual,
                         const std::optional<Value>& domain) {
  if (domain) {
    const bool is_range = (domain->is("range", 2) || domain->is("whole", 2)) &&
                          std::ranges::all_of(domain->items(), is_number);
    if (!is_range && domain->kind() != Value::Kind::list)
      throw Error("expected range(Least, Most), whole(Least, Most) or a list after 'in', but got " +
                  domain->to_string());
    domains_.insert_or_assign(name, *domain);
  }
  usual_values_.insert_or_assign(name, usual);
  check(name, usual);
  Value& value = values_.try_emplace(name, usual).first->second;
  value = adapted_to(usual, value);
  check(name, value);
}

void Parameters::end_declarations() {
  has_project_ = true;
  std::vector<std::string> problems;
  std::erase_if(values_, [&](const auto& each) {
    if (usual_values_.contains(each.first)) return false;
    problems.push_back(unknown_parameter(each.first, usual_values_));
    return true;
  });
  if (!problems.empty()) throw Error(fmt::format("{}", fmt::join(problems, ", and ")));
}

void Parameters::set(const std::string& name, const Value& value) {
  if (has_project_ && !usual_values_.contains(name))
    throw Error(unknown_parameter(name, usual_values_));
  const auto usual = usual_values_.find(name);
  const Value adapted = usual != usual_values_.end() ? adapted_to(usual->second, value) : value;
  check(name, adapted);
  values_.insert_or_assign(name, adapted);
}

void Parameters::apply(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) throw Error("expected NAME=VALUE, but got " + setting);
  const std::string name = setting.substr(0, equals);
  set(name, read(name, setting.substr(equals + 1)));
}

Value Parameters::read(const std::string& name, const std::string& text) const {
  const Value usual = get(name);
  Value value = text;
  try {
    if (usual.kind() != Value::Kind::string) value = Value::parse(text);
  } catch (const Error&) {
    if (is_number(usual) && text.find_first_not_of("+-0123456789") == std::string::npos &&
        syntax::is_rounded_integer(text))
      throw;
    refuse_parameter(name, kind_needed_by(usual), text.empty() ? "nothing" : text);
  }
  if (!is_like(usual, value)) refuse_parameter(name, kind_needed_by(usual), text);
  check(name, value);
  return value;
}

void Parameters::check(const std::string& name, const Value& value) const {
  if (const auto usual = usual_values_.find(name);
      usual != usual_values_.end() && !is_like(usual->second, value))
    refuse_parameter(name, kind_needed_by(usual->second), value.to_string());
  if (!domains_.contains(name)) return;
  const Value& domain = domains_.at(name);
  if (domain.kind() == Value::Kind::list) {
    if (std::ranges::count(domain.items(), value) == 0)
      refuse_parameter(name, "one of " + domain.to_string(), value.to_string());
    return;
  }
  const bool is_whole = domain.text() == "whole";
  if (is_number(value) && value.number() >= domain[0].number() &&
      value.number() <= domain[1].number() &&
      (!is_whole || value.number() == std::trunc(value.number())))
    return;
  refuse_parameter(name,
                   fmt::format("a {}number from {} to {}", is_whole ? "whole " : "",
                               domain[0].to_string(), domain[1].to_string()),
                   value.to_string());
}

void Parameters::expect_reading(const std::string& name) {
  is_read_[name] = std::make_shared<std::atomic<bool>>();
}

std::vector<std::string> Parameters::unread() const {
  std::vector<std::string> names;
  for (const auto& [name, is_read] : is_read_) {
    if (!*is_read) names.push_back(name);
  }
  return names;
}

Value Parameters::get(const std::string& name) const {
  if (const auto expected = is_read_.find(name); expected != is_read_.end() && !*expected->second)
    *expected->second = true;
  if (const auto found = values_.find(name); found != values_.end()) return found->second;
  throw Error(unknown_parameter(name, values_));
}

}  // namespace conatus::engine
