#include "conatus/system.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <mutex>

#include "embed/kept_trace.h"
#include "embed/system_parts.h"
#include "embed/unfinished_jobs.h"
#include "runtime/system/reload.h"

namespace conatus {
namespace {

using engine::Agent;
using engine::Term;
using engine::syntax::Diagnostics;

// Thrown between two rounds, where the scheduler has nothing under way.
struct Paused {};

static_assert(static_cast<int>(Clock::game) == static_cast<int>(engine::ClockKind::game));
static_assert(static_cast<int>(Problem::Severity::error) ==
              static_cast<int>(engine::syntax::Severity::error));

engine::SystemOptions options_for(Clock clock, std::uint64_t seed, std::size_t threads) {
  constexpr std::size_t most_threads = 1024;
  if (threads < 1 || threads > most_threads)
    throw Error(fmt::format("a system has from 1 to {} threads", most_threads));
  if (clock > Clock::game) throw Error("there is no such clock");
  return {.clock = static_cast<engine::ClockKind>(clock),
          .seed = seed,
          .threads = clock == Clock::game ? 1 : threads,
          .limits = clock == Clock::game ? engine::limits_in_frames() : engine::limits_in_host()};
}

// The engine's advice names the command's flags. A host has functions instead.
engine::syntax::Diagnostic worded_for_host(engine::syntax::Diagnostic diagnostic) {
  for (std::string& help : diagnostic.help) {
    absl::StrReplaceAll({{"--limit", "set_limit"},
                         {"--encoding NAME", "set_encoding"},
                         {"--encoding", "set_encoding"},
                         {"--think-time 1ms", "set_think_time(1)"}},
                        &help);
  }
  // An action that cannot read a data file has only its message in which to give advice.
  absl::StrReplaceAll({{"its encoding with --encoding NAME", "its encoding with set_encoding"}},
                      &diagnostic.message);
  return diagnostic;
}

Problem record_of(const engine::syntax::Diagnostic& reported, std::string_view usual_kind) {
  const engine::syntax::Diagnostic diagnostic = worded_for_host(reported);
  Problem problem = {.severity = static_cast<Problem::Severity>(diagnostic.severity),
                     .kind = std::string(diagnostic.kind.empty() ? usual_kind : diagnostic.kind),
                     .agent = diagnostic.agent,
                     .message = diagnostic.message,
                     .text = render(diagnostic)};
  if (const engine::syntax::SourceFile* file = diagnostic.span.file) {
    const engine::syntax::Position position = file->position(diagnostic.span.begin);
    problem.file = file->name();
    problem.line = position.line;
    problem.column = position.column;
  }
  return problem;
}

}  // namespace

// Passes output to the host. An exception from a callback waits until the system is in good order.
class Callbacks final : public engine::Observer, public engine::Recorder {
 public:
  // Shared, since one may replace itself while it runs.
  std::shared_ptr<std::function<void(std::string_view, std::string_view)>> print;
  std::shared_ptr<std::function<void(std::string_view)>> problem;
  std::shared_ptr<std::function<void(const Problem&)>> report;
  std::shared_ptr<std::function<void(std::string_view, const Value&)>> trace;
  std::shared_ptr<std::function<void(std::string_view, const Value&)>> row;
  std::shared_ptr<std::function<void()>> instant;

  template <typename Function>
  static std::shared_ptr<Function> hold(Function callback) {
    return callback ? std::make_shared<Function>(std::move(callback)) : nullptr;
  }

  void printed(std::string_view agent, std::string_view line) override { call(print, agent, line); }
  void reported(const engine::syntax::Diagnostic& diagnostic) override {
    pass_on(record_of(diagnostic, "other"));
  }
  void pass_on(const Problem& found) {
    if (!wants_every_problem()) std::fwrite(found.text.data(), 1, found.text.size(), stderr);
    call(problem, found.text);
    call(report, found);
  }
  // It is about to be thrown.
  void note_error(const Problem& found) { call(report, found); }
  [[nodiscard]] bool wants_every_problem() const override { return problem || report; }
  void traced(std::string_view agent, const Value& event) override { call(trace, agent, event); }
  [[nodiscard]] bool wants_events() const override { return static_cast<bool>(trace); }
  void record(double /*seconds*/, std::string_view agent, const Value& recorded) override {
    call(row, agent, recorded);
  }
  void end_instant(bool /*will_sleep*/) override { call(instant); }
  void rethrow() {
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  }

