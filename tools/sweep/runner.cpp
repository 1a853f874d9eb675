#include "tools/sweep/runner.h"

#include <fmt/format.h>

#include "runtime/interface/parameter_changes.h"
#include "tools/command/signals.h"
#include "tools/sweep/results.h"
#include "tools/tables/row_writer.h"

namespace conatus::engine::sweeps {

Outcome Runner::perform(std::size_t run, const Design& design, Spool& rows) {
  System& system = session_.system();
  const cli::OrderlyEnd orderly_end(&system);
  cli::InputLog inputs(session_);
  const syntax::Diagnostics diagnostics =
      start(design.seed_of(run), design.settings_of(run / design.seeds()));
  for (const syntax::Diagnostic& each : diagnostics) reported(each);
  if (syntax::has_errors(diagnostics))
    return {.failure = "it did not start", .remarks = first_problem_};
  tables::RowWriter writer(
      run_key(design, run), [&](const tables::RowBatch& batch) { rows.write(batch); },
      request_->tables.empty());
  session_.set_recorder(writer);
  system.run();
  session_.environment_host().close();
  report_unread_changes(session_);
  writer.flush();
  Outcome outcome{.metrics = session_.metrics(),
                  .failed_goals = system.statistics().unhandled_failures,
                  .inputs = inputs.take(),
                  .remarks = first_problem_};
  if (outcome.failed_goals > 0 && request_->is_strict)
    outcome.failure = "a failure had no plan to handle it";
  if (system.exit_status() != 0)
    outcome.failure = fmt::format("it stopped with status {}", system.exit_status());
  if (outcome.remarks.empty() && outcome.metrics.empty() && writer.is_empty())
    outcome.remarks = "it reported no metric\n";
  return outcome;
}

syntax::Diagnostics Runner::start(std::uint64_t seed, std::vector<std::string> settings) {
  syntax::Diagnostics diagnostics;
  if (request_->restored.empty()) {
    for (const std::string& setting : settings) session_.parameters().apply(setting);
    session_.set_seed(seed);
    session_.start(diagnostics);
    return diagnostics;
  }
  snapshot::Branch branch = cli::branch_of(*request_);
  branch.seed = seed;
  branch.clock = ClockKind::simulated;
  std::ranges::move(settings, std::back_inserter(branch.settings));
  try {
    session_.restore(request_->snapshot, branch, request_->restored.generic_string());
  } catch (const Error& error) {
    diagnostics.push_back(syntax::error({}, error.what()));
  }
  return diagnostics;
}

void Runner::reported(const syntax::Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == syntax::Severity::error;
  if (!has_error_ && (is_error || first_problem_.empty()))
    first_problem_ = syntax::render(diagnostic);
  has_error_ |= is_error;
}

}  // namespace conatus::engine::sweeps
