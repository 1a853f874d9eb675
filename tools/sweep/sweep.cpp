// conatus sweep
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "runtime/term/meter.h"
#include "stdlib/data/files.h"
#include "tools/cluster/agreement.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/shell_word.h"
#include "tools/command/signals.h"
#include "tools/sweep/peer_files.h"
#include "tools/sweep/progress.h"
#include "tools/sweep/result_store.h"
#include "tools/sweep/runner.h"
#include "tools/sweep/summary.h"
#include "tools/sweep/worker_ranks.h"
#include "tools/sweep/workers.h"

namespace conatus::engine::sweeps {
namespace {

// Throws Error.
void check_flags(const cli::SweepRequest& request) {
  for (const std::string& variation : request.variations) {
    const std::string name = variation.substr(0, variation.find('='));
    const auto sets_it = [&](const std::string& setting) {
      return setting.starts_with(name + "=");
    };
    if (std::ranges::any_of(request.settings, sets_it))
      throw Error(name + " is both set and varied");
  }
  if (request.plot.empty()) return;
  namespace fs = std::filesystem;
  const fs::path plot = data::real_path(request.plot);
  if (plot == data::real_path(request.out)) throw Error("--out and --plot name the same file");
  if (!fs::is_directory(plot.parent_path()))
    throw Error(
        fmt::format("cannot write {}: there is no such folder", request.plot.generic_string()));
}

// Throws Error. Only a new value of a parameter can make such a run go on.
void refuse_ended_run(const cli::SweepRequest& request, Session& session) {
  if (!session.system().scheduler().has_ended() || !request.variations.empty() ||
      !request.settings.empty())
    return;
  throw Error(
      fmt::format("the run had ended when {} was saved, so every seed would give the same; "
                  "save it earlier, with --until",
                  request.restored.generic_string()));
}

constexpr std::string_view other_version = "it read another version of the project";

std::string version_of_project(const cli::SweepRequest& request, Session& session) {
  return stamp_of(request, session).facts.at("sources");
}

syntax::Diagnostics load(cli::SweepRequest& request, Session& session) {
  if (request.restored.empty()) return prepare(session, request);
  syntax::Diagnostics diagnostics = restore(session, request, request.snapshot);
  session.environment_host().close();  // Each run makes its own.
  return diagnostics;
}

// Gives whether it is still as the sweep found it.
bool load_again(cli::SweepRequest& request, Session& session, const std::string& version) {
  return !syntax::has_errors(load(request, session)) &&
         version_of_project(request, session) == version;
}

class Sweep {
 public:
  Sweep(const cli::SweepRequest& request, Runner& runner, cli::Console& console)
      : request_(&request),
        runner_(&runner),
        console_(&console),
        design_(request.variations, request.first_seed, request.last_seed,
                runner.session().parameters()),
        results_(design_),
        store_(request, runner.session(), results_),
        peer_files_(request, runner.session()),
        version_(version_of_project(request, runner.session())) {
    store_.expect(peer_files_.inputs());
  }

  int run(WorkerRanks& ranks) {
    std::deque<std::size_t> pending;
    for (std::size_t run = 0; run < design_.runs(); ++run) {
      if (!results_.of(run)) pending.push_back(run);
    }
    if (pending.size() < design_.runs())
      console_->say(fmt::format("resuming: {} has {} of the {} runs\n{}",
                                store_.path().generic_string(), design_.runs() - pending.size(),
                                design_.runs(), store_.caveat()));
    if (results_.other_rows() > 0)
      console_->say(
          fmt::format("{} of its rows are not of this sweep; they stay, and are not averaged\n",
                      results_.other_rows()));
    // Those that are cut short are waited for only once the rows are safe.
    Workers workers(version_);
    do_runs(pending, workers, ranks);
    const bool is_finished = !cli::is_cut_short() && !different_file_;
    for (const std::string& name : peer_files_.created()) {
      if (!store_.has_input(name)) store_.mark_written(name);
    }
    store_.close(is_finished);
    if (!is_finished) {
      explain_early_end();
      return cli::status_failed;
    }
    summarise();
    return conclude();
  }

