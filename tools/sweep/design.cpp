#include "tools/sweep/design.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/cli/options.h"

namespace conatus::engine::sweeps {
namespace {

constexpr std::size_t most_runs = 1'000'000;

[[noreturn]] void refuse_size() { throw Error(fmt::format("a sweep may have {} runs", most_runs)); }

// With `spares_brackets`, a list or a structure stays in one piece.
std::vector<std::string> split(const std::string& text, char separator, bool spares_brackets) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char each : text) {
    if (spares_brackets)
      depth += static_cast<int>(each == '[' || each == '(') -
               static_cast<int>(each == ']' || each == ')');
    if (each == separator && depth <= 0) {
      parts.emplace_back();
    } else {
      parts.back() += each;
    }
  }
  return parts;
}

std::vector<std::string> steps_of(const std::string& range) {
  std::vector<double> numbers;
  for (const std::string& part : split(range, ':', false))
    numbers.push_back(cli::parse_number<double>(part).value_or(NAN));
  const double steps = numbers.size() == 3 ? (numbers[1] - numbers[0]) / numbers[2] : NAN;
  if (!std::isfinite(steps) || steps < 0 || !std::isfinite(numbers[2]))
    throw Error("expected FROM:TO:STEP, with a step that leads from FROM to TO, but got " + range);
  if (steps >= most_runs) refuse_size();
  // Rounded, so that 0:1:0.1 has 0.3 and ends at 1.
  constexpr double rounding = 1e-9;
  std::vector<std::string> texts;
  for (std::size_t index = 0; index <= static_cast<std::size_t>(steps + rounding); ++index) {
    const double number = numbers[0] + (static_cast<double>(index) * numbers[2]);
    texts.push_back(
        fmt::format("{:.13g}", std::abs(number) < std::abs(numbers[2]) * rounding ? 0 : number));
  }
  return texts;
}

Variation read_variation(const std::string& text, const Parameters& parameters) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw Error("expected NAME=A,B,C or NAME=FROM:TO:STEP, but got " + text);
  Variation variation{text.substr(0, equals)};
  const Value::Kind kind = parameters.get(variation.name).kind();
  std::set<std::string> seen;
  for (const std::string& item : split(text.substr(equals + 1), ',', kind != Value::Kind::string)) {
    const bool is_range = kind == Value::Kind::number && item.find(':') != std::string::npos;
    for (const std::string& each : is_range ? steps_of(item) : std::vector{item}) {
      if (!seen.insert(
                   text_of(variation.values.emplace_back(parameters.read(variation.name, each))))
               .second)
        throw Error(fmt::format("--vary gives {} the value {} twice", variation.name, each));
    }
  }
  return variation;
}

}  // namespace

std::string text_of(const Value& value) {
  if (value.kind() == Value::Kind::number) return fmt::format("{}", value.number());
  return value.kind() == Value::Kind::string ? value.text() : value.to_source();
}

Design::Design(const std::vector<std::string>& variations, std::uint64_t first_seed,
               std::uint64_t last_seed, const Parameters& parameters)
    : first_seed_(first_seed) {
  if (last_seed - first_seed >= most_runs) refuse_size();
  runs_ = seeds_ = last_seed - first_seed + 1;
  for (const std::string& text : variations) {
    Variation variation = read_variation(text, parameters);
    if (std::ranges::count(variations_, variation.name, &Variation::name) > 0)
      throw Error(variation.name + " is varied twice");
    if (variation.name == "seed")
      throw Error("a parameter named seed cannot be varied, since --seeds has that column");
    runs_ *= variation.values.size();
    if (runs_ > most_runs) refuse_size();
    variations_.push_back(std::move(variation));
  }
}

std::vector<Value> Design::values_of(std::size_t condition) const {
  std::vector<Value> values;
  std::size_t stride = conditions();
  for (const Variation& each : variations_) {
    stride /= each.values.size();
    values.push_back(each.values[condition / stride % each.values.size()]);
  }
  return values;
}

std::vector<std::string> Design::settings_of(std::size_t condition) const {
  std::vector<std::string> settings;
  for (const Value& value : values_of(condition))
    settings.push_back(variations_[settings.size()].name + "=" + text_of(value));
  return settings;
}

}  // namespace conatus::engine::sweeps
