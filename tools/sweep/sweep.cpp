// conatus sweep
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <deque>

#include "stdlib/data/files.h"
#include "tools/cluster/agreement.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/sweep/crew.h"
#include "tools/sweep/ledger.h"
#include "tools/sweep/progress.h"
#include "tools/sweep/summary.h"
#include "tools/sweep/workers.h"

namespace conatus::engine::sweeps {
namespace {

volatile std::sig_atomic_t received_signal = 0;

// Drops a run's printing, and keeps its first problem.
class Silence final : public Listener {
 public:
  void printed(std::string_view /*agent*/, std::string_view /*line*/) override {}
  void reported(const syntax::Diagnostic& diagnostic) override {
    const bool is_error = diagnostic.severity == syntax::Severity::error;
    if (!has_error_ && (is_error || first_problem.empty()))
      first_problem = syntax::render(diagnostic);
    has_error_ |= is_error;
  }

  std::string first_problem;

 private:
  bool has_error_ = false;
};

// Safe to paste into a shell.
std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 ||
           std::string_view("_=.,/-").find(static_cast<char>(each)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char each : text) quoted += each == '\'' ? "'\\''" : std::string(1, each);
  return quoted + "'";
}

// In the run's own process.
Outcome perform(std::size_t run, const Design& design, bool is_strict, Session& session,
                Silence& silence) {
  for (const std::string& setting : design.settings_of(run / design.seeds()))
    session.parameters().apply(setting);
  session.set_seed(design.seed_of(run));
  syntax::Diagnostics diagnostics;
  session.start(diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) silence.reported(each);
  if (syntax::has_errors(diagnostics))
    return {.failure = "it did not start", .problems = silence.first_problem};
  System& system = session.system();
  system.run();
  session.stage().close();
  Outcome outcome{.metrics = session.metrics(), .problems = silence.first_problem};
  const bool has_unhandled = system.statistics().unhandled_failures > 0;
  if (has_unhandled && is_strict) outcome.failure = "a failure had no plan to handle it";
  if (system.exit_status() != 0)
    outcome.failure = fmt::format("it stopped with status {}", system.exit_status());
  if (outcome.problems.empty() && outcome.metrics.empty())
    outcome.problems = "it reported no metric\n";
  return outcome;
}

class Sweep {
 public:
  Sweep(const cli::SweepRequest& request, Session& session, Silence& silence, cli::Console& console)
      : request_(&request),
        session_(&session),
        silence_(&silence),
        console_(&console),
        design_(request.variations, request.first_seed, request.last_seed, session.parameters()),
        results_(design_),
        ledger_(request, session, results_) {
    for (const Variation& varied : design_.variations()) {
      const auto sets_it = [&](const std::string& setting) {
        return setting.starts_with(varied.name + "=");
      };
      if (std::ranges::any_of(request.settings, sets_it))
        throw Error(varied.name + " is both set and varied");
    }
    if (request.plot.empty()) return;
    namespace fs = std::filesystem;
    const fs::path plot = fs::weakly_canonical(fs::absolute(request.plot));
    if (plot == fs::weakly_canonical(fs::absolute(request.out)))
      throw Error("--out and --plot name the same file");
    if (!fs::is_directory(plot.parent_path()))
      throw Error(fmt::format("cannot write {}: there is no such folder", request.plot.string()));
  }

  int run(Crew& crew) {
    std::deque<std::size_t> pending;
    for (std::size_t run = 0; run < design_.runs(); ++run) {
      if (!results_.of(run)) pending.push_back(run);
    }
    if (pending.size() < design_.runs())
      console_->say(fmt::format("resuming: {} has {} of the {} runs\n", request_->out.string(),
                                design_.runs() - pending.size(), design_.runs()));
    if (results_.other_rows() > 0)
      console_->say(
          fmt::format("{} of its rows are not of this sweep; they stay, and are not averaged\n",
                      results_.other_rows()));
    if (request_->resumes && pending.size() < design_.runs())
      console_->say("--resume takes it on trust that they had the same sources and settings\n");
    do_runs(pending, crew);
    ledger_.close(received_signal == 0);
    if (received_signal != 0) {
      console_->say(
          fmt::format("interrupted: {} has the finished runs, and the same command does the rest\n",
                      request_->out.string()));
      return 128 + received_signal;
    }
    summarise();
    if (troubled_ > failed_)
      console_->say(
          fmt::format("{} of the runs in the file reported problems\n", troubled_ - failed_));
    if (failed_ == 0) return 0;
    console_->say(
        fmt::format("{} of {} runs failed, and have no row; --resume tries only those again\n",
                    failed_, design_.runs()));
    return cli::status_failed;
  }