 private:
  void do_runs(std::deque<std::size_t>& pending, Workers& workers, WorkerRanks& ranks) {
    ProgressBar bar(pending.size());
    while (!cli::is_cut_short() && (!pending.empty() || workers.size() + ranks.size() > 0)) {
      for (; !pending.empty() && workers.size() < request_->jobs; pending.pop_front())
        start(pending.front(), workers);
      ranks.hand_out(pending);
      Outcomes ended =
          workers.collect(ranks.size() > 0 ? rank_poll_interval : Workers::usual_patience);
      ranks.collect(ended);
      if (!ended.empty()) note_changed_files();
      if (!doubtful_files_.empty()) {
        ended = repeat(std::move(ended), workers, ranks);
      }
      for (auto& [run, outcome] : ended) {
        if (outcome.failure.empty()) keep(run, outcome);
        if (outcome.failure == other_version) different_file_ = "the project";
        if (cli::is_cut_short()) continue;
        if (!(outcome.failure + outcome.remarks).empty())
          console_->say(bar.erasure() + complaint(run, outcome));
        console_->say(bar.advance());
      }
      if (different_file_) pending.clear();
      store_.save_soon();
    }
    console_->say(bar.erasure());
  }

  void start(std::size_t run, Workers& workers) {
    workers.start(run, [&](Spool& rows) { return runner_->perform(run, design_, rows); });
  }

  void note_changed_files() {
    for (const std::string& name : peer_files_.take_changed()) {
      if (!store_.is_written(name)) doubtful_files_.insert(name);
    }
  }

  void await_all(std::deque<std::size_t> runs, Outcomes& ended, Workers& workers,
                 WorkerRanks& ranks) {
    while (!cli::is_cut_short() && (!runs.empty() || workers.size() + ranks.size() > 0)) {
      for (; !runs.empty() && workers.size() < request_->jobs; runs.pop_front())
        start(runs.front(), workers);
      for (auto& each :
           workers.collect(ranks.size() > 0 ? rank_poll_interval : Workers::usual_patience))
        ended.insert(ended.end(), std::move(each));
      ranks.collect(ended);
    }
  }

  // A process's own output changes again when the runs are repeated, and a file that someone has
  // edited does not. Gives the outcomes that can be kept.
  Outcomes repeat(Outcomes ended, Workers& workers, WorkerRanks& ranks) {
    await_all({}, ended, workers, ranks);
    note_changed_files();
    while (!doubtful_files_.empty()) {
      const std::set<std::string> earlier = std::exchange(doubtful_files_, {});
      std::deque<std::size_t> runs;
      for (const auto& [run, outcome] : std::exchange(ended, {})) runs.push_back(run);
      await_all(std::move(runs), ended, workers, ranks);
      if (cli::is_cut_short()) return {};
      note_changed_files();
      for (const std::string& name : earlier) {
        if (doubtful_files_.erase(name) > 0) {
          store_.mark_written(name);
        } else if (!store_.is_as_expected(name)) {
          different_file_ = name;
        }
      }
      if (different_file_) return {};
    }
    return ended;
  }

  // The run fails if its row would not belong with the others.
  void keep(std::size_t run, Outcome& outcome) {
    const std::optional<std::string> different = store_.add(run, outcome);
    if (!different) return;
    outcome.failure = "it read another version of " + *different;
    different_file_ = different;
  }

  void explain_early_end() {
    if (different_file_) {
      console_->reported(syntax::error(
          {}, *different_file_ + " changed during the sweep, or differs between its machines",
          "every run must read the same files; put it back, or start the sweep again"));
    }
    std::string text = cli::is_cut_short() ? "interrupted" : "stopped";
    if (store_.can_resume()) {
      text += fmt::format(": {} has the finished runs, and the same command does the rest",
                          store_.path().generic_string());
    }
    if (store_.path() != request_->out)
      text += fmt::format("; {} is as it was", request_->out.generic_string());
    console_->say(text + "\n");
  }

