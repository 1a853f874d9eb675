#include "runtime/term/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "conatus/value.h"
#include "runtime/platform/machine.h"

namespace conatus::engine {
namespace {

struct LimitRow {
  std::string_view name;
  Limit limit;
  std::uint64_t least;  // Below this, it would not be noticed in time.
  std::uint64_t most;
};

constexpr std::uint64_t vast = 1'000'000'000'000'000;
constexpr std::array<LimitRow, 12> limit_rows = {{
    {"memory", &Limits::memory, 10'000'000, vast},
    {"steps", &Limits::steps, 1'000'000, vast},
    {"nested_steps", &Limits::nested_steps, 1000, vast},
    {"action_steps", &Limits::action_steps, 1000, vast},
    {"instant", &Limits::instant, 100'000, vast},
    {"depth", &Limits::depth, 1, 1'000'000'000},
    {"text", &Limits::text, 10'000, 2'000'000'000},
    {"backlog", &Limits::backlog, 1, 1'000'000'000},
    {"agents", &Limits::agents, 1, 100'000'000},
    {"source", &Limits::source, 1, 2'000'000'000},
    // These two are bounded by the C++ stack.
    {"nesting", &Limits::nesting, 1, 1000},
    {"operators", &Limits::operators, 1, 4000},
}};

}  // namespace

// The rest is room for what is not counted, and for going over while a goal is being failed.
std::uint64_t usual_memory_limit() {
  constexpr std::uint64_t megabyte = 1'000'000;
  static const std::uint64_t megabytes =
      std::clamp<std::uint64_t>(platform::available_memory() / 3 / megabyte, 10, 4000);
  return megabytes * megabyte;
}

Limits limits_in_host() { return {.nested_steps = 5'000'000}; }  // About a tenth of a second.

Limits limits_in_frames() { return {.nested_steps = 4000, .action_steps = 10'000, .depth = 2500}; }

Limits outside_frames(Limits limits) {
  const Limits usual = limits_in_host();
  for (const Limit limit : {&Limits::nested_steps, &Limits::action_steps, &Limits::depth})
    limits.*limit = std::max(limits.*limit, usual.*limit);
  return limits;
}

void Limits::set(std::string_view name, double value) {
  const auto* const row = std::ranges::find(limit_rows, name, &LimitRow::name);
  if (row == limit_rows.end()) {
    std::array<std::string_view, limit_rows.size()> names;
    std::ranges::transform(limit_rows, names.begin(), &LimitRow::name);
    throw Error(
        fmt::format("there is no limit named {}; there are {}", name, fmt::join(names, ", ")));
  }
  if (value < static_cast<double>(row->least) || value > static_cast<double>(row->most) ||
      value != std::floor(value)) {
    throw Error(fmt::format("the limit {} needs a whole number from {} to {}, but got {}", name,
                            row->least, row->most, value));
  }
  this->*row->limit = static_cast<std::uint64_t>(value);
}

std::string_view name_of(Limit limit) {
  return std::ranges::find(limit_rows, limit, &LimitRow::limit)->name;
}

std::vector<Limit> changed_in(const Limits& limits) {
  std::vector<Limit> changed;
  for (const LimitRow& row : limit_rows) {
    if (limits.*row.limit != Limits().*row.limit) changed.push_back(row.limit);
  }
  return changed;
}

std::string describe(const Limits& limits, Limit limit) {
  return fmt::format("the limit {}={}", name_of(limit), limits.*limit);
}

LimitError::LimitError(std::string_view problem, const Limits& limits, Limit limit)
    : std::runtime_error(fmt::format("{}, over {}", problem, describe(limits, limit))),
      limit_(limit) {}

}  // namespace conatus::engine
