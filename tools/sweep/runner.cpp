#include "tools/sweep/runner.h"

#include <fmt/format.h>

#include "tools/command/signals.h"
#include "tools/sweep/results.h"
#include "tools/tables/row_writer.h"

namespace conatus::engine::sweeps {

Outcome Runner::perform(std::size_t run, const Design& design, Spool& rows) {
  System& system = session_.system();
  const cli::OrderlyEnd orderly_end(&system);
  for (const std::string& setting : design.settings_of(run / design.seeds()))
    session_.parameters().apply(setting);
  session_.set_seed(design.seed_of(run));
  cli::InputLog inputs(session_);
  syntax::Diagnostics diagnostics;
  session_.start(diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) reported(each);
  if (syntax::has_errors(diagnostics))
    return {.failure = "it did not start", .remarks = first_problem_};
  tables::RowWriter writer(
      run_key(design, run), [&](const tables::RowBatch& batch) { rows.write(batch); },
      request_->tables.empty());
  session_.set_recorder(writer);
  system.run();
  session_.environment_host().close();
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

void Runner::reported(const syntax::Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == syntax::Severity::error;
  if (!has_error_ && (is_error || first_problem_.empty()))
    first_problem_ = syntax::render(diagnostic);
  has_error_ |= is_error;
}

}  // namespace conatus::engine::sweeps