  int conclude() {
    const std::size_t marked = results_.runs_with_problems();
    if (marked > 0) {
      console_->say(fmt::format(
          "in {} of {} runs a goal failed with no plan to handle it; the column `problems` marks "
          "them, and their means are given apart\n",
          marked, design_.runs()));
    }
    if (warned_ > 0) console_->say(fmt::format("{} of the runs gave warnings\n", warned_));
    if (failed_ > 0) {
      console_->say(
          fmt::format("{} of {} runs failed, and have no row; --resume tries only those again\n",
                      failed_, design_.runs()));
    }
    return marked + failed_ > 0 ? cli::status_failed : 0;
  }

  std::string complaint(std::size_t run, const Outcome& outcome) {
    constexpr std::size_t most_explained = 3;
    const bool has_failed = !outcome.failure.empty();
    failed_ += has_failed ? 1 : 0;
    warned_ += !has_failed && outcome.failed_goals == 0 ? 1 : 0;
    const bool is_explained = ++troubled_ <= most_explained;
    if (!has_failed && !is_explained) return "";
    std::string flags = fmt::format("--clock virtual --seed {}", design_.seed_of(run));
    if (request_->system.until != never)
      flags += fmt::format(" --until {}ms", to_milliseconds(request_->system.until));
    flags += cli::flags_of(*request_);
    for (const std::string& setting : design_.settings_of(run / design_.seeds()))
      flags += " --set " + cli::shell_word(setting);
    return fmt::format("the run with {} {}\n{}", flags,
                       has_failed ? "failed: " + outcome.failure : "reported a problem:",
                       is_explained ? outcome.remarks : "");
  }

  void summarise() {
    const std::set<std::string>& reported = results_.metric_names();
    std::vector<std::string> shown = request_->shown_metrics;
    if (shown.empty()) shown.assign(reported.begin(), reported.end());
    std::vector<Series> all;
    std::vector<Series> with_problems;
    for (const std::string& metric : shown) {
      if (!reported.contains(metric))
        console_->reported(syntax::warning({}, "no run reported the metric " + metric));
      all.push_back(estimate(design_, results_, metric, false));
      with_problems.push_back(estimate(design_, results_, metric, true));
    }
    if (all.empty() && !store_.tables().counts().empty() && request_->plot.empty()) return;
    if (all.empty()) {
      return console_->reported(syntax::warning(
          {}, "no run reported a metric", "a plan reports one with conatus.metric(Name, Value)"));
    }
    console_->wrote("", summary_text(design_, all, false));
    if (results_.runs_with_problems() > 0)
      console_->wrote("", summary_text(design_, with_problems, true));
    if (const auto series = store_.tables().series_file()) {
      console_->say(fmt::format("the series are in {0}; conatus view {0} plots them\n",
                                cli::shell_word(series->generic_string())));
    }
    if (request_->plot.empty()) return;
    tables::Bands bands = store_.tables().bands();
    if (!request_->shown_metrics.empty()) {
      std::erase_if(bands.charts,
                    [&](const auto& each) { return std::ranges::count(shown, each.first) == 0; });
    }
    data::replace_file(request_->plot, plot_svg(design_, all, bands));
  }

