#include "tools/inspect/agent_access.h"

#include <absl/cleanup/cleanup.h>

#include "tools/inspect/answer.h"

namespace conatus::engine::inspect {
namespace {

// Differs after anything that needs a turn or a commit.
auto activity_of(Agent& agent) {
  return std::tuple(agent.beliefs().version(), agent.plans().version(), agent.events().pending(),
                    agent.intentions().all(), agent.mailbox().outbox().size(),
                    agent.output().size(), agent.next_timer_after(absl::Nanoseconds(-1)));
}

void take_warnings(Queue<Output>& output, std::size_t first, std::vector<std::string>& warnings) {
  const std::size_t length = output.size();
  for (std::size_t index = 0; index < length; ++index) {
    std::unique_ptr<Output> each = output.pop();
    if (index >= first && each->diagnostic && !each->is_unhandled_failure) {
      warnings.push_back(each->diagnostic->message);
    } else {
      output.push(std::move(each));
    }
  }
}

}  // namespace

AgentAccess::AgentAccess(Session& session) : session_(&session) {
  constexpr std::uint64_t most_steps = 5'000'000;
  worker_.limits = session.system().options().limits;
  worker_.limits.nested_steps = std::min(worker_.limits.nested_steps, most_steps);
  // A query may end goals.
  if (Monitor* monitor = session.system().options().monitor) worker_.subscribe(*monitor);
  if (session.system().options().reports_goals) worker_.subscribe(goal_recorder_);
}

Agent& AgentAccess::agent(const std::string& name) const {
  Agent* found = session_->system().find_agent(Term::string(name));
  if (found == nullptr) throw Error("there is no agent named " + name);
  return *found;
}

void AgentAccess::query(Agent& agent, const std::string& formula,
                        absl::FunctionRef<bool(const NamedValues&, bool has_variables)> each,
                        std::vector<std::string>* warnings) {
  const auto solve = [&] {
    Translator translator = session_->translator();
    const Term term = translator.read(formula);
    NamedTerms variables;
    for (const auto& [name, variable] : translator.variables().all()) {
      if (!name.starts_with('_')) variables.emplace_back(name, variable);
    }
    agent.solve(term, nullptr, [&] {
      Translator reader = translator.fresh();
      NamedValues values;
      for (const auto& [name, value] : answer_for(variables, agent))
        values.emplace_back(name, reader.value(value).to_source());
      // Each answer has the whole allowance.
      worker_.steps_before_nesting = worker_.steps_left;
      worker_.effort = {};
      return each(values, !variables.empty());
    });
  };
  consult(agent, solve, warnings);
}

void AgentAccess::consult(Agent& agent, absl::FunctionRef<void()> work,
                          std::vector<std::string>* warnings) {
  const auto before = activity_of(agent);
  const absl::Cleanup wake = [&, random = agent.random().state()] {
    const bool needs_turn = activity_of(agent) != before;
    if (needs_turn) session_->system().scheduler().visit(agent, [] {});
    if (needs_turn || agent.random().state() != random) ++effects_;
  };
  visit(agent, [&] {
    const absl::Cleanup divert = [&, earlier = agent.output().size()] {
      if (warnings != nullptr) take_warnings(agent.output(), earlier, *warnings);
    };
    work();
  });
}

void AgentAccess::change(Agent& agent, absl::FunctionRef<void()> work) {
  session_->system().scheduler().visit(agent, [] {});
  visit(agent, work);
}

void AgentAccess::look(Agent& agent, absl::FunctionRef<void()> work) {
  Queue<Output> kept;
  while (!agent.output().empty()) kept.push(agent.output().pop());
  const absl::Cleanup restore = [&] {
    while (!agent.output().empty()) agent.output().pop();
    while (!kept.empty()) agent.output().push(kept.pop());
  };
  visit(agent, work);
}

void AgentAccess::visit(Agent& agent, absl::FunctionRef<void()> work) {
  worker_.steps_left = 0;
  try {
    worker_.visit(agent, work);
  } catch (const TermError& error) {
    throw Error(error.what());
  } catch (const LimitError& error) {
    throw Error(error.what());
  } catch (const Interrupted&) {
    throw Error("the run was interrupted");
  }
}

}  // namespace conatus::engine::inspect
