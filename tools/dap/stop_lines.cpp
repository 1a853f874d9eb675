#include "tools/dap/stop_lines.h"

#include <algorithm>
#include <map>

namespace conatus::engine::dap {
namespace {

struct Lines {
  explicit Lines(const syntax::Span& span)
      : first(span.file->position(span.begin).line), last(span.file->position(span.end).line) {}

  [[nodiscard]] bool holds(std::uint32_t line) const { return first <= line && line <= last; }

  std::uint32_t first;
  std::uint32_t last;
};

// For each line on which something starts, the last line of its own text.
void add_starts(const Plan& plan, std::map<std::uint32_t, std::uint32_t>& starts) {
  const auto add = [&](const Lines& lines) {
    starts[lines.first] = std::max(starts[lines.first], lines.last);
  };
  Lines head(plan.trigger_span);
  if (!plan.conjunct_spans.empty() && plan.conjunct_spans.back().file != nullptr)
    head.last = Lines(plan.conjunct_spans.back()).last;
  add(head);
  for (const auto& step : plan.steps) {
    if (step->span.file == nullptr || step->kind == StepKind::join) continue;
    Lines lines(step->span);
    if (step->kind >= StepKind::branch) lines.last = lines.first;  // The rest is its block.
    add(lines);
  }
  for (const auto& inner : plan.sub_plans) add_starts(*inner, starts);
}

}  // namespace

std::vector<const Plan*> plans_in(Session& session, const std::set<std::string>& names_of_file) {
  std::vector<const Plan*> plans;
  for (const auto& program : session.system().programs().all()) {
    for (const Term& code : program->plans.all()) {
      const syntax::SourceFile* file = plan_of(code).trigger_span.file;
      if (file != nullptr && names_of_file.contains(file->name())) plans.push_back(&plan_of(code));
    }
  }
  return plans;
}

// In a formula, that formula. Otherwise the next one, but a line inside a plan stays in that plan.
std::uint32_t nearest_stop_line(const std::vector<const Plan*>& plans, std::uint32_t line) {
  const auto holds_line = [&](const Plan* plan) {
    return plan->span.file != nullptr && Lines(plan->span).holds(line);
  };
  const bool is_in_plan = std::ranges::any_of(plans, holds_line);
  std::map<std::uint32_t, std::uint32_t> starts;
  for (const Plan* plan : plans) {
    if (!is_in_plan || holds_line(plan)) add_starts(*plan, starts);
  }
  const auto next = starts.upper_bound(line);
  const bool goes_back =
      next == starts.end() || (next != starts.begin() && std::prev(next)->second >= line);
  return goes_back ? std::prev(next)->first : next->first;
}

}  // namespace conatus::engine::dap
