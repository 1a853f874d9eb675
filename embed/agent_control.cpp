#include "embed/agent_control.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <algorithm>

#include "runtime/agent/events.h"
#include "runtime/agent/knowledge.h"
#include "runtime/agent/mail.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/agent/updates.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

using Slots = absl::InlinedVector<Term, 8>;

void require_literal(const Term& term, Change change) {
  if (Key::exists_for(term) || (change == Change::add_belief && term.has_form(Form::rule))) return;
  throw Error(term.is_string() ? fmt::format("expected a literal, but got the string {}; to read "
                                             "text as AgentSpeak, use Value::parse",
                                             abridged(term))
                               : "expected a literal, but got " + abridged(term));
}

Term closed(const Term& literal) {
  if (is_closed(literal)) return literal;
  throw Error("a percept, or a belief that is set, cannot hold a variable, but got " +
              abridged(literal));
}

// In a visit, for all but the two that replace.
std::size_t apply_change(Agent& agent, Change change, const Term& term) {
  const std::int64_t version = agent.beliefs().version();
  switch (change) {
    case Change::remove_beliefs:
      return updates::remove_beliefs(agent, term);
    case Change::remove_percepts:
      return updates::remove_percepts(agent, term);
    case Change::drop_goal:
      return updates::drop_goals(agent, term);
    case Change::add_goal:
      events::raise(agent, TriggerKind::goal_added, term);
      return 1;
    case Change::add_percept:
      knowledge::add_fact(agent, Fact::perceived(closed(term)), true);
      break;
    default:
      knowledge::add_belief(agent, term, true);
  }
  return agent.beliefs().version() != version ? 1 : 0;
}

}  // namespace

Agent& AgentControl::agent(std::string_view name) const {
  Agent* found = system_->find_agent(Term::string(name));
  if (found == nullptr) throw Error(fmt::format("there is no agent named {}", name));
  return *found;
}

Agent& AgentControl::agent(AgentId id) const {
  const auto number = static_cast<std::uint64_t>(id);
  Agent* found = as_local(system_->population().find_numbered(number));
  if (found == nullptr) throw Error(fmt::format("there is no agent with the id {}", number));
  return *found;
}

void AgentControl::guard(absl::FunctionRef<void()> work) {
  const System::Scope scope(*system_);
  try {
    work();
  } catch (const TermError& error) {
    throw Error(error.what());
  } catch (const LimitError& error) {
    throw Error(error.what());
  } catch (const Interrupted&) {
    throw Error("the system was interrupted");
  }
}

void AgentControl::visit(Agent& agent, absl::FunctionRef<void()> work) {
  // No step may follow, so a query's warnings cannot wait for one.
  const absl::Cleanup report = [&, earlier = agent.output().size()] {
    if (!system_->is_running() && agent.output().size() > earlier)
      system_->reports().commit_problems(agent, earlier);
  };
  guard([&] { system_->scheduler().visit(agent, work); });
}

std::size_t AgentControl::change(Agent& agent, Change change, Term term, std::size_t keys) {
  if (change > Change::drop_goal) throw Error("there is no such kind of change");
  require_literal(term, change);
  detach(term);
  if (!term.is_ground() || !agent.turns().has_started)
    visit(agent, [&] { term = resolve(term, &agent); });
  if (change == Change::set_belief) return replace(agent, Fact::of(closed(term)), keys) ? 1 : 0;
  if (change == Change::set_percept)
    return replace(agent, Fact::perceived(closed(term)), keys) ? 1 : 0;
  // A host may ask for this in every frame, which must not wake the agent.
  if (change == Change::remove_beliefs || change == Change::remove_percepts) {
    const Sequence* beliefs = subscriptions::find_beliefs(agent, Key(term));
    if (beliefs == nullptr || beliefs->size() == 0) return 0;
  }
  std::size_t count = 0;
  visit(agent, [&] { count = apply_change(agent, change, term); });
  return count;
}

