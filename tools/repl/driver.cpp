#include "tools/repl/driver.h"

#include <fmt/format.h>

#include <atomic>

#include "runtime/agent/events.h"
#include "runtime/agent/introspection.h"
#include "runtime/platform/signals.h"
#include "tools/command/command.h"
#include "tools/command/signals.h"
#include "tools/repl/listings.h"

namespace conatus::engine::repl {
namespace {

constexpr std::string_view input_name = "typed_input";

// Unlike System::interrupt(), this leaves the system able to go on.
class InterruptFlag {
 public:
  static inline std::atomic<bool> is_raised = false;

  explicit InterruptFlag(Clock& clock) {
    sleeper = &clock;
    handler_.emplace([](int /*number*/) {
      is_raised = true;
      sleeper.load()->announce();
    });
  }

 private:
  static inline std::atomic<Clock*> sleeper = nullptr;
  std::optional<platform::InterruptHandler> handler_;
};

bool is_input(const Term& literal) {
  return is_literal(literal) && functor_of(literal).text() == input_name;
}

// Nobody wrote the goal that a typed body is wrapped in, so a message should not name it.
void hide_wrapper(std::string& note) {
  const std::string wrapper = fmt::format("!{}(", input_name);
  for (std::size_t at = note.find(wrapper, 1); at != std::string::npos;
       at = note.find(wrapper, at)) {
    const std::size_t end = std::min(note.find(')', at), note.size() - 1);
    note.replace(at - 1, end - at + 2, note[at - 1] == '-' ? "the input's failure" : "the input");
  }
}

SystemOptions watched_by(Monitor& monitor, SystemOptions options) {
  options.monitor = &monitor;
  options.keep_alive = true;
  cli::keep_pausable(options.limits);
  return options;
}

}  // namespace

Driver::Driver(cli::Console& console, SystemOptions options, std::function<void()> prompt)
    : console_(&console),
      prompt_(std::move(prompt)),
      debugger_(*this),
      session_(*this, watched_by(*this, std::move(options))) {
  debugger_.attach(session_);
}

Driver::~Driver() { debugger_.detach(); }

bool Driver::load(const cli::ProjectRequest& request) {
  syntax::Diagnostics diagnostics;
  if (request.paths.empty()) {
    const bool is_ready = console_->attempt([&] {
      for (const auto& plugin : request.plugins) session_.library().load_plugin(plugin);
      for (const std::string& setting : request.settings) session_.parameters().apply(setting);
    });
    if (!is_ready) return false;
  } else {
    diagnostics = cli::prepare(session_, request);
    session_.start(diagnostics);
  }
  console_->report(diagnostics);
  if (syntax::has_errors(diagnostics)) return false;
  const Programs& programs = system().programs();
  if (system().population().size() == 0)
    system().create_agent("agent", programs.empty(), programs.default_options());
  set_current(std::string(system().population().members().front().name().text()));
  return true;
}

int Driver::run(bool catches_interrupts) {
  const cli::OrderlyEnd orderly_end(&system());
  std::optional<InterruptFlag> flag;
  if (catches_interrupts) flag.emplace(system().clock());
  system().run();
  has_ended_ = true;
  if (!has_quit_ && !cli::is_cut_short()) {
    wrote("", "the system has stopped\n");
    pause();
  }
  has_quit_ = false;  // An environment that fails as it ends must still be reported.
  session_.environment_host().close();
  if (system().exit_status() != 0) return system().exit_status();
  // A person has seen each error, and has dealt with it.
  return has_failed_ && !catches_interrupts ? cli::status_failed : 0;
}

void Driver::set_current(std::string name) {
  debugger_.focus_on(name);
  current_ = std::move(name);
}

bool Driver::take_interrupt() { return InterruptFlag::is_raised.exchange(false); }

void Driver::require_life() const {
  if (has_ended_) throw Error("the system has stopped, so it can only be looked at");
}

void Driver::go_on(Time until) {
  require_life();
  until_ = until;
  is_going_on_ = true;
}

void Driver::settle() { go_on(absl::Nanoseconds(-1)); }

void Driver::run_for(Time duration) {
  go_on(duration == never ? never : system().now() + duration);
  input_.reset();
  // The clock moves only to a timer.
  if (duration != never) session_.environment_host().call_after(duration, [] {});
}

void Driver::step(const Agent& agent) {
  go_on(never);
  is_stepping_ = true;
  const bool is_same = stop_ && stop_->agent == &agent;
  debugger_.step(std::string(agent.name().text()), is_same ? stop_->intention : 0);
}

void Driver::quit() {
  has_quit_ = is_going_on_ = true;
  system().scheduler().stop(Time(), 0);
}

const Program* Driver::compile(const std::string& name, const std::string& source) {
  Programs& programs = system().programs();
  syntax::Diagnostics diagnostics;
  programs.forget_files();
  programs.loader().define(name, source, diagnostics);
  const Program* program = programs.load({name, {}}, "", diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) reported(each);
  return program;
}

bool Driver::intend(Agent& agent, const std::string& name, const std::string& body) {
  require_life();
  const Program* program =
      compile(name, fmt::format("@{0}{1} +!{0}({1}) <-\n{2};\ntrue.", input_name, ++inputs_, body));
  if (program == nullptr) return false;
  if (program->plans.all().size() > 1 || !program->written_beliefs.empty() ||
      !program->goals.empty())
    throw Error("expected one body, but a dot ends it early; join its parts with ';'");
  const Term goal = make_structure(Term::atom(input_name), Term(static_cast<double>(inputs_)));
  debugger_.agent_access().change(agent, [&] {
    agent.plans().add(program->plans.all().front(), true);
    events::raise(agent, TriggerKind::goal_added, goal);
  });
  input_ = {std::string(agent.name().text()), goal};
  return true;
}

void Driver::printed(std::string_view agent, std::string_view line) {
  if (!has_quit_) console_->printed(agent, line);
}

void Driver::wrote(std::string_view agent, std::string_view text) {
  if (!has_quit_) console_->wrote(agent, text);
}

void Driver::reported(const syntax::Diagnostic& diagnostic) {
  if (has_quit_) return;
  has_failed_ = has_failed_ || diagnostic.severity == syntax::Severity::error;
  syntax::Diagnostic shown = diagnostic;
  std::ranges::for_each(shown.notes, hide_wrapper);
  console_->reported(shown);
}

void Driver::show_output(Agent& agent) {
  for (Output& output : agent.output()) {
    if (const Term line = std::exchange(output.line, {}); !line.is_empty()) {
      output.is_bare ? wrote("", line.text()) : printed(agent.name().text(), line.text());
      output.is_bare = false;
    }
    if (const auto diagnostic = std::move(output.diagnostic)) reported(*diagnostic);
  }
}

void Driver::before_selection(Agent& agent, const Event& event) {
  is_selecting_input_ = is_input(event.literal);
  if (!is_selecting_input_ && !has_quit_) debugger_.before_selection(agent, event);
}

void Driver::after_selection(Agent& agent, const Plan* plan) {
  if (!is_selecting_input_ && !has_quit_) debugger_.after_selection(agent, plan);
}

void Driver::before_step(Agent& agent, const Intention& intention) {
  const Frame& frame = *intention.top;
  if (has_quit_) return;
  if (!frame.plan().has_key || !is_input(frame.plan().head))
    return debugger_.before_step(agent, intention);
  // The frame keeps the plan, which the agent need not.
  if (const Term code = agent.plans().labelled(frame.plan().label()); !code.is_empty())
    agent.plans().remove(code);
  if (frame.step()->kind == StepKind::nothing && frame.step()->next == nullptr)
    note_success(agent, frame);
}

void Driver::note_success(Agent& agent, const Frame& frame) {
  if (input_ && equal(input_->goal, frame.literal())) input_->has_succeeded = true;
  inspect::NamedValues values;
  const Term bindings = bindings_term(frame);
  for (const Term& binding : Items(bindings)) {
    const std::string_view name = variable_text(binding[1].cell().name);
    if (!name.starts_with('_')) values.emplace_back(name, inspect::text_of(binding[2]));
  }
  if (!values.empty()) agent.write(equations(values) + "\n");
}

bool Driver::is_input_under_way() {
  if (!input_) return false;
  const Term goal = input_->goal;
  Agent* agent = system().find_agent(Term::string(input_->agent));
  if (agent == nullptr) return false;
  bool is_found = false;
  for_events_with(*agent, goal, [&](Event& /*event*/) { is_found = true; });
  for_intentions_with(*agent, goal,
                      [&](Intention& /*intention*/, Frame& /*frame*/) { is_found = true; });
  return is_found;
}

void Driver::between_rounds() {
  if (has_quit_) return;
  if (take_interrupt()) {
    wrote("", fmt::format("\ninterrupted at {} s\n", to_milliseconds(system().now()) / 1000));
    is_going_on_ = false;
  }
  const bool is_late =
      !system().clock().is_simulated() && until_ >= Time() && system().now() > until_;
  if (!is_going_on_ || is_late) pause();
}

void Driver::advance_to(Time time) {
  if (has_quit_) return;
  const bool is_wanted = time == never ? session_.environment_host().completions().has_slow()
                                       : time <= until_ || is_input_under_way();
  is_wanted ? system().clock().advance_to(time) : come_to_rest();
}

void Driver::come_to_rest() {
  if (is_input_under_way()) {
    wrote("", "it is still waiting; :intentions says what for\n");
  } else if (input_ && !input_->has_succeeded) {
    wrote("", "failed\n");
    has_failed_ = true;
  } else if (is_stepping_) {
    wrote("", "there is nothing more to do\n");
  }
  pause();
}

void Driver::pause() {
  const Time since = system().clock().wall_time();
  debugger_.cancel_step();
  is_going_on_ = is_stepping_ = false;
  if (!stop_) input_.reset();
  system().reports().summarise();
  prompt_();
  system().reports().forget_shown();
  static_cast<void>(take_interrupt());
  // At a stop, the debugger does this.
  if (!stop_) system().clock().leave_out(system().clock().wall_time() - since);
}

void Driver::pause_at(const inspect::Stop& stop) {
  for (Agent& agent : system().population().agents()) show_output(agent);
  wrote("", describe_stop(stop));
  set_current(std::string(stop.agent->name().text()));
  stop_ = stop;
  pause();
  stop_.reset();
}

}  // namespace conatus::engine::repl
