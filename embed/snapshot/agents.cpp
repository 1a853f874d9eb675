#include "embed/snapshot/agents.h"

#include "embed/snapshot/knowledge.h"
#include "embed/snapshot/turns.h"

namespace conatus::engine {

using snapshot::Stream;

template <>
struct Layout<States> {
  static void fields(Stream& state, States& states) {
    if (state.is_restoring()) states.states_.clear();
    std::vector<States::Entry> entries;
    entries.reserve(states.states_.size());
    for (const auto& [type, entry] : states.states_) entries.push_back(entry);
    state.each(entries, [&](States::Entry& entry) {
      state.declared_object(entry.object, entry.type);
      states.states_.emplace(*entry.type, entry);
    });
  }
};

void snapshot::archive_states(Stream& state, States& states) {
  Layout<States>::fields(state, states);
}

Layout<Population>::Layout(Stream& state, snapshot::Sources& sources)
    : state_(&state),
      sources_(&sources),
      population_(&state.host().system().population_),
      codes_(state, sources),
      graph_(state, sources, codes_) {}

void Layout<Population>::clear(NativeHost& host) {
  Population& population = host.system().population_;
  for (Agent& agent : population.agents()) population.dead_.push_back(&agent);
  population.oldest_ = population.newest_ = nullptr;
  population.by_name_.clear();
  population.by_number_.reset();
  population.cache_ = {};
  population.last_suffix_.clear();
  population.free_dead();
}

void Layout<Population>::agents() {
  Stream& state = *state_;
  for (Agent& agent : population_->agents()) agents_.push_back(&agent);
  state(population_->last_number_);
  std::uint64_t last = 0;
  state.each(agents_, [&](Agent*& agent) {
    identity(agent);
    state.require(std::exchange(last, agent->number) < agent->number &&
                  last <= population_->last_number_);
  });
  population_->by_number_.reset();  // A new environment may have asked for an agent.
  state.end_owner();
  for (Agent* agent : agents_)
    snapshot::on_behalf_of("agent", agent->name().text(), [&] { mind(*agent); });
  sources_->modules([&](std::uint64_t& number) {
    state(number);
    static_cast<void>(numbered(number));
  });
}

void Layout<Population>::identity(Agent*& agent) {
  Stream& state = *state_;
  const Term name = state.pass(agent != nullptr ? agent->name() : Term());
  const Program* program = agent != nullptr ? &agent->program() : nullptr;
  const AgentOptions* options = agent != nullptr ? &agent->options() : nullptr;
  sources_->program(program);
  sources_->options(options);
  if (agent == nullptr) {
    state.require(name.is_atom() && !population_->by_name_.contains(name.word()));
    population_->require_room(1);
    agent = new Agent(*population_->host_, name, *program, *options, 0);
    ++program->users;
    population_->link(*agent);
  }
  state(agent->number);
  const auto suffix = population_->last_suffix_.find(name.word());
  if (const auto saved = state.pass(suffix != population_->last_suffix_.end() ? suffix->second : 0))
    population_->last_suffix_[name.word()] = saved;
}

Member& Layout<Population>::numbered(std::uint64_t number) const {
  const auto found = std::ranges::lower_bound(agents_, number, {}, &Member::number);
  state_->require(found != agents_.end() && (*found)->number == number);
  return **found;
}

void Layout<Population>::member(Member*& member) {
  const bool is_alive = !state_->is_restoring() && !member->is_dead;
  const std::uint64_t number = state_->pass(is_alive ? member->number : 0);
  if (state_->is_restoring()) member = number != 0 ? &numbered(number) : nullptr;
}

void Layout<Population>::mind(Agent& agent) {
  Stream& state = *state_;
  state(agent.verbosity_, agent.random());
  archive_beliefs(state, codes_, agent.beliefs());
  archive_plans(state, codes_, agent.plans());
  graph_.intentions(agent);
  events(agent.events());
  mail(agent.mailbox());
  state.each(agent.output(), [&](Output& each) { output(each); });
  snapshot::archive_turns(graph_, agent);
  if (state.pass(agent.extras() != nullptr)) extras(agent);

  state.end_owner();
  for (const auto& file : filing_) file(agent.beliefs());
  filing_.clear();
  graph_.end_agent();
  codes_.end_agent();
}

void Layout<Population>::events(EventQueue& events) {
  const auto event = [&](Event& each) { graph_.event(each); };
  state_->each(events.queued_, event);
  if (!state_->has(events.aside_)) return;
  state_->each(events.aside_->meta, event);
  state_->each(events.aside_->held, event);
}

void Layout<Population>::mail(Mailbox& mailbox) {
  (*state_)(mailbox.last_id_);
  state_->each(mailbox.inbox_, [&](Message& each) { graph_.message(each); });
  Queue<Message>& outbox = mailbox.outbox_;
  state_->each(outbox, [&](Message& each) {
    graph_.message(each);
    member(each.receiver);
    if (each.receiver != nullptr) return;
    outbox.remove(each);
    delete &each;
  });
}

void Layout<Population>::extras(Agent& agent) {
  Stream& state = *state_;
  AgentExtras& extras = agent.more();
  if (state.has(extras.pause)) snapshot::archive_pause(graph_, *extras.pause);
  snapshot::archive_scopes(graph_, extras.scopes, filing_);
  snapshot::archive_waits(graph_, extras.waits, filing_);
  archive_readings(state, extras.conditions.readings);
  state(extras.conditions.have_effects, extras.conditions.are_due, extras.properties,
        extras.subscriptions, extras.is_held, extras.thinks_until, extras.alarm);
  state.each(extras.recent_bodies, [&](Term& code) { codes_.plan(code); });
  if (state.pass(!extras.native_state.is_empty())) archive_states(state, states_of(agent).states);
}

// There is some only in the middle of a round, or after a call from the host.
void Layout<Population>::output(Output& output) {
  Stream& state = *state_;
  state(output.line, output.repeats, output.is_bare, output.is_unhandled_failure,
        output.is_out_of_memory);
  if (state.has(output.diagnostic)) {
    syntax::Diagnostic& problem = *output.diagnostic;
    problem.severity = state.pass_up_to(problem.severity, syntax::Severity::error);
    sources_->span(problem.span);
    state(problem.message, problem.help, problem.notes, problem.kind);
    state.each(problem.marks, [&](syntax::Mark& mark) {
      sources_->span(mark.span);
      state(mark.text);
    });
  }
  if (state.has(output.goal_change))
    state(output.goal_change->goal, output.goal_change->state, output.goal_change->reason);
  if (state.has(output.measurement)) {
    auto& [name, value, aggregate, is_series] = *output.measurement;
    state(name, value, aggregate, is_series);
  }
  if (state.has(output.traced, 0)) state(*output.traced);
  if (state.has(output.row, 0)) {
    state(*output.row);
    check_row(*output.row);
  }
}

}  // namespace conatus::engine
