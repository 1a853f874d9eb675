#include "runtime/agent/clock_conditions.h"

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_set.h>

#include "runtime/compile/formula_compiler.h"

namespace conatus::engine {
namespace {

// Whether it is a number, or changes at a steady rate with time.
bool is_linear(const Term& written, int depth) {
  const Term& term = written.value();
  if (term.has_form(Form::function)) {
    const std::string_view name = term[name_part].text();
    return name == "system.time" || name == "conatus.seconds";
  }
  if (!term.has_form(Form::expression) || depth == 0) return term.is_number();
  const auto operation = operator_of<Arithmetic>(term);
  const Term& last = term[term.compound().size - 1U].value();
  const bool is_scaling =
      (operation == Arithmetic::multiply && term[0].value().is_number()) ||
      ((operation == Arithmetic::multiply || operation == Arithmetic::divide) && last.is_number());
  return (operation == Arithmetic::add || operation == Arithmetic::subtract || is_scaling) &&
         is_linear(term[0], depth - 1) && is_linear(last, depth - 1);
}

// Such as conatus.seconds >= 60, which turns from false to true at most once.
bool is_threshold(const Term& formula) {
  return formula.has_form(Form::formula) && operator_of<Connective>(formula) < Connective::equal &&
         is_linear(formula[0], shallow_depth) && is_linear(formula[1], shallow_depth);
}

bool holds_after(Agent& agent, Worker& worker, const Term& formula, Time delay) {
  worker.clock_shift = delay;
  const absl::Cleanup restore = [&] { worker.clock_shift = {}; };
  return agent.solve(formula, nullptr, [] { return false; });
}

Time time_of_crossing(Agent& agent, Worker& worker, const Term& threshold) {
  constexpr Time tick = absl::Milliseconds(1);
  const Time now = agent.host().now();
  Time early = absl::Floor(now, tick);
  Time late = end_of_clock;
  if (!holds_after(agent, worker, threshold, late - now)) return never;
  while (late - early > tick) {
    const Time middle = early + absl::Floor((late - early) / 2, tick);
    (holds_after(agent, worker, threshold, middle - now) ? late : early) = middle;
  }
  return late;
}

}  // namespace

// The whole cannot hold before any part of it does that shares no variable with an earlier one.
Time next_chance_of(Agent& agent, Worker& worker, const Term& condition, Time next_tick) {
  const Evaluation evaluation(worker);
  absl::flat_hash_set<Word> earlier;
  Time chance = next_tick;
  for (const Located& conjunct : conjuncts_of({condition})) {
    const Term part = conjunct.term;
    const bool depends =
        any_variable(part, [&](const Term& each) { return earlier.contains(each.word()); });
    any_variable(part, [&](const Term& each) {
      earlier.insert(each.word());
      return false;
    });
    worker.forget_readings();
    if (depends || holds_after(agent, worker, part, {})) continue;
    if (worker.clock_grain == never) return never;
    if (is_threshold(part)) chance = std::max(chance, time_of_crossing(agent, worker, part));
  }
  return chance;
}

}  // namespace conatus::engine
