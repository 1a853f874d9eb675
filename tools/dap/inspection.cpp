#include "tools/dap/inspection.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "tools/repl/entry.h"

namespace conatus::engine::dap {
namespace {

// A bare name fits its beliefs in any namespace, since an editor may have left the namespace out.
std::vector<Term> beliefs_named(Agent& agent, const Term& name) {
  std::vector<Term> beliefs = inspect::all_beliefs(agent);
  std::erase_if(beliefs, [&](const Term& belief) {
    const Term& literal = belief.has_form(Form::rule) ? belief[0] : belief;
    return !is_literal(literal) || !functor_of(literal).is(functor_of(name)) ||
           (!name.is_atom() && (is_negated(literal) != is_negated(name) ||
                                !namespace_of(literal).is(namespace_of(name))));
  });
  return beliefs;
}

}  // namespace

Agent* find_agent(System& system, std::uint64_t number) {
  for (Agent& agent : system.population().agents()) {
    if (agent.number == number) return &agent;
  }
  return nullptr;
}

void Inspection::begin(Debuggee& debuggee, Agent* agent) {
  debuggee_ = &debuggee;
  agent_ = agent;
}

void Inspection::end() {
  stacks_.forget();
  variables_.forget();
}

const inspect::Stop* Inspection::stop() const {
  const std::optional<inspect::Stop>& stop = debuggee_->controller().current_stop();
  return stop ? &*stop : nullptr;
}

Agent& Inspection::agent_in(const Json& arguments) const {
  const auto number = field_of<double>(arguments, "threadId");
  Agent* agent = find_agent(debuggee_->system(), count_in(arguments, "threadId"));
  // One that has just killed itself finishes its turn.
  if (agent_ != nullptr && static_cast<double>(agent_->number) == number) agent = agent_;
  if (agent == nullptr) throw Error(fmt::format("no living agent has the number {}", number));
  return *agent;
}

FramePlace Inspection::frame_in(const Json& arguments) const {
  if (!part_of(arguments, "frameId").is_null())
    return stacks_.frame_with(count_in(arguments, "frameId"));
  if (agent_ == nullptr) throw Error("there is no agent to ask");
  return {std::string(agent_->name().text())};
}

Json Inspection::stack_trace(const Json& arguments) {
  return stacks_.trace(agent_in(arguments), stop(), arguments);
}

Json Inspection::scopes(const Json& arguments) {
  const FramePlace frame = frame_in(arguments);
  Agent& agent = debuggee_->controller().agent_access().agent(frame.agent);
  return {{"scopes", variables_.scopes_of(agent, find_frame(agent, frame))}};
}

Json Inspection::variables(const Json& arguments) {
  return {{"variables", variables_.children_in(arguments)}};
}

// NOLINTNEXTLINE(readability-make-member-function-const): it has the type of the other requests.
Json Inspection::exception_info(const Json& arguments) {
  const Agent& agent = agent_in(arguments);
  const inspect::Stop* here = stop();
  if (here == nullptr || here->agent != &agent || !here->failure)
    throw Error(fmt::format("{} is not stopped at a failure", agent.name().text()));
  const inspect::FailureView& failure = *here->failure;
  return {{"exceptionId", failure.kind},
          {"description", failure.message},
          {"breakMode", failure.is_handled ? "always" : "unhandled"}};
}

Json Inspection::evaluate(const Json& arguments) {
  const auto text = field_of<std::string>(arguments, "expression");
  const auto context = field_of<std::string>(arguments, "context", "");
  const FramePlace frame = frame_in(arguments);
  if (context == "clipboard")
    return {{"result", text_to_copy(text, frame)}, {"variablesReference", 0}};
  Json body = context == "repl" ? carry_out(text, frame) : look_up(text, frame, context);
  body["result"] = std::move(body["value"]);
  body.erase("value");
  return body;
}

// To copy a row, VS Code sends its name if that can be evaluated, and otherwise its value as shown.
std::string Inspection::text_to_copy(const std::string& text, const FramePlace& frame) {
  if (std::optional<std::string> whole = variables_.whole_text_of(text)) return std::move(*whole);
  const auto shown = look_up(text, frame, "watch")["value"].get<std::string>();
  return variables_.whole_text_of(shown).value_or(shown);
}

Json Inspection::look_up(const std::string& text, const FramePlace& frame,
                         const std::string& context) {
  const Term term = debuggee_->session().translator().read(query_in(text));
  // The pointer rests on a name, which may be that of beliefs with arguments.
  if (context == "hover" && is_literal(term) && arguments_of(term).empty()) {
    std::vector<Term> beliefs =
        beliefs_named(debuggee_->controller().agent_access().agent(frame.agent), term);
    if (beliefs.empty()) throw Error(frame.agent + " has no belief named " + text);
    return variables_.describe_beliefs(std::move(beliefs));
  }
  const QueryResult result = ask(*debuggee_, {.text = text, .frame = frame});
  if (!result.warnings.empty()) throw Error(result.warnings.front());
  return variables_.describe(result, "; ");
}

std::string Inspection::obstacle_to_change() const {
  if (debuggee_->controller().state() == inspect::RunController::State::ended)
    return "the run has ended; step back to change it";
  // The engine is in the middle of handling it.
  if (stop() != nullptr && stop()->failure) return "at a failure, step first to change the run";
  return "";
}

Json Inspection::carry_out(const std::string& typed, const FramePlace& frame) {
  using Kind = repl::Entry::Kind;
  const repl::Entry entry = repl::classify(typed);
  const std::string obstacle = obstacle_to_change();
  if (entry.kind == Kind::nothing) return {{"value", ""}, {"variablesReference", 0}};
  if (entry.kind == Kind::query) {
    const inspect::AgentAccess& access = debuggee_->controller().agent_access();
    const absl::Cleanup note = [&, effects = access.effects()] {
      has_changed_run_ = access.effects() != effects;
    };
    const QueryResult result =
        ask(*debuggee_, {.text = entry.text, .frame = frame, .obstacle_to_effects = obstacle});
    if (!result.printed.empty()) console_->say(repl::trimmed(result.printed));
    if (result.all.empty() && !result.warnings.empty()) throw Error(result.warnings.front());
    for (const std::string& warning : result.warnings) console_->say("warning: " + warning);
    return variables_.describe(result, "\n");
  }
  const bool is_goal = entry.kind == Kind::body && entry.text.starts_with('!');
  if (entry.kind != Kind::belief && !is_goal)
    throw Error("the console takes a query, an expression, +belief, -belief or !goal");
  if (!obstacle.empty()) throw Error(obstacle);
  tell(*debuggee_, entry.text.substr(entry.text.starts_with("!!") ? 1 : 0), frame);
  has_changed_run_ = true;
  return {{"value", is_goal ? "it will start when the run goes on" : "done"},
          {"variablesReference", 0}};
}

}  // namespace conatus::engine::dap
