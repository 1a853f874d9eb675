#include "tools/dap/debuggee.h"

#include <fmt/format.h>

#include "tools/command/command.h"
#include "tools/command/shell_word.h"
#include "tools/command/signals.h"
#include "tools/run/ending.h"

namespace conatus::engine::dap {
namespace {

SystemOptions monitored_by(Monitor& monitor, SystemOptions options) {
  options.monitor = &monitor;
  return options;
}

}  // namespace

Debuggee::Debuggee(Launch launch, inspect::TaskQueue& requests, DebugConsole& console,
                   Listeners listeners)
    : launch_(std::move(launch)),
      requests_(&requests),
      console_(&console),
      listeners_(std::move(listeners)),
      filter_(console),
      controller_(requests, filter_, /*speed=*/0, /*is_paused=*/true, listeners_.report,
                  [this] { return remember(); }),
      session_(*this, monitored_by(*this, launch_.run.system)) {
  controller_.attach(session_);
  controller_.keep_no_decisions();
}

void Debuggee::load() {
  std::string paths;
  for (const std::filesystem::path& path : launch_.run.paths)
    paths += cli::shell_word(path.string()) + " ";
  console_->say(fmt::format("running {}with --seed {}", paths, launch_.run.system.seed));
  syntax::Diagnostics diagnostics = cli::prepare(session_, launch_.run);
  session_.start(diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) console_->reported(each);
  console_->flush();
  const auto error =
      std::ranges::find(diagnostics, syntax::Severity::error, &syntax::Diagnostic::severity);
  if (error == diagnostics.end()) return;
  // The editor shows this in a box, and may keep the console closed.
  std::string message = error->message;
  if (error->span.file != nullptr) message.insert(0, syntax::describe(error->span) + ": ");
  for (const std::string& help : error->help) message += "; " + help;
  throw Error(message);
}

int Debuggee::run() {
  const cli::OrderlyEnd orderly_end(&system());
  cli::Console terminal;  // What it writes is captured.
  const bool has_run = terminal.attempt([&] { controller_.run_and_serve([] {}); });
  session_.environment_host().close();
  console_->flush_all();
  return has_run ? cli::conclude(session_, launch_.run, terminal) : cli::status_failed;
}

void Debuggee::step_back(const Agent& agent) {
  controller_.step_back(&agent);
  is_restore_due_ = true;
}

void Debuggee::run_back() {
  controller_.run_back();
  is_restore_due_ = true;
}

inspect::Memento Debuggee::remember() {
  return {[this] {
    is_restore_due_ = false;
    pending_.end_round();
  }};
}

void Debuggee::pass_point(Agent& agent, absl::FunctionRef<void()> tell_controller) {
  pending_.end_formula();
  if (const std::size_t loads = system().programs().attempts(); loads != loads_) {
    loads_ = loads;
    listeners_.loaded();
  }
  const bool was_in_past = controller_.is_in_past();
  tell_controller();
  // The run was stopped here before. What it showed then is dropped only until the next point.
  if (was_in_past && !controller_.is_in_past()) show_output(agent);
}

void Debuggee::before_selection(Agent& agent, const Event& event) {
  pending_.end_formula();
  controller_.before_selection(agent, event);
}

void Debuggee::after_selection(Agent& agent, const Plan* plan) {
  pass_point(agent, [&] { controller_.after_selection(agent, plan); });
}

void Debuggee::before_step(Agent& agent, const Intention& intention) {
  const syntax::Span place = intention.top->step()->span;
  pass_point(agent, [&] { controller_.before_step(agent, intention); });
  pending_.begin_formula(agent, place);
}

void Debuggee::after_return(const Code* code) {
  if (code == nullptr) pending_.end_formula();
}

void Debuggee::after_plan(Agent& agent, const Frame& frame, const Term& state) {
  controller_.after_plan(agent, frame, state);
}

void Debuggee::before_giving_up(Agent& agent, const Intention& intention) {
  if (controller_.agent_access().is_visiting(agent))
    return controller_.before_giving_up(agent, intention);
  pass_point(agent, [&] { controller_.before_giving_up(agent, intention); });
}

void Debuggee::between_rounds() {
  pending_.end_round();
  // The controller answers no requests while it seeks, and that may take as long as the run did.
  if (controller_.is_seeking() && requests_->has_tasks()) requests_->serve({});
  controller_.between_rounds();
}

void Debuggee::printed(std::string_view agent, std::string_view line) {
  console_->close_latest();
  filter_.printed(agent, line);
}

void Debuggee::wrote(std::string_view agent, std::string_view text) {
  console_->close_latest();
  filter_.wrote(agent, text);
}

// A step that follows this agent would never end, so it now stops at any agent.
void Debuggee::left(Agent& agent) {
  if (controller_.is_rewinding()) return;
  if (controller_.is_stepping(agent)) controller_.step("");
  static_cast<void>(controller_.forget(agent));
}

}  // namespace conatus::engine::dap
