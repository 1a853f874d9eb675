#include "tools/run/ending.h"

#include <fmt/format.h>

#include "runtime/interface/parameter_changes.h"
#include "tools/command/command.h"
#include "tools/command/signals.h"

namespace conatus::engine::cli {
namespace {

std::string mebibytes(std::int64_t bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1U << 20U));
}

std::string statistics_table(const System& system, const SystemOptions& options,
                             const cluster::RankStatistics& total) {
  const Statistics counts = system.statistics();
  std::string table;
  const auto row = [&](std::string_view name, const auto& value) {
    table += fmt::format("{:<20}{}\n", name, value);
  };
  row("seed", options.seed);
  row("wall time", fmt::format("{:.3f} s", to_seconds(system.clock().wall_time())));
  if (system.clock().is_simulated())
    row("virtual time", fmt::format("{:.3f} s", to_seconds(system.now())));
  row("agents", counts.agents);
  row("rounds", counts.rounds);
  row("cycles", total.cycles);
  row("query steps", total.query_steps);
  row("messages", counts.messages);
  row("unhandled failures", counts.unhandled_failures);
  row("peak term memory", fmt::format("{:.1f} KiB", static_cast<double>(total.peak_bytes) / 1024));
  row("peak process memory", mebibytes(total.peak_process_bytes));
  return table;
}

std::string table_of_ranks(const std::vector<cluster::RankStatistics>& ranks) {
  std::string table;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const cluster::RankStatistics& each = ranks[rank];
    table += fmt::format("rank {:<15}{} agents, {} cycles, {}\n", rank, each.agents, each.cycles,
                         mebibytes(each.peak_process_bytes));
  }
  return table;
}

std::string profile_table(const std::vector<Profile::Row>& rows) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  std::chrono::nanoseconds total(1);
  for (const Profile::Row& row : rows) total += row.time;
  std::string table = fmt::format("{:>10} {:>6} {:>11} {:>11} {:>11}  {}\n", "own ms", "%", "tried",
                                  "used", "steps", "plan or rule");
  for (const Profile::Row& row : rows) {
    table += fmt::format("{:>10.2f} {:>6.1f} {:>11} {:>11} {:>11}  {}  {}\n",
                         Milliseconds(row.time).count(), 100 * (Milliseconds(row.time) / total),
                         row.tried, row.used, row.steps, syntax::describe(row.span), row.name);
  }
  return table;
}

void summarise_failures(const System& system, const SystemOptions& options, Console& console) {
  const Statistics counts = system.statistics();
  if (counts.unhandled_failures == 0 && system.exit_status() == 0) return;
  std::string message = fmt::format("the program stopped with status {}", system.exit_status());
  if (counts.unhandled_failures > 0) {
    message = fmt::format("{} failure{} had no plan to handle {}", counts.unhandled_failures,
                          counts.unhandled_failures == 1 ? "" : "s",
                          counts.unhandled_failures == 1 ? "it" : "them");
  }
  if (counts.unexplained_failures > 0)
    message += fmt::format(" ({} not shown)", counts.unexplained_failures);
  console.reported({.severity = syntax::Severity::note,
                    .message = fmt::format("{}; this run had --seed {}", message, options.seed)});
}

}  // namespace

int conclude(Session& session, const RunRequest& request, Console& console,
             const std::vector<cluster::RankStatistics>& ranks) {
  const System& system = session.system();
  const cluster::RankStatistics total =
      ranks.empty() ? cluster::statistics_of(system, system.population().size()) : total_of(ranks);
  report_unread_changes(session);
  for (const auto& [name, value] : session.metrics())
    console.say(fmt::format("metric {} = {}\n", name, value));
  summarise_failures(system, request.system, console);
  if (request.system.profile) console.say(profile_table(total.profile));
  if (request.shows_statistics)
    console.say(statistics_table(system, request.system, total) + table_of_ranks(ranks));
  int status = system.exit_status();
  if (status == 0 && request.is_strict && system.statistics().unhandled_failures > 0)
    status = status_failed;
  return console.finish() ? status : status_failed;
}

// Freeing a million agents one by one would only keep the user waiting. A plugin's may hold files.
int exit_soon([[maybe_unused]] Session& session, int status) {
#ifndef __SANITIZE_ADDRESS__
  if (!session.has_users_code()) exit_now(status);
#endif
  return status;
}

}  // namespace conatus::engine::cli