bool AgentControl::replace(Agent& agent, Fact fact, std::size_t keys) {
  if (keys > arguments_of(fact.literal).size())
    throw Error(
        fmt::format("{} has too few arguments for {} to be keys", abridged(fact.literal), keys));
  // Otherwise it is unclear whose earlier value is to go.
  if (!fact.annotations.packed().is_atom()) {
    const Term annotations = fact.annotations.list();
    if (std::ranges::count_if(Items(annotations), is_source) > 1)
      throw Error("a value that is set has one source, but got " + abridged(fact.whole()));
  }
  updates::NewValue value(agent, std::move(fact), keys);
  if (!value.changes_anything()) return false;
  value.apply_unnoticed() ? system_->scheduler().note_change_of(agent)
                          : visit(agent, [&] { value.apply(); });
  return true;
}

void AgentControl::send(std::string_view sender, Agent& receiver, std::string_view performative,
                        Term content) {
  if (sender.empty() || performative.empty())
    throw Error("a message needs a sender and a performative");
  visit(receiver, [&] {
    mail::require_room(receiver, receiver);
    auto message = std::make_unique<Message>();
    message->receiver = &receiver;
    message->sender = Term::atom(sender);
    message->performative = Term::atom(performative);
    message->content = detached(std::move(content));
    system_->scheduler().transport().deliver(std::move(message));
  });
}

void AgentControl::require_own(const PreparedTerm& prepared) const {
  if (!prepared.is_for(session_->library())) throw Error("another system has prepared this term");
}

std::size_t AgentControl::change_each(Change change, const PreparedTerm& literal,
                                      std::span<const AgentId> agents,
                                      std::span<const double> numbers, std::size_t keys) {
  require_own(literal);
  const std::size_t width = literal.variables().size();
  if (numbers.size() != agents.size() * width) {
    throw Error(fmt::format("{} agents and {} variables need {} numbers, but got {}", agents.size(),
                            width, agents.size() * width, numbers.size()));
  }
  std::size_t count = 0;
  guard([&] {
    Slots slots(literal.slot_count());
    Unifier unifier;
    NumberFeed& feed = literal.feed();
    bool has_feed = feed.begin(*system_, change, keys, agents.size());
    for (std::size_t index = 0; index < agents.size(); ++index) {
      const std::span<const double> own = numbers.subspan(index * width, width);
      if (const auto has_changed = has_feed ? feed.set(index, agents[index], own) : std::nullopt) {
        count += *has_changed ? 1U : 0U;
        continue;
      }
      std::fill(std::ranges::transform(own, slots.begin(), engine::number_term).out, slots.end(),
                Term());
      count += this->change(agent(agents[index]), change, literal.build(std::span(slots), unifier),
                            keys);
      // A callback for a problem may have done anything meanwhile.
      has_feed = has_feed && feed.begin(*system_, change, keys, agents.size());
    }
  });
  return count;
}

void AgentControl::ask(Agent& agent, const PreparedTerm& formula, std::size_t inputs,
                       absl::FunctionRef<Term(std::size_t)> input, std::size_t limit,
                       absl::FunctionRef<void(std::span<const Term>)> answer) {
  require_own(formula);
  const std::size_t width = formula.variables().size();
  if (inputs > width)
    throw Error(fmt::format("the formula has {} variables, but got {} inputs", width, inputs));
  if (limit == 0) return;
  visit(agent, [&] {
    Slots slots(formula.slot_count());
    for (std::size_t index = 0; index < width; ++index)
      slots[index] = index < inputs ? detached(input(index)) : Term::variable();
    Unifier unifier;
    Slots values(width - inputs);
    agent.solve(formula.build(std::span(slots), unifier), nullptr, [&] {
      for (std::size_t index = inputs; index < width; ++index)
        values[index - inputs] = detached(resolve(slots[index], &agent));
      answer({values.data(), values.size()});
      return --limit > 0;
    });
  });
}

}  // namespace conatus::engine
