#include "runtime/system/reports.h"

#include <fmt/format.h>

#include <utility>

namespace conatus::engine {

void Reports::commit(const Member& agent, const Output& output) {
  Observer& observer = *ports_->observer;
  if (output.is_bare) {
    observer.wrote(agent.name().text(), output.line.text());
  } else if (!output.line.is_empty()) {
    observer.printed(agent.name().text(), output.line.text());
  }
  if (output.diagnostic) {
    const bool is_shown = report(*output.diagnostic, agent.name().text());
    if (output.repeats > 0) hold_back(*output.diagnostic, output.repeats);
    if (output.is_unhandled_failure) {
      unhandled_failures_ += 1 + output.repeats;
      unexplained_failures_ += (is_shown ? 0 : 1) + output.repeats;
    }
  }
  if (output.goal_change) observer.goal_changed(agent.name().text(), *output.goal_change);
  if (output.measurement) ports_->environment->measured(agent, *output.measurement);
  if (output.row) ports_->environment->recorded(agent, *output.row);
  if (output.traced) observer.traced(agent.name().text(), *output.traced);
  if (output.mark != 0) observer.reached(output.mark);
}

void Reports::commit_problems(Agent& agent, std::size_t earlier) {
  Queue<Output>& output = agent.output();
  Queue<Output> problems;
  Output* next = output.back();
  for (std::size_t size = output.size(); size > earlier; --size) {
    Output* each = std::exchange(next, output.before(*next));
    if (!each->diagnostic) continue;
    output.remove(*each);
    problems.push_front(std::unique_ptr<Output>(each));
  }
  while (!problems.empty()) commit(agent, *problems.pop());
}

bool Reports::report(const syntax::Diagnostic& problem, std::string_view agent) {
  const std::size_t room = room_at(ProblemPlace(problem));
  if (room == 0) {
    hold_back(problem, 1);
    return false;
  }
  if (room < SIZE_MAX) count_shown(problem);
  syntax::Diagnostic shown = problem;
  shown.agent = agent;
  if (room == 1) shown.notes.emplace_back("further problems in this place are not shown");
  ports_->observer->reported(shown);
  return true;
}

std::size_t Reports::room_at(const ProblemPlace& place) const {
  constexpr std::size_t most_in_one_place = 3;
  constexpr std::size_t most_places = 100;
  if (ports_->observer->wants_every_problem()) return SIZE_MAX;
  const auto found = shown_.find(place);
  if (found != shown_.end()) return most_in_one_place - found->second;
  return shown_.size() < most_places ? most_in_one_place : 0;
}

void Reports::count_shown(const syntax::Diagnostic& problem) {
  ++shown_[ProblemPlace(problem)];
  ports_->replication->counted_problem(problem);
}

void Reports::hold_back(const syntax::Diagnostic& problem, std::uint64_t count) {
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

void Reports::summarise() {
  if (held_.empty()) return;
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
  ports_->observer->reported(summary);
}

}  // namespace conatus::engine
