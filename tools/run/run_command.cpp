#include "embed/unfinished_jobs.h"
#include "runtime/platform/machine.h"
#include "tools/cluster/coordinator.h"
#include "tools/cluster/shared_state.h"
#include "tools/command/command.h"
#include "tools/command/signals.h"
#include "tools/run/ending.h"
#include "tools/run/following.h"
#include "tools/run/run_tables.h"
#include "tools/run/saver.h"
#include "tools/run/source_watcher.h"
#include "tools/trace/trace_file.h"

namespace conatus::engine::cli {
namespace {

void declare_trace(Options& options, RunRequest& request) {
  TraceFilter& filter = request.trace_filter;
  options.output("--trace", "Write what happens as JSON lines", request.trace);
  options.comma_list("--trace-kinds", "A,B",
                     "Trace only these kinds of event, such as message, goal, action or print",
                     filter.kinds);
  options.comma_list("--trace-skip", "A,B", "Trace all but these kinds", filter.skipped_kinds);
  options.comma_list("--trace-agents", "A,B*",
                     "Trace only these agents, and the events that name none", filter.agents);
  for (const char* name : {"--trace-kinds", "--trace-skip", "--trace-agents"})
    options.needs(name, "--trace");
}

void check_speed(const SystemOptions& system) {
  if (system.speed > 0 && system.clock == ClockKind::real)
    throw Error("--speed: it paces the virtual clock, so add --clock virtual");
}

class RunCommand final : public Command {
 public:
  void declare(Options& options) override {
    SystemOptions& system = request_.system;
    system.threads = 0;  // Until it is known how many ranks share the cores.
    declare_project(options, request_);
    declare_ending(options, request_);
    declare_clock_and_seed(options, system);
    options.value("--speed", "X", "Pace the virtual clock at X times real time",
                  [&](const std::string& text) {
                    system.speed = parse_between(text, 1e-9, 1e18, "a number above zero");
                  });
    options.value("--threads", "N", "Use N threads; the default is one for each core",
                  [&](const std::string& text) { system.threads = parse_threads(text); });
    declare_trace(options, request_);
    tables::declare_tables(options, request_.tables);
    viewer::declare_view(options, request_.view);
    options.flag("--keep-alive", "Go on even when nothing can happen any more", system.keep_alive);
    options.flag("--stats", "Show the seed, times and counts at the end",
                 request_.shows_statistics);
    options.flag("--profile", "Show time and counts by plan and by rule at the end",
                 system.profile);
    declare_saving(options, request_);
    declare_restore(options, request_);
    options.flag("--watch", "Give the agents their plans and rules anew when a source is edited",
                 request_.watches_sources);
    options.check(
        [&, has_seed = options.presence("--seed"), has_clock = options.presence("--clock")] {
          if (has_seed()) request_.branch.seed = system.seed;
          if (has_clock()) request_.branch.clock = system.clock;
          if (request_.restored.empty()) check_speed(system);
          if (platform::is_web && request_.watches_sources)
            throw Error("--watch: it needs a thread, which WebAssembly does not have");
        });
  }

  int execute() override {
    job_ = cluster::Job::join();
    SystemOptions& options = request_.system;
    if (options.threads == 0) options.threads = usual_threads(job_.get());
    options.reports_messages = is_traced() && request_.trace_filter.wants("message");
    options.reports_goals = is_traced() && request_.trace_filter.wants("goal");
    if (const char* flag = flag_for_one_process(); job_ && flag != nullptr)
      return refuse_ranks(flag);
    return job_ && job_->rank() != 0 ? follow(*job_, request_) : lead();
  }

