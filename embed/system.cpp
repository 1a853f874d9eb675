#include "conatus/system.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdio>

#include "embed/kept_trace.h"
#include "embed/session.h"
#include "runtime/agent/mail.h"
#include "runtime/interface/agent_access.h"
#include "runtime/system/reload.h"

namespace conatus {
namespace {

using engine::Agent;
using engine::Term;
using engine::syntax::Diagnostics;

// About a tenth of a second.
constexpr std::uint64_t most_steps_without_a_pause = 5'000'000;

// Thrown between two rounds, where the scheduler has nothing under way.
struct Paused {};

engine::SystemOptions options_for(Clock clock, std::uint64_t seed, std::size_t threads) {
  constexpr std::size_t most_threads = 1024;
  if (threads < 1 || threads > most_threads)
    throw Error(fmt::format("a system has from 1 to {} threads", most_threads));
  return {.clock = clock == Clock::real ? engine::ClockKind::real : engine::ClockKind::simulated,
          .seed = seed,
          .threads = threads,
          .limits = {.nested_steps = most_steps_without_a_pause}};
}

}  // namespace

// Passes output to the host. An exception from a callback waits until the system is in good order.
class Callbacks final : public engine::Observer, public engine::Recorder {
 public:
  // Shared, since one may replace itself while it runs.
  std::shared_ptr<std::function<void(std::string_view, std::string_view)>> print;
  std::shared_ptr<std::function<void(std::string_view)>> problem;
  std::shared_ptr<std::function<void(std::string_view, const Value&)>> trace;
  std::shared_ptr<std::function<void(std::string_view, const Value&)>> row;
  std::shared_ptr<std::function<void()>> instant;

  template <typename Function>
  static std::shared_ptr<Function> hold(Function callback) {
    return callback ? std::make_shared<Function>(std::move(callback)) : nullptr;
  }

  void printed(std::string_view agent, std::string_view line) override { call(print, agent, line); }
  void reported(const engine::syntax::Diagnostic& diagnostic) override {
    const std::string text = render(diagnostic);
    problem ? call(problem, text) : void(std::fwrite(text.data(), 1, text.size(), stderr));
  }
  [[nodiscard]] bool wants_every_problem() const override { return static_cast<bool>(problem); }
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

class System::Implementation {
 public:
  explicit Implementation(const engine::SystemOptions& options) : session(trace, options) {
    session.set_recorder(callbacks);
    listen_for_pauses();
  }
  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;
  ~Implementation() {
    callbacks.problem = nullptr;  // What it refers to may be gone.
    session.system().reports().summarise();
  }

  // Throws the errors, and passes on the warnings.
  void conclude(Diagnostics& diagnostics) {
    engine::tidy_up(diagnostics);
    std::string errors;
    for (const engine::syntax::Diagnostic& each : diagnostics) {
      each.severity == engine::syntax::Severity::error ? void(errors += render(each))
                                                       : callbacks.reported(each);
    }
    if (!errors.empty()) throw Error(errors.substr(0, errors.size() - 1));
    callbacks.rethrow();
  }

  // Calls `work` with the agent, a translator and the arguments.
  void visit(const std::string& name, const auto& work, const auto&... arguments) {
    Agent* found = session.system().find_agent(Term::string(name));
    if (found == nullptr) throw Error("there is no agent named " + name);
    // No step may follow, so a query's warnings cannot wait for one.
    const absl::Cleanup report = [&, earlier = found->output().size()] {
      if (!is_running_) session.system().reports().commit_problems(*found, earlier);
    };
    try {
      session.system().scheduler().visit(*found,
                                         [&] { work(*found, session.translator(), arguments...); });
    } catch (const engine::TermError& error) {
      throw Error(error.what());
    } catch (const engine::LimitError& error) {
      throw Error(error.what());
    } catch (const engine::Interrupted&) {
      throw Error("the system was interrupted");
    }
  }

  Progress run(std::optional<engine::Slice> slice) {
    if (std::exchange(is_running_, true))
      throw Error("step() and run() cannot be called while the system is running");
    const absl::Cleanup done = [&] { is_running_ = false; };
    std::optional<engine::Ending> ending;
    try {
      ending = session.system().run(slice);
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

  void require_rest(std::string_view call) const {
    if (is_running_)
      throw Error(fmt::format("{} cannot be called while the system is running", call));
  }

  void close() {
    require_rest("close()");
    session.system().scheduler().stop(engine::Time(), 0);
    session.environment_host().close();
    callbacks.rethrow();
  }

  Callbacks callbacks;
  engine::KeptTrace trace{callbacks};
  engine::Session session;
  // They guard the host, so no snapshot changes them.
  std::map<std::string, double> own_limits = {
      {std::string(name_of(&engine::Limits::nested_steps)), most_steps_without_a_pause}};

 private:
  void listen_for_pauses() {
    session.environment_host().set_news_listener([this] {
      if (!wants_pause_.exchange(false)) return;
      session.system().clock().announce();  // Any other news is for the next call.
      throw Paused();
    });
  }

  bool is_running_ = false;
  std::atomic<bool> wants_pause_ = false;
};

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

void System::on_print(std::function<void(std::string_view, std::string_view)> callback) {
  implementation_->callbacks.print = Callbacks::hold(std::move(callback));
}

void System::on_problem(std::function<void(std::string_view)> callback) {
  implementation_->callbacks.problem = Callbacks::hold(std::move(callback));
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

void System::add_belief(const std::string& agent, const Value& belief) {
  implementation_->visit(agent, engine::agent_access::add_belief, belief);
}

void System::remove_belief(const std::string& agent, const Value& pattern) {
  implementation_->visit(agent, engine::agent_access::remove_belief, pattern);
}

void System::add_goal(const std::string& agent, const Value& goal) {
  implementation_->visit(agent, engine::agent_access::add_goal, goal);
}

void System::send(const std::string& sender, const std::string& receiver,
                  const std::string& performative, const Value& content) {
  if (sender.empty() || performative.empty())
    throw Error("a message needs a sender and a performative");
  implementation_->visit(receiver, [&](Agent& found, Translator translator) {
    engine::mail::require_room(found, found);
    auto message = std::make_unique<engine::Message>();
    message->receiver = &found;
    message->sender = Term::atom(sender);
    message->performative = Term::atom(performative);
    message->content = translator.term(content);
    implementation_->session.system().scheduler().transport().deliver(std::move(message));
  });
}

std::vector<Answer> System::query(const std::string& agent, const Value& formula,
                                  std::size_t limit) {
  std::vector<Answer> answers;
  implementation_->visit(agent, [&](Agent& found, const Translator& translator) {
    answers = engine::agent_access::query(found, translator, formula, limit);
  });
  return answers;
}

Progress System::step(double milliseconds, std::uint64_t budget) {
  if (!(milliseconds >= 0) || budget == 0)
    throw Error("a step needs a time from zero up, and a budget above zero");
  return implementation_->run(engine::Slice{engine::from_milliseconds(milliseconds), budget});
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
