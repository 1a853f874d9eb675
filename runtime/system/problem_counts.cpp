#include "runtime/system/problem_counts.h"

#include <fmt/format.h>

#include <utility>

namespace conatus::engine {

std::size_t ProblemCounts::room_at(const ProblemPlace& place) const {
  constexpr std::size_t most_in_one_place = 3;
  constexpr std::size_t most_places = 100;
  const auto found = shown_.find(place);
  if (found != shown_.end()) return most_in_one_place - found->second;
  return shown_.size() < most_places ? most_in_one_place : 0;
}

void ProblemCounts::hold_back(const syntax::Diagnostic& problem, std::uint64_t count) {
  // A program can make up names, and so places, without end.
  constexpr std::size_t most_places = 1000;
  ProblemPlace place(problem);
  if (const auto found = held_indexes_.find(place); found != held_indexes_.end()) {
    held_[found->second].count += count;
  } else if (held_.size() < most_places) {
    held_indexes_.emplace(std::move(place), held_.size());
    const std::string where =
        problem.span.file != nullptr ? " at " + syntax::describe(problem.span) : "";
    held_.push_back({fmt::format("{}, such as: {}", where, problem.message), count});
  } else {
    held_elsewhere_ += count;
  }
}

std::optional<syntax::Diagnostic> ProblemCounts::take_summary() {
  if (held_.empty()) return std::nullopt;
  syntax::Diagnostic summary = {.severity = syntax::Severity::note};
  std::uint64_t total = held_elsewhere_;
  for (const Held& each : held_) {
    summary.notes.push_back(fmt::format("{}{}", each.count, each.first));
    total += each.count;
  }
  if (held_elsewhere_ > 0)
    summary.notes.push_back(fmt::format("{} in other places", held_elsewhere_));
  summary.message =
      fmt::format("{} more {} not shown", total, total == 1 ? "problem was" : "problems were");
  held_.clear();
  held_indexes_.clear();
  held_elsewhere_ = 0;
  return summary;
}

}  // namespace conatus::engine
