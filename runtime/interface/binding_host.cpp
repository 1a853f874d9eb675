#include "runtime/interface/binding_host.h"

#include <fmt/format.h>

#include "runtime/agent/events.h"
#include "runtime/agent/introspection.h"
#include "runtime/interface/agent_access.h"
#include "runtime/interface/agent_description.h"
#include "runtime/interface/binding_declarations.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_host.h"
#include "runtime/interface/policy_adapter.h"

namespace conatus::engine {

void BindingHost::tell_each(absl::FunctionRef<void(binding::Binding&)> tell) {
  // By index, since one may load another.
  for (std::size_t index = 0; index < bindings_.size(); ++index) {  // NOLINT(*-loop-convert)
    try {
      tell(*bindings_[index]);
    } catch (...) {
      abort(message_of_current_exception());
    }
  }
}

void BindingHost::joined(Agent& agent) {
  tell_each([&](binding::Binding& each) {
    if (agent.policy() != nullptr) return;
    if (auto policy = each.make_policy(description_of(agent, host_->translator())))
      adopt_policy(*host_, agent, std::move(policy));
  });
}

void BindingHost::left(const Agent& agent) {
  tell_each([&](binding::Binding& each) { each.left(std::string(agent.name().text())); });
}

void BindingHost::take_news() {
  tell_each([](binding::Binding& each) { each.take_news(); });
}

bool BindingHost::rest() {
  bool is_expecting = false;
  tell_each([&](binding::Binding& each) { is_expecting = each.rest() || is_expecting; });
  return is_expecting;
}

void BindingHost::close() {
  if (bindings_.empty() || std::exchange(is_closed_, true)) return;
  const System::Scope scope(system());
  tell_each([](binding::Binding& each) { each.close(); });
}

void BindingHost::declare_action(const std::string& name, std::string help,
                                 binding::Call::Action action) {
  const Action* existing = host_->library().find_action(name);
  if (existing != nullptr && !host_->is_from_standard_library(*existing)) return;
  binding_declarations::add_action(host_->library(), name, std::move(help), std::move(action));
}

void BindingHost::declare_function(binding::Function function) {
  binding_declarations::add_function(host_->library(), std::move(function));
}

void BindingHost::declare_environment(const std::string& name, std::string help,
                                      binding_declarations::MakeEnvironment create) {
  binding_declarations::add_environment(host_->library(), name, std::move(help), std::move(create));
}

void BindingHost::declare_artifact(ArtifactClass declared) {
  if (!host_->artifact_host().classes().contains(declared.init.name))
    host_->library().add(std::move(declared));
}

World& BindingHost::world() { return host_->environment_host(); }

void BindingHost::print(std::string_view name, std::string_view line) {
  system().scheduler().commit_serial_output();
  host_->observer().printed(name, line);
}

void BindingHost::write(std::string_view text) {
  system().scheduler().commit_serial_output();
  host_->observer().wrote("environment", text);
}

void BindingHost::flush() { host_->observer().flush(); }

void BindingHost::warn(const std::string& message) {
  system().scheduler().commit_serial_output();
  system().reports().report(syntax::warning({}, message));
}

void BindingHost::abort(const std::string& message) {
  system().scheduler().commit_serial_output();
  if (!std::exchange(has_aborted_, true)) host_->observer().reported(syntax::error({}, message));
  stop(0, 1);
}

void BindingHost::stop(double delay, int exit_status) {
  system().scheduler().stop(from_milliseconds(delay), exit_status);
}

std::vector<std::string> BindingHost::agents() const {
  std::vector<std::string> names;
  for (const Member& each : system().population().members()) names.emplace_back(each.name().text());
  return names;
}

binding::AgentDescription BindingHost::describe(const std::string& agent) {
  return description_of(find(agent), host_->translator());
}

std::string BindingHost::create_agent(const binding::AgentDescription& agent) {
  const syntax::AgentDeclaration declaration = declaration_of(agent);
  const Program* program =
      agent.source.empty() ? &system().programs().empty() : system().load({agent.source, {}}, "");
  if (program == nullptr) throw Error("cannot load " + agent.source);
  system().population().require_room(1);
  const AgentOptions& options = system().programs().checked_options(declaration, *program);
  return std::string(system().create_member(agent.name, *program, options).name().text());
}

bool BindingHost::kill_agent(const std::string& agent, double delay) {
  Member* victim = system().find_member(Term::atom(agent));
  if (victim != nullptr) system().scheduler().kill(*victim, from_milliseconds(delay));
  return victim != nullptr;
}

std::vector<Answer> BindingHost::query(const std::string& agent, const Value& formula,
                                       std::size_t limit) {
  std::vector<Answer> answers;
  visit(agent, [&](Agent& found) {
    answers = agent_access::query(found, host_->translator(), formula, limit);
  });
  return answers;
}

std::vector<Value> BindingHost::beliefs(const std::string& agent, const Value& pattern) {
  std::vector<Value> all;
  visit(agent,
        [&](Agent& found) { all = agent_access::beliefs(found, host_->translator(), pattern); });
  return all;
}

bool BindingHost::change_beliefs(const std::string& name,
                                 absl::FunctionRef<void(Agent&, Translator)> change) {
  bool has_changed = false;
  visit(name, [&](Agent& found) {
    const std::int64_t version = found.beliefs().version();
    change(found, host_->translator());
    has_changed = found.beliefs().version() != version;
  });
  return has_changed;
}

bool BindingHost::add_belief(const std::string& agent, const Value& belief, bool at_front) {
  return change_beliefs(agent, [&](Agent& found, Translator translator) {
    agent_access::place_belief(found, std::move(translator), belief, at_front);
  });
}

bool BindingHost::remove_belief(const std::string& agent, const Value& pattern) {
  return change_beliefs(agent, [&](Agent& found, Translator translator) {
    agent_access::remove_belief(found, std::move(translator), pattern);
  });
}

bool BindingHost::store_belief(const std::string& agent, const Value& belief, bool at_front) {
  return change_beliefs(agent, [&](Agent& found, Translator translator) {
    agent_access::store_belief(found, std::move(translator), belief, at_front);
  });
}

bool BindingHost::erase_belief(const std::string& agent, const Value& pattern) {
  return change_beliefs(agent, [&](Agent& found, Translator translator) {
    agent_access::erase_belief(found, std::move(translator), pattern);
  });
}

void BindingHost::restore_percepts(const std::string& agent) {
  const auto restore = [&](Agent& each) {
    if (!each.turns().may_lack_percepts) return;
    each.turns().may_lack_percepts = false;
    host_->environment_host().show_percepts(each);
  };
  if (!agent.empty()) return restore(find(agent));
  std::ranges::for_each(system().population().agents(), restore);
}

std::vector<Value> BindingHost::plans(const std::string& agent) {
  std::vector<Value> all;
  for (const Term& code : find(agent).plans().all())
    all.push_back(host_->translator().value(plan_term(plan_of(code))));
  return all;
}

std::vector<binding::Event> BindingHost::events(const std::string& agent) {
  std::vector<binding::Event> all;
  for (const Event& each : find(agent).events().queued())
    all.push_back(describe_event(*host_, each));
  return all;
}

void BindingHost::add_event(const std::string& agent, std::string_view kind, const Value& literal) {
  const std::optional<TriggerKind> known_kind = operator_spelled<TriggerKind>(kind);
  if (!known_kind) throw Error(fmt::format("no event starts with {}", kind));
  visit(agent, [&](Agent& found) {
    found.note_change();
    events::raise(found, *known_kind, resolve(host_->translator().literal(literal), &found));
  });
}

std::vector<std::uint64_t> BindingHost::intentions(const std::string& agent) {
  std::vector<std::uint64_t> ids;
  for (const Intention* each : find(agent).intentions().all()) ids.push_back(each->id);
  return ids;
}

std::vector<binding::PlanInstance> BindingHost::plans_of_intention(const std::string& agent,
                                                                   std::uint64_t intention) {
  std::vector<binding::PlanInstance> stack;
  for (const Intention* each : find(agent).intentions().all()) {
    if (each->id != intention) continue;
    for (const Frame* frame = each->top.get(); frame != nullptr; frame = frame->caller) {
      if (frame->has_trigger()) stack.push_back(describe_frame(*host_, *frame, each));
    }
  }
  return stack;
}

bool BindingHost::deliver(const binding::Message& message) {
  Member* receiver = system().find_member(Term::atom(message.receiver));
  if (receiver == nullptr) return false;
  std::unique_ptr<Message> made = make_message(*host_, message);
  made->receiver = receiver;
  system().scheduler().transport().deliver(std::move(made));
  return true;
}

void BindingHost::act(const std::string& agent, const Value& action, Completion done) {
  host_->environment_host().pass_on(agent, 0, action, std::move(done));
}

System& BindingHost::system() const { return host_->system(); }

Agent& BindingHost::find(const std::string& name) const {
  Agent* agent = system().find_agent(Term::atom(name));
  if (agent == nullptr) throw Error("there is no agent named " + name);
  return *agent;
}

// A visit wakes its agent, so one whose policy looked at it in every cycle would never sleep.
void BindingHost::visit(const std::string& name, absl::FunctionRef<void(Agent&)> work) {
  Agent& agent = find(name);
  if (&agent == system().scheduler().serial_agent()) return work(agent);
  system().scheduler().visit(agent, [&] { work(agent); });
}

}  // namespace conatus::engine