 private:
  // The run of a single process, or of rank 0.
  int lead() {
    SystemOptions& options = request_.system;
    Console console;
    TraceFile trace(console, request_.trace_filter);
    Observer& observer = is_traced() ? static_cast<Observer&>(trace) : console;
    const std::unique_ptr<viewer::LiveView> view = make_view(observer);
    Session session(view ? view->observer() : observer, options);
    trace.set_session(session);
    if (view) view->attach(session);
    const bool is_restored = !request_.restored.empty();
    std::string snapshot;
    syntax::Diagnostics diagnostics =
        is_restored ? restore(session, request_, snapshot) : prepare(session, request_);
    const std::unique_ptr<cluster::Coordinator> ranks = spread(session, diagnostics);
    if (!is_restored) session.start(diagnostics);
    options.seed = session.system().options().seed;
    console.report(diagnostics);
    const OrderlyEnd orderly_end(&session.system());
    std::optional<Saver> saver;
    std::optional<RunTables> tables;
    const bool is_ready = !syntax::has_errors(diagnostics) && console.attempt([&] {
      check_speed(session.system().options());
      if (options.is_saved) saver.emplace(session, request_, console);
      request_.trace_filter.check_spelling(session);
      if (!request_.tables.empty())
        record_in(tables.emplace(request_.tables, options.seed, is_restored), session, view.get());
      if (const std::string address = view ? view->listen() : ""; !address.empty())
        console.say("Open " + address + "\n");
      if (is_traced()) trace.open(request_.trace, options.seed);
    });
    if (!is_ready) {
      if (ranks) ranks->dismiss();
      return leave(status_bad_input);
    }
    if (ranks) ranks->await_followers();
    const bool has_run = console.attempt([&] { run(session, view.get(), console); });
    const bool is_lost = has_run && saver && !saver->save_at_end();
    // The part that is restored will end the run, and say so.
    const bool is_cut = saver && !is_lost && session.system().scheduler().is_under_way();
    if (is_cut) session.environment_host().mute(true);
    session.environment_host().close();
    if (is_traced()) trace.close();
    const bool has_tables = !tables || console.attempt([&] { tables->close(); });
    tables.reset();
    // The other ranks may be in the middle of a round, so it is for the launcher to end them.
    if (!has_run) return status_failed;
    if (is_cut) return exit_soon(session, console.finish() && has_tables ? 0 : status_failed);

    const int status = conclude(session, request_, console,
                                ranks ? ranks->dismiss() : std::vector<cluster::RankStatistics>());
    return exit_soon(session, leave(is_lost || !has_tables ? status_failed : status));
  }

  [[nodiscard]] bool is_traced() const { return !request_.trace.empty(); }
  int leave(int status) { return job_ ? job_->leave(status) : status; }

  static void record_in(RunTables& tables, Session& session, viewer::LiveView* view) {
    const auto take_back = [&tables](const auto& kept) { tables.take_back(kept); };
    Recorder& rows = tables.recorder();
    session.set_recorder(view != nullptr ? view->recorder(rows, take_back) : rows);
  }

  // Null if there is none.
  std::unique_ptr<viewer::LiveView> make_view(Observer& observer) {
    if (!request_.view.is_wanted || job_) return nullptr;
    keep_pausable(request_.system.limits);
    return make_live_view(request_.view, observer, request_.system);
  }

  void run(Session& session, viewer::LiveView* view, Console& console) const {
    // An environment says its last words only once.
    if (session.system().scheduler().has_ended()) session.environment_host().mute(true);
    std::optional<SourceWatcher> watcher;
    if (request_.watches_sources) watcher.emplace(session, view);
    view != nullptr ? view->run(console) : report_unfinished_jobs(session, session.system().run());
  }

  [[nodiscard]] const char* flag_for_one_process() const {
    if (request_.system.is_saved) return "--save";
    if (!request_.restored.empty()) return "--restore";
    return request_.watches_sources ? "--watch" : nullptr;
  }

  int refuse_ranks(const char* flag) {
    if (job_->rank() != 0) return leave(0);
    Console().reported(syntax::error(
        {}, std::string(flag) +
                " needs every agent in one process, so it cannot be used on several ranks"));
    return leave(status_bad_input);
  }

  // Null for a run in one process, or if `diagnostics` has an error afterwards.
  std::unique_ptr<cluster::Coordinator> spread(Session& session, syntax::Diagnostics& diagnostics) {
    if (!job_) return nullptr;
    if (request_.view.is_wanted) {
      diagnostics.push_back(syntax::error(
          {}, "--view needs every agent in one process, so it cannot be used on several ranks",
          "write a --trace instead, and play it with conatus view"));
    }
    if (!syntax::has_errors(diagnostics)) cluster::refuse_shared_reads(session, diagnostics);
    if (!agree(*job_, loading_of(session, request_, diagnostics), diagnostics)) return nullptr;
    return std::make_unique<cluster::Coordinator>(*job_, session);
  }

  std::unique_ptr<cluster::Job> job_;
  RunRequest request_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace conatus::engine::cli