 private:
  void call(const auto& callback, const auto&... arguments) {
    try {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may replace itself.
      if (const auto held = callback) (*held)(arguments...);
    } catch (...) {
      if (!thrown_) thrown_ = std::current_exception();
    }
  }

  std::exception_ptr thrown_;
};

// They come before the session, which tells them of its end.
struct Listeners {
  Callbacks callbacks;
  engine::KeptTrace trace{callbacks};
};

class System::Implementation : public Listeners, public engine::SystemParts {
 public:
  explicit Implementation(const engine::SystemOptions& options) : SystemParts(trace, options) {
    for (const engine::Limit limit : changed_in(options.limits))
      own_limits.emplace(engine::name_of(limit), options.limits.*limit);
    session.set_recorder(callbacks);
    listen_for_pauses();
  }
  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;
  ~Implementation() {
    callbacks.problem = nullptr;  // What they refer to may be gone.
    callbacks.report = nullptr;
    session.system().reports().summarise();
  }

  // Throws the errors, and passes on the warnings.
  void conclude(Diagnostics& diagnostics) {
    engine::tidy_up(diagnostics);
    std::string errors;
    for (const engine::syntax::Diagnostic& each : diagnostics) {
      const Problem found = record_of(each, "source");
      if (found.severity != Problem::Severity::error) {
        callbacks.pass_on(found);
        continue;
      }
      callbacks.note_error(found);
      errors += found.text;
    }
    if (!errors.empty()) throw Error(errors.substr(0, errors.size() - 1));
    callbacks.rethrow();
  }

  Progress run(std::optional<engine::Slice> slice) {
    if (session.system().is_running())
      throw Error("step() and run() cannot be called while the system is running");
    if (session.system().options().clock == engine::ClockKind::game) {
      if (!slice) throw Error("only step() moves the game clock");
      if (session.system().now() + slice->length > engine::end_of_clock)
        throw Error(fmt::format("the clock lasts only {} years", engine::years_on_the_clock));
    }
    std::optional<engine::Ending> ending;
    try {
      ending = session.system().run(slice);
      if (!slice) engine::report_unfinished_jobs(session, *ending);
    } catch (const Paused&) {
      ending.reset();
    }
    callbacks.rethrow();
    if (!ending) return Progress::paused;
    switch (*ending) {
      case engine::Ending::time_is_up:
        return Progress::on_time;
      case engine::Ending::finished:
        return Progress::idle;
      case engine::Ending::out_of_budget:
        return Progress::out_of_budget;
      case engine::Ending::waiting:
        return Progress::waiting;
      default:
        return Progress::stopped;
    }
  }

  Progress run_until(engine::Time time) {
    require_rest("run_until()");
    session.system().set_until(std::max(time, session.system().now()));
    const absl::Cleanup lift = [&] { session.system().set_until(engine::never); };
    return run(std::nullopt);
  }

  void pause() {
    wants_pause_ = true;
    session.system().clock().announce();
  }

  void close() {
    require_rest("close()");
    session.system().scheduler().stop(engine::Time(), 0);
    session.environment_host().close();
    callbacks.rethrow();
  }

  // They guard the host, so no snapshot changes them.
  std::map<std::string, double> own_limits;

 private:
  void listen_for_pauses() {
    session.environment_host().set_news_listener([this] {
      if (!wants_pause_.exchange(false)) return;
      session.system().clock().announce();  // Any other news is for the next call.
      throw Paused();
    });
  }

