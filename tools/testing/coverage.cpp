#include "tools/testing/coverage.h"

#include <fmt/format.h>

#include "runtime/term/print.h"
#include "tools/testing/fixture.h"

namespace conatus::engine::testing {

void Coverage::add(const std::set<const Program*>& programs, const std::set<const Plan*>& used) {
  for (const Program* program : programs) {
    for (const Term& code : program->plans.all()) add(plan_of(code), used);
  }
}

void Coverage::add(const Plan& plan, const std::set<const Plan*>& used) {
  if (plan.span.file == nullptr || is_built_in(plan.span) || is_test(plan)) return;
  Entry& entry = plans_[{usual_form(plan.span.file->path()), plan.span.begin}];
  entry.line = plan.span.file->position(plan.span.begin).line;
  entry.trigger = fmt::format("{}{}", spelling(plan.kind), abridged(plan.head));
  entry.is_used = entry.is_used || used.contains(&plan);
  for (const auto& inner : plan.sub_plans) add(*inner, used);
}

std::string Coverage::report() const {
  std::string unused;
  std::size_t used = 0;
  for (const auto& [place, entry] : plans_) {
    used += entry.is_used ? 1 : 0;
    if (!entry.is_used)
      unused +=
          fmt::format("  {}:{}  {}\n", place.first.generic_string(), entry.line, entry.trigger);
  }
  return fmt::format("coverage: {} of {} plans were used{}\n{}", used, plans_.size(),
                     unused.empty() ? "" : "; these never were:", unused);
}

}  // namespace conatus::engine::testing
