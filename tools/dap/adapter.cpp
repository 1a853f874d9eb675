#include "tools/dap/adapter.h"

#include <fmt/format.h>

#include <map>

#include "tools/command/console.h"
#include "tools/command/signals.h"

namespace conatus::engine::dap {
namespace {

using State = inspect::RunController::State;

bool is_among(const std::string& command, std::initializer_list<std::string_view> commands) {
  return std::ranges::count(commands, command) > 0;
}

bool is_motion(const std::string& command) {
  return is_among(command,
                  {"continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue"});
}

Json capabilities() {
  return {{"supportsConfigurationDoneRequest", true},
          {"supportsConditionalBreakpoints", true},
          {"supportsHitConditionalBreakpoints", true},
          {"supportsLogPoints", true},
          {"supportsFunctionBreakpoints", true},
          {"exceptionBreakpointFilters", Breakpoints::filters()},
          {"supportsExceptionFilterOptions", true},
          {"supportsExceptionInfoRequest", true},
          {"supportsEvaluateForHovers", true},
          {"supportsClipboardContext", true},
          {"supportsDelayedStackTraceLoading", true},
          {"supportsStepBack", true},
          {"supportsRestartRequest", true},
          {"supportsTerminateRequest", true}};
}

}  // namespace

Adapter::Adapter(Client& client, inspect::TaskQueue& requests)
    : client_(&client),
      requests_(&requests),
      console_(client, sources_),
      breakpoints_(client, sources_, console_),
      inspection_(sources_, console_),
      threads_(client) {}

void Adapter::serve() {
  while (!has_left_ && !cli::is_cut_short()) {
    if (debuggee_) {
      run_to_end();
    } else if (launch_ && std::exchange(is_restart_due_, false)) {
      try {
        load(*launch_);
        start_if_ready();
      } catch (const Error& error) {
        client_->announce("output",
                          {{"category", "important"},
                           {"output", fmt::format("cannot restart: {}\n", error.what())}});
        client_->announce("terminated");
      }
    } else {
      requests_->serve(std::chrono::seconds(1));
    }
  }
}

void Adapter::leave() {
  has_left_ = true;
  interrupt();
}

void Adapter::interrupt() {
  const std::lock_guard lock(debuggee_mutex_);
  if (debuggee_) debuggee_->system().interrupt();
}

void Adapter::handle(const Json& message) {
  if (part_of(message, "type") != "request" || !part_of(message, "seq").is_number() ||
      !part_of(message, "command").is_string()) {
    console_.say(message.is_discarded() ? "skipped a message that is not JSON"
                                        : "skipped a message that is no request");
    return console_.flush();
  }
  const auto command = message["command"].get<std::string>();
  try {
    Json body = answer(command, part_of(message, "arguments"));
    console_.flush();
    client_->respond(message, std::move(body));
    // This asks for the breakpoints, which can be placed only once the program is loaded.
    if (command == "launch") client_->announce("initialized");
  } catch (...) {
    console_.flush();
    client_->refuse(message, cli::describe_exception(),
                    is_motion(command) || is_among(command, {"launch", "attach", "restart"}));
  }
  if (!inspection_.take_change()) return;
  breakpoints_.forget_later_hits();
  if (wants_invalidation_) client_->announce("invalidated", {{"areas", {"stacks", "variables"}}});
}

Json Adapter::answer(const std::string& command, const Json& arguments) {
  if (command == "disconnect") {
    leave();
    return {};
  }
  if (command == "initialize") return initialize(arguments);
  if (!is_initialised_) throw Error("initialize has to come before " + command);
  if (command == "launch") return launch(arguments);
  if (command == "attach")
    throw Error("conatus cannot attach to a run; launch the program instead");
  if (command == "restart") return restart(arguments);
  if (command == "terminate") {
    is_restart_due_ = false;
    interrupt();
    return {};
  }
  if (command == "configurationDone") {
    is_configured_ = true;
    start_if_ready();
    return {};
  }
  if (command == "source") {
    const Json& holder =
        arguments.contains("sourceReference") ? arguments : part_of(arguments, "source");
    return {{"content", sources_.text_of(count_in(holder, "sourceReference"))}};
  }
  return answer_about_run(command, arguments);
}

Json Adapter::answer_about_run(const std::string& command, const Json& arguments) {
  // Looking must not fail because the run is short of memory.
  const Limits limits = {.memory = UINT64_MAX / 2};
  std::optional<System::Scope> counted;
  if (debuggee_) counted.emplace(debuggee_->system());
  const meter::Scope unpaid(limits);
  if (command == "setBreakpoints") return breakpoints_.set_lines(arguments);
  if (command == "setFunctionBreakpoints") return breakpoints_.set_events(arguments);
  if (command == "setExceptionBreakpoints") return breakpoints_.set_filters(arguments);
  if (command == "threads")
    return Threads::list(phase_ != Phase::no_run ? debuggee_.get() : nullptr);
  if (command == "pause") return pause(arguments);

  using Look = Json (Inspection::*)(const Json&);
  static const std::map<std::string, Look> looks = {{"stackTrace", &Inspection::stack_trace},
                                                    {"scopes", &Inspection::scopes},
                                                    {"variables", &Inspection::variables},
                                                    {"evaluate", &Inspection::evaluate},
                                                    {"exceptionInfo", &Inspection::exception_info}};
  const auto look = looks.find(command);
  if (look == looks.end() && !is_motion(command))
    throw Error("conatus has no request named " + command);
  if (phase_ != Phase::stopped)
    throw Error(phase_ == Phase::running ? "the program is running; pause it first"
                                         : "no program is running");
  return look != looks.end() ? (inspection_.*look->second)(arguments) : move(command, arguments);
}

Json Adapter::initialize(const Json& arguments) {
  if (is_initialised_) throw Error("initialize has come before");
  sources_.set_conventions(arguments);
  inspection_.set_paging(field_of(arguments, "supportsVariablePaging", false));
  wants_invalidation_ = field_of(arguments, "supportsInvalidatedEvent", false);
  is_initialised_ = true;
  return capabilities();
}

Json Adapter::launch(const Json& arguments) {
  if (debuggee_ || is_restart_due_) throw Error("a program has been launched already");
  load(read_launch(arguments, first_folder_));
  start_if_ready();
  return {};
}

Json Adapter::restart(const Json& arguments) {
  if (!launch_) throw Error("no program has been launched");
  if (const Json& again = part_of(arguments, "arguments"); !again.is_null())
    launch_ = read_launch(again, first_folder_);
  is_restart_due_ = true;
  interrupt();
  return {};
}

void Adapter::load(Launch launch) {
  console_.capture_streams();
  sources_.set_folder(launch.folder);
  auto debuggee = std::make_unique<Debuggee>(
      launch, *requests_, console_,
      Debuggee::Listeners{[this] { report(); }, [this] { breakpoints_.place_again(); }});
  debuggee->load();
  // Plugins and Java cannot be unloaded, so the editor has to restart the whole adapter.
  if (debuggee->session().has_users_code() ||
      !debuggee->session().binding_host().bindings().empty())
    client_->announce("capabilities", {{"capabilities", {{"supportsRestartRequest", false}}}});
  launch_ = std::move(launch);
  set_debuggee(std::move(debuggee));
}

void Adapter::set_debuggee(std::unique_ptr<Debuggee> debuggee) {
  phase_ = debuggee ? Phase::configuring : Phase::no_run;
  breakpoints_.attach(debuggee.get());
  const std::lock_guard lock(debuggee_mutex_);
  debuggee_.swap(debuggee);
}

void Adapter::start_if_ready() {
  if (phase_ != Phase::configuring || !is_configured_) return;
  debuggee_->controller().play();
  if (debuggee_->launch().stops_on_entry && debuggee_->launch().is_debugged)
    debuggee_->controller().step("");
  note_running("entry");
}

void Adapter::run_to_end() {
  const int status = debuggee_->run();
  const bool was_stopped = std::exchange(phase_, Phase::no_run) == Phase::stopped;
  {
    const System::Scope counted(debuggee_->system());
    inspection_.end();
  }
  requests_->serve({});  // The request that ended the run gets its response first.
  set_debuggee(nullptr);
  console_.flush_all();
  if (is_restart_due_ && !has_left_) {
    if (was_stopped)
      client_->announce("continued",
                        {{"threadId", followed_agent_}, {"allThreadsContinued", true}});
    return threads_.announce_changes(nullptr);
  }
  client_->announce("exited", {{"exitCode", status}});
  client_->announce("terminated");
}

Json Adapter::pause(const Json& arguments) {
  if (phase_ == Phase::stopped) return {};
  if (phase_ != Phase::running) throw Error("no program is running");
  followed_agent_ = count_in(arguments, "threadId");
  reason_ = "pause";
  debuggee_->controller().pause();
  debuggee_->controller().cancel_run_back();
  return {};
}

Json Adapter::move(const std::string& command, const Json& arguments) {
  inspect::RunController& controller = debuggee_->controller();
  if (is_among(command, {"stepBack", "reverseContinue"}) && !controller.obstacle().empty())
    throw Error("cannot go back: " + controller.obstacle());
  const char* reason = "step";
  if (command == "reverseContinue") {
    debuggee_->run_back();
    reason = "entry";
  } else if (command == "stepBack") {
    debuggee_->step_back(inspection_.agent_in(arguments));
  } else if (controller.state() == State::ended) {
    interrupt();
  } else if (command == "continue") {
    controller.play();
  } else {
    step(inspection_.agent_in(arguments), command);
  }
  note_running(reason);
  return command == "continue" ? Json{{"allThreadsContinued", true}} : Json();
}

void Adapter::step(const Agent& agent, const std::string& command) {
  const Intention* intention = intention_in_focus(agent, inspection_.stop());
  std::uint32_t depth = UINT32_MAX;
  if (command != "stepIn" && intention != nullptr && intention->top) {
    const Frame* caller = intention->top->continuation();
    depth = (caller != nullptr ? caller->depth : 0) + (command == "next" ? 1 : 0);
  }
  debuggee_->controller().play();
  debuggee_->controller().step(agent.is_dead ? "" : std::string(agent.name().text()),
                               intention != nullptr ? intention->id : 0, depth);
}

void Adapter::note_running(const char* reason_for_next_stop) {
  inspection_.end();
  phase_ = Phase::running;
  reason_ = reason_for_next_stop;
}

void Adapter::report() {
  console_.flush();
  if (phase_ != Phase::running || debuggee_->is_going_back() ||
      debuggee_->system().clock().is_interrupted())
    return;
  const State state = debuggee_->controller().state();
  if (state == State::ended &&
      (!breakpoints_.stops_at_end() || debuggee_->system().population().size() == 0))
    return interrupt();
  threads_.announce_changes(debuggee_.get());
  if (state != State::running) announce_stop();
}

void Adapter::announce_stop() {
  System& system = debuggee_->system();
  const std::optional<inspect::Stop>& stop = debuggee_->controller().current_stop();
  Agent* agent = stop ? stop->agent : find_agent(system, followed_agent_);
  if (agent == nullptr && system.population().size() > 0)
    agent = &*system.population().agents().begin();
  Json body = {{"reason", reason_}, {"allThreadsStopped", true}};
  if (agent != nullptr) body["threadId"] = followed_agent_ = agent->number;
  if (stop) debuggee_->show_output(*stop->agent);
  if (stop && !stop->breakpoints.empty()) body.update(breakpoints_.cause_of(*stop));
  if (stop && stop->failure) {
    body["description"] = "Paused on a failure";
    body["text"] = stop->failure->message;
  } else if (stop && body["reason"] == "function breakpoint") {
    body["description"] = "Paused on " + stop->reason;
  } else if (debuggee_->controller().state() == State::ended) {
    body.update({{"reason", "end"}, {"description", "Paused at the end of the run"}});
  }
  console_.flush_all();
  inspection_.begin(*debuggee_, agent);
  phase_ = Phase::stopped;
  client_->announce("stopped", std::move(body));
}

}  // namespace conatus::engine::dap