  std::atomic<bool> wants_pause_ = false;
};

engine::SystemParts& engine::SystemParts::of(const conatus::System& system) {
  return *system.implementation_;
}

void engine::SystemParts::require_rest(std::string_view call) {
  if (session.system().is_running())
    throw Error(fmt::format("{} cannot be called while the system is running", call));
}

void set_allocator(std::pmr::memory_resource& resource) {
  if (!engine::pool::set_upstream(resource))
    throw Error("the allocator has to be set before any other use of conatus");
}

System::System(Clock clock, std::uint64_t seed, std::size_t threads)
    : implementation_(std::make_unique<Implementation>(options_for(clock, seed, threads))) {}

System::~System() = default;

Library& System::library() { return implementation_->session.library(); }

void System::add_binding(
    const std::function<std::unique_ptr<binding::Binding>(binding::Host&)>& make) {
  engine::BindingHost& host = implementation_->session.binding_host();
  std::unique_ptr<binding::Binding> made = make(host);
  if (!made) throw Error("add_binding was given no binding");
  host.add(std::move(made));
}

void System::set_parameter(const std::string& name, const Value& value) {
  implementation_->session.parameters().set(name, value);
}

void System::set_limit(const std::string& name, double value) {
  engine::System& system = implementation_->session.system();
  engine::Limits limits = system.options().limits;
  limits.set(name, value);
  system.set_limits(limits);
  implementation_->own_limits[name] = value;
}

void System::set_think_time(double milliseconds) {
  if (!(milliseconds >= 0)) throw Error("a think time is from zero up");
  implementation_->session.system().set_think_time(engine::from_milliseconds(milliseconds));
}

void System::set_encoding(const std::string& name) {
  engine::Programs& programs = implementation_->session.system().programs();
  programs.loader().set_encoding(engine::syntax::Encoding(name));
  programs.forget_files();
}

void System::set_file_reader(std::function<std::optional<std::string>(const std::string&)> reader) {
  engine::syntax::FileReader one_at_a_time;
  if (reader) {
    one_at_a_time = [read = std::move(reader),
                     mutex = std::make_shared<std::mutex>()](const std::filesystem::path& path) {
      const std::scoped_lock lock(*mutex);
      return read(path.generic_string());
    };
  }
  engine::Programs& programs = implementation_->session.system().programs();
  programs.loader().set_reader(std::move(one_at_a_time));
  programs.forget_files();
}

void System::on_print(std::function<void(std::string_view, std::string_view)> callback) {
  implementation_->callbacks.print = Callbacks::hold(std::move(callback));
}

void System::on_problem(std::function<void(std::string_view)> callback) {
  implementation_->callbacks.problem = Callbacks::hold(std::move(callback));
}

void System::on_report(std::function<void(const Problem&)> callback) {
  implementation_->callbacks.report = Callbacks::hold(std::move(callback));
}

void System::on_trace(std::function<void(std::string_view, const Value&)> callback) {
  implementation_->callbacks.trace = Callbacks::hold(std::move(callback));
}

void System::on_row(std::function<void(std::string_view, const Value&)> callback) {
  implementation_->callbacks.row = Callbacks::hold(std::move(callback));
}

void System::on_instant(std::function<void()> callback) {
  implementation_->callbacks.instant = Callbacks::hold(std::move(callback));
}

void System::start_trace() { implementation_->trace.start(implementation_->session); }

std::string System::trace() const { return implementation_->trace.text(); }

void System::load_project(const std::filesystem::path& path) {
  Diagnostics diagnostics;
  implementation_->session.prepare({path}, diagnostics);
  implementation_->session.start(diagnostics);
  implementation_->conclude(diagnostics);
}

void System::add_source(const std::string& file, std::string_view text) {
  Diagnostics diagnostics;
  engine::System& system = implementation_->session.system();
  const engine::System::Scope scope(system);
  system.programs().define(file, text, diagnostics);
  implementation_->conclude(diagnostics);
}

std::string System::add_agent(const std::string& name, const std::string& file) {
  if (name.empty()) throw Error("an agent needs a name");
  Diagnostics diagnostics;
  engine::System& system = implementation_->session.system();
  const engine::System::Scope scope(system);
  const engine::syntax::LoadRequest source = {file, {}};
  const Agent* agent = system.programs().load_current(source, "", diagnostics) != nullptr
                           ? system.add_agents({{.name = name, .source = source}}, diagnostics)
                           : nullptr;
  implementation_->conclude(diagnostics);
  return std::string(agent->name().text());
}

void System::set_environment(const Value& call) {
  engine::Session& session = implementation_->session;
  const engine::System::Scope scope(session.system());
  Translator translator = session.translator();
  Diagnostics diagnostics;
  try {
    session.start_environment(translator.value(translator.literal(call)), {}, diagnostics);
  } catch (const engine::LimitError& error) {
    throw Error(error.what());
  }
  implementation_->conclude(diagnostics);
}

Progress System::step(double milliseconds, std::uint64_t budget) {
  if (!(milliseconds >= 0) || budget == 0)
    throw Error("a step needs a time from zero up, and a budget above zero");
  return implementation_->run(engine::Slice{engine::from_milliseconds(milliseconds), budget});
}

Progress System::step(double milliseconds, std::chrono::nanoseconds budget) {
  if (!(milliseconds >= 0) || budget.count() <= 0)
    throw Error("a step needs a time from zero up, and a budget above zero");
  constexpr std::chrono::nanoseconds longest = std::chrono::years(100);
  return implementation_->run(
      engine::Slice{.length = engine::from_milliseconds(milliseconds),
                    .deadline = engine::WallClock::now() + std::min(budget, longest)});
}

Lag System::lag() const {
  const auto [agents, time] = implementation_->session.system().scheduler().lag();
  return {agents, engine::count_in(absl::Milliseconds(1), time)};
}

Progress System::run() { return implementation_->run(std::nullopt); }

Progress System::run_until(double milliseconds) {
  if (!(milliseconds >= 0)) throw Error("a run needs a time from zero up");
  return implementation_->run_until(engine::from_milliseconds(milliseconds));
}

void System::pause() { implementation_->pause(); }

void System::interrupt() { implementation_->session.system().interrupt(); }

void System::close() { implementation_->close(); }

std::string System::save() {
  implementation_->require_rest("save()");
  return implementation_->session.save();
}

void System::restore(std::string_view snapshot, std::optional<std::uint64_t> seed) {
  implementation_->require_rest("restore()");
  engine::Session& session = implementation_->session;
  const std::size_t earlier = implementation_->trace.size();
  engine::Attachment* attachment = implementation_->attachment.get();
  if (attachment != nullptr) attachment->before_restore();
  const absl::Cleanup finish = [attachment] {
    if (attachment != nullptr) attachment->after_restore();
  };
  session.restore(snapshot, {.seed = seed,
                             .clock = session.system().options().clock,
                             .limits = implementation_->own_limits});
  implementation_->trace.forget_first(earlier);
  implementation_->callbacks.rethrow();
}

std::size_t System::reload() {
  implementation_->require_rest("reload()");
  Diagnostics diagnostics;
  const std::size_t changed = engine::reload(implementation_->session.system(), diagnostics);
  implementation_->conclude(diagnostics);
  return changed;
}

void System::close_viewer() {
  implementation_->require_rest("close_viewer()");
  implementation_->attachment.reset();
}

double System::now() const { return implementation_->session.now(); }

bool System::has_agent(const std::string& name) const {
  return implementation_->session.system().find_agent(Term::string(name)) != nullptr;
}

std::vector<std::string> System::agents() const {
  std::vector<std::string> names;
  for (const engine::Agent& each : implementation_->session.system().population().agents()) {
    names.emplace_back(each.name().text());
  }
  return names;
}

Value System::parameter(const std::string& name) const {
  return implementation_->session.parameters().get(name);
}

std::map<std::string, double> System::metrics() const { return implementation_->session.metrics(); }

int System::exit_status() const { return implementation_->session.system().exit_status(); }

std::uint64_t System::unhandled_failures() const {
  return implementation_->session.system().statistics().unhandled_failures;
}

}  // namespace conatus