 private:
  void do_runs(std::deque<std::size_t>& pending, Crew& crew) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      // One that is ignored, as under nohup, stays so.
      if (std::signal(number, [](int received) { received_signal = received; }) == SIG_IGN &&
          number == SIGHUP)
        std::signal(number, SIG_IGN);
    }
    ProgressBar bar(pending.size());
    Workers workers;
    while (received_signal == 0 && (!pending.empty() || workers.size() + crew.size() > 0)) {
      for (; !pending.empty() && workers.size() < request_->jobs; pending.pop_front()) {
        workers.start(pending.front(), [&] {
          return perform(pending.front(), design_, request_->is_strict, *session_, *silence_);
        });
      }
      crew.hand_out(pending);
      Outcomes ended = workers.collect(crew.size() > 0 ? crew_patience : Workers::usual_patience);
      crew.collect(ended);
      for (const auto& [run, outcome] : ended) {
        if (outcome.failure.empty()) {
          results_.add(run, outcome.metrics);
          ledger_.note_change();
        }
        if (received_signal == 0 && !(outcome.failure + outcome.problems).empty())
          console_->say(bar.erasure() + complaint(run, outcome));
        console_->say(bar.advance());
      }
      ledger_.save_soon();
    }
    console_->say(bar.erasure());
  }

  std::string complaint(std::size_t run, const Outcome& outcome) {
    constexpr std::size_t most_explained = 3;
    const bool has_failed = !outcome.failure.empty();
    failed_ += has_failed ? 1 : 0;
    const bool is_explained = ++troubled_ <= most_explained;
    if (!has_failed && !is_explained) return "";
    std::string flags = fmt::format("--clock virtual --seed {}", design_.seed_of(run));
    for (const auto& settings : {request_->settings, design_.settings_of(run / design_.seeds())}) {
      for (const std::string& setting : settings) flags += " --set " + shell_word(setting);
    }
    return fmt::format("the run with {} {}\n{}", flags,
                       has_failed ? "failed: " + outcome.failure : "reported a problem:",
                       is_explained ? outcome.problems : "");
  }

  void summarise() {
    const std::set<std::string>& reported = results_.metric_names();
    std::vector<std::string> shown = request_->shown_metrics;
    if (shown.empty()) shown.assign(reported.begin(), reported.end());
    std::vector<Series> all;
    for (const std::string& metric : shown) {
      if (!reported.contains(metric))
        console_->reported(syntax::warning({}, "no run reported the metric " + metric));
      all.push_back(estimate(design_, results_, metric));
    }
    if (all.empty()) {
      return console_->reported(syntax::warning(
          {}, "no run reported a metric", "a plan reports one with conatus.metric(Name, Value)"));
    }
    console_->wrote("", summary_text(design_, all));
    if (!request_->plot.empty()) data::replace_file(request_->plot, plot_svg(design_, all));
  }

  const cli::SweepRequest* request_;
  Session* session_;
  Silence* silence_;
  cli::Console* console_;
  Design design_;
  Results results_;
  Ledger ledger_;
  std::size_t failed_ = 0;
  std::size_t troubled_ = 0;
};

// Every rank calls this. It gives whether they may start, and otherwise rank 0 says why not.
bool ranks_agree(cluster::Job& job, const cli::SweepRequest& request, Session& session,
                 syntax::Diagnostics& diagnostics) {
  std::string facts = fmt::format("sweep {} {} {}", request.first_seed, request.last_seed,
                                  fmt::join(request.variations, " "));
  try {
    if (!syntax::has_errors(diagnostics)) facts += identity_of(request, session);
  } catch (const Error& error) {
    diagnostics.push_back(syntax::error({}, error.what()));
  }
  return agree(job, {&session, &request, facts, &diagnostics}, diagnostics).has_value();
}

// On a rank other than 0, which is dismissed without a run if the design is wrong.
void help_sweep(cluster::Job& job, const cli::SweepRequest& request, Session& session,
                Silence& silence) {
  work_for_rank_zero(job, request.jobs, [&](std::size_t run) {
    const Design design(request.variations, request.first_seed, request.last_seed,
                        session.parameters());
    return perform(run, design, request.is_strict, session, silence);
  });
}

int lead_sweep(const cli::SweepRequest& request, Session& session, Silence& silence,
               cli::Console& console, Crew& crew) {
  std::optional<Sweep> sweep;
  if (!console.attempt([&] { sweep.emplace(request, session, silence, console); }))
    return cli::status_bad_input;
  int status = cli::status_failed;
  console.attempt([&] { status = sweep ? sweep->run(crew) : status; });
  return console.finish() ? status : cli::status_failed;
}

}  // namespace
}  // namespace conatus::engine::sweeps

namespace conatus::engine::cli {

int sweep(SweepRequest request) {
  const std::unique_ptr<cluster::Job> job = cluster::Job::join();
  Console console;
  if (request.jobs == 0) request.jobs = usual_threads(job.get());
  sweeps::Silence silence;
  Session session(silence, request.system);
  syntax::Diagnostics diagnostics = prepare(session, request);
  const bool may_start = job ? sweeps::ranks_agree(*job, request, session, diagnostics)
                             : !syntax::has_errors(diagnostics);
  if (job && job->rank() != 0) {
    if (may_start) sweeps::help_sweep(*job, request, session, silence);
    return job->leave(0);
  }
  console.report(diagnostics);
  if (!may_start) return job ? job->leave(status_bad_input) : status_bad_input;
  sweeps::Crew crew(job.get());
  const int status = sweeps::lead_sweep(request, session, silence, console, crew);
  // Otherwise some may be dead or in a long run, and it is for the launcher to end them.
  if (!job || crew.size() > 0 || sweeps::received_signal != 0) return status;
  crew.dismiss();
  return job->leave(status);
}

}  // namespace conatus::engine::cli
