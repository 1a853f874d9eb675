#include "embed/snapshot/turns.h"

#include "embed/snapshot/knowledge.h"

namespace conatus::engine {

using snapshot::IntentionGraph;
using snapshot::Stream;

template <>
struct Layout<PollSearch> {
  static void fields(IntentionGraph& graph, PollSearch& search) {
    Stream& state = graph.state();
    RunState& anchor = search.anchor_;
    state(anchor.words_, anchor.terms_);
    state.each(anchor.codes_, [&](Term& code) { graph.codes().plan(code); });
    snapshot::archive_readings(state, search.readings_);
    state(search.versions_, search.cycles_since_search_, search.next_budget_, search.budget_,
          search.samples_left_, search.stride_, search.epoch_, search.has_restarted_,
          search.is_active_, search.is_proven_);
  }
};

// It lists the plans that are left, as after any change of plans.
template <>
struct Layout<Selector> {
  static void fields(IntentionGraph& graph, Selector& selector) {
    Stream& state = graph.state();
    graph.frame(selector.frame_);
    if (!selector.is_active()) return;
    graph.intention(selector.intention_);
    if (state.has(selector.event_)) graph.event(*selector.event_);
    if (state.has(selector.listed_)) {
      state.each(selector.listed_->candidates, [&](Candidate& candidate) {
        graph.codes().plan(candidate.code);
        graph.frame(candidate.scope);
      });
      state(selector.listed_->tried);
    }
    RelevantPlans& relevant = selector.relevant_;
    snapshot::archive_trigger_kinds(state, relevant.kinds);
    selector.kind_ = state.pass_up_to(selector.kind_, TriggerKind::test_state);
    state(relevant.others_from, relevant.has_sub_plans, selector.passed_,
          selector.replaces_caller_);
    if (state.is_restoring()) selector.version_ = -1;
  }
};

namespace snapshot {

void archive_turns(IntentionGraph& graph, Agent& agent) {
  Stream& state = graph.state();
  TurnState& turns = agent.turns();
  state(turns.until_weighing, turns.loop_allowance);
  turns.has_given_way = state.pass<bool>(turns.has_given_way);
  turns.has_started = state.pass<bool>(turns.has_started);
  turns.has_had_turn = state.pass<bool>(turns.has_had_turn);
  turns.is_sleeping = state.pass<bool>(turns.is_sleeping);
  turns.may_lack_percepts = state.pass<bool>(turns.may_lack_percepts);
  if (state.has(turns.poll_search, agent.plans()))
    Layout<PollSearch>::fields(graph, *turns.poll_search);
  agent.status = state.pass_up_to(agent.status, Member::Status::watching);
  state(agent.instant_work, agent.instant, agent.turn_work, agent.backlog, agent.is_scheduled,
        agent.is_full);
}

void archive_pause(IntentionGraph& graph, Pause& pause) {
  Stream& state = graph.state();
  state(pause.needs_serial, pause.steps, pause.is_in_loop);
  graph.frame(pause.frame);
  Layout<Selector>::fields(graph, pause.selector);
  state.require(pause.frame || pause.selector.is_active());
  Frame& frame = pause.frame ? *pause.frame : pause.selector.frame();
  if (state.has(pause.query)) graph.query(*pause.query, frame);
  state.require(!pause.is_in_loop ||
                (frame.extras && frame.extras->loop && frame.extras->loop->query));

  if (!state.pass(pause.pc.has_value())) return;
  const Query* query = pause.is_in_loop ? frame.extras->loop->query.get() : pause.query.get();
  const Term& code = query != nullptr && query->activation ? query->activation->code : frame.code;
  state.require(code.is_object());
  graph.codes().instruction(pause.pc.emplace(pause.pc.value_or(0)),
                            static_cast<const Code&>(code.object()));
}

void archive_readings(Stream& state, Readings& readings) {
  state(readings.shared_state, readings.clock_grain);
  state.require(readings.clock_grain > Time());
}

}  // namespace snapshot
}  // namespace conatus::engine