  const cli::SweepRequest* request_;
  Runner* runner_;
  cli::Console* console_;
  Design design_;
  Results results_;
  ResultStore store_;
  PeerFiles peer_files_;
  std::string version_;
  std::set<std::string> doubtful_files_;  // They have changed, and may be outputs or edits.
  std::size_t failed_ = 0;
  std::size_t warned_ = 0;
  std::size_t troubled_ = 0;
  std::optional<std::string> different_file_;
};

// Every rank calls this. It gives whether they may start, and otherwise rank 0 says why not.
bool ranks_agree(cluster::Job& job, const cli::SweepRequest& request, Session& session,
                 syntax::Diagnostics& diagnostics) {
  std::string facts = fmt::format("sweep {} {} {}", request.first_seed, request.last_seed,
                                  fmt::join(request.variations, " "));
  try {
    if (!syntax::has_errors(diagnostics)) facts += stamp_text(stamp_of(request, session));
  } catch (const Error& error) {
    diagnostics.push_back(syntax::error({}, error.what()));
  }
  return agree(job, {&session, &request, facts, &diagnostics}, diagnostics).has_value();
}

// On a rank other than 0, which is dismissed without a run if the design is wrong.
void help_sweep(cluster::Job& job, const cli::SweepRequest& request, Runner& runner) {
  PeerFiles peer_files(request, runner.session());
  work_for_rank_zero(job, request.jobs, [&](std::size_t run, Spool& rows) {
    const Design design(request.variations, request.first_seed, request.last_seed,
                        runner.session().parameters());
    Outcome outcome = runner.perform(run, design, rows);
    const std::set<std::string> changed = peer_files.take_changed();
    for (const cli::Input& input : peer_files.inputs()) {
      if (!changed.contains(input.name)) outcome.peer_files.push_back(input);
    }
    return outcome;
  });
}

// In a process that has not forked from the sweep's.
Outcome perform_alone(cli::SweepRequest& request, Runner& runner, std::size_t run,
                      const std::string& version, Spool& rows) {
  if (!load_again(request, runner.session(), version))
    return {.failure = std::string(other_version)};
  const Design design(request.variations, request.first_seed, request.last_seed,
                      runner.session().parameters());
  return runner.perform(run, design, rows);
}

int lead_sweep(const cli::SweepRequest& request, Runner& runner, cli::Console& console,
               WorkerRanks& ranks) {
  std::optional<Sweep> sweep;
  const auto set_up = [&] {
    check_flags(request);
    refuse_ended_run(request, runner.session());
    sweep.emplace(request, runner, console);
  };
  if (!console.attempt(set_up)) return cli::status_bad_input;
  int status = cli::status_failed;
  console.attempt([&] { status = sweep ? sweep->run(ranks) : status; });
  return console.finish() ? status : cli::status_failed;
}

}  // namespace
}  // namespace conatus::engine::sweeps

namespace conatus::engine::cli {

int sweep(SweepRequest request) {
  const std::unique_ptr<cluster::Job> job = cluster::Job::join();
  Console console;
  if (request.jobs == 0) request.jobs = usual_threads(job.get());
  const meter::Scope scope(request.system.limits);
  sweeps::Runner runner(request);
  Session& session = runner.session();
  if (std::optional<platform::Assignment> assignment = platform::own_assignment()) {
    sweeps::carry_out(std::move(*assignment),
                      [&](std::size_t run, const std::string& version, sweeps::Spool& rows) {
                        return sweeps::perform_alone(request, runner, run, version, rows);
                      });
  }
  syntax::Diagnostics diagnostics = sweeps::load(request, session);
  const bool may_start = job ? sweeps::ranks_agree(*job, request, session, diagnostics)
                             : !syntax::has_errors(diagnostics);
  const OrderlyEnd orderly_end;
  if (job && job->rank() != 0) {
    if (may_start) sweeps::help_sweep(*job, request, runner);
    return job->leave(0);
  }
  console.report(diagnostics);
  if (!may_start) return job ? job->leave(status_bad_input) : status_bad_input;
  sweeps::WorkerRanks ranks(job.get());
  const int status = sweeps::lead_sweep(request, runner, console, ranks);
  // Otherwise some may be dead or in a long run, and it is for the launcher to end them.
  if (!job || ranks.size() > 0 || is_cut_short()) return status;
  ranks.dismiss();
  return job->leave(status);
}

}  // namespace conatus::engine::cli
