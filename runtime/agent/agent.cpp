#include "runtime/agent/agent.h"

#include <algorithm>

#include "runtime/agent/overruns.h"
#include "runtime/term/print.h"

namespace conatus::engine {

Agent::Agent(Host& host, Term name, const Program& program, const AgentOptions& options,
             std::uint64_t seed)
    : Member(std::move(name)),
      host_(&host),
      program_(&program),
      options_(&options),
      beliefs_(&program.beliefs),
      plans_(&program.plans),
      verbosity_(options.verbosity),
      random_(seed) {}

AgentExtras& Agent::more() {
  if (!extras_) extras_ = std::make_unique<AgentExtras>();
  return *extras_;
}

Term Agent::apply(const FunctionBase& function, std::span<const Term> arguments) {
  const auto& declared = static_cast<const Function&>(function);
  const auto waits = [](const Term& argument) {
    return !argument.is_ground() && (is_unknown(argument) || is_pending(argument));
  };
  if (!declared.takes_formula && std::ranges::any_of(arguments, waits)) return {};
  const Evaluation evaluation(*worker_);
  if (declared.apply != nullptr) {
    // Only an action takes an argument away.
    Call call(declared.signature, {const_cast<Term*>(arguments.data()), arguments.size()},
              worker_->unifier, *this);
    Term result = declared.apply(call);
    if (result.is_number()) return number_term(result.number());
    return result;
  }
  std::vector<Term> all(arguments.begin(), arguments.end());
  all.push_back(Term::variable());
  const Term goal = structure_of(declared.predicate, all);
  Term result;
  solve(goal, nullptr, [&] {
    result = resolve(all.back(), this);
    return false;
  });
  if (!result.is_number()) {
    throw TermError(std::string(declared.signature.name()) + " got no number from " +
                    abridged(goal));
  }
  return result;
}

void Agent::print(std::string_view line) {
  note_change();
  auto output = std::make_unique<Output>();
  output->line = Term::string(line);
  output_.push(std::move(output));
}

void Agent::write(std::string_view text) {
  print(text);
  output_.back()->is_bare = true;
}

void Agent::report(syntax::Diagnostic diagnostic) {
  auto output = std::make_unique<Output>();
  output->diagnostic = std::make_unique<syntax::Diagnostic>(std::move(diagnostic));
  output_.push(std::move(output));
}

void Agent::add_output(Output output) {
  note_change();
  output_.push(std::make_unique<Output>(std::move(output)));
}

Time Agent::note_clock_reading(Time grain) {
  worker_->clock_grain = std::min(worker_->clock_grain, grain);
  return worker_->clock_shift;
}

void Agent::pay(std::int64_t steps) { overruns::pay(*this, steps); }

}  // namespace conatus::engine
