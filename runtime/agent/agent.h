// One agent: the parts that hold its state, and what any action may ask of it.
//
// During a round an agent touches nothing but itself. What spans several parts is in functions:
// events.h, knowledge.h, goals.h, failures.h, waiting.h and mail.h. runtime/vm runs its cycle.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/agent/event_queue.h"
#include "runtime/agent/host.h"
#include "runtime/agent/intentions.h"
#include "runtime/agent/mailbox.h"
#include "runtime/agent/plan_library.h"
#include "runtime/agent/policy.h"
#include "runtime/agent/program.h"
#include "runtime/agent/scopes.h"
#include "runtime/agent/wait_table.h"
#include "runtime/agent/worker.h"
#include "runtime/native/call.h"

namespace conatus::engine {

namespace syntax {
struct AgentDeclaration;
struct PopulationTable;
}  // namespace syntax

// What a project file may set for an agent.
struct AgentOptions {
  std::vector<Program::Clause> beliefs;
  std::vector<Program::Clause> goals;
  bool requeues_events = false;  // A belief's event with no plan waits for one.
  bool beliefs_share_focus = true;
  bool replaces_last_calls = true;
  std::uint8_t verbosity = 1;
  const syntax::AgentDeclaration* declaration = nullptr;  // Null if it sets nothing.
  std::shared_ptr<const syntax::PopulationTable> table;   // Null unless it is made from a row.
  std::uint64_t first_number = 0;  // Of the agent that has the first row of its table.
};

// A cycle that stopped in the middle of a formula or a selection.
struct Pause : pool::Pooled {
  bool needs_serial = false;        // Otherwise its turn ran out of steps.
  std::int64_t steps = 0;           // That it has taken so far.
  std::optional<std::uint32_t> pc;  // In the code that was running. Nothing if it was backtracking.
  FrameReference frame;             // Null in a selection.
  Selector selector;
  std::unique_ptr<Query> query;  // Null if there is none, or if it is that of the frame's loop.
  bool is_in_loop = false;
};

// What an agent carries from one turn to the next.
struct TurnState {
  static constexpr std::uint32_t turns_between_weighings = 16;

  std::unique_ptr<PollSearch> poll_search;  // While it stays busy.
  std::uint32_t until_weighing = turns_between_weighings;
  // While it expects a reply: how often it may go round loops in a turn, in quarters.
  std::int16_t loop_allowance = 0;
  std::uint8_t shortage = 0;  // Memory pressure when its intentions were last weighed.
  bool has_given_way : 1 = false;
  bool has_started : 1 = false;
  bool has_had_turn : 1 = false;
  bool is_sleeping : 1 = false;        // As +jag_sleeping means it.
  bool may_lack_percepts : 1 = false;  // It has removed a belief that was not its own.
};

// The conditions of waits and goals that no event is sure to announce.
struct PolledConditions {
  Readings readings;  // When they were last tested.
  bool have_effects = false;
  bool are_due = false;  // A step has run since.
  bool are_being_tested = false;
};

// What few agents need.
struct AgentExtras {
  WaitTable waits;
  Scopes scopes;
  PolledConditions conditions;
  std::unique_ptr<Pause> pause;
  std::unique_ptr<Policy> policy;
  // Values that actions keep for the agent.
  pool::Map<Term, Term, TermOrder> properties;
  Term native_state;
  std::vector<Term> recent_bodies;  // The code of those that were run from variables.
  std::uint32_t subscriptions = 0;  // A bit for each of Host::offered_percepts.
  bool is_held = false;             // By the host, so its turns are empty.
  Time thinks_until;
  Time alarm = never;  // When it needs a turn, whatever it is waiting for.

  // Whether it has to hear of events.
  [[nodiscard]] bool is_watching() const { return waits.is_watching() || scopes.is_watching(); }
  [[nodiscard]] bool polls_conditions() const {
    return scopes.has_conditions() || waits.has_unpredictable() || conditions.readings.any();
  }
};

class Agent : public Caller, public meter::Payer, public Member {
 public:
  // `program` and `options` must outlive the agent.
  Agent(Host& host, Term name, const Program& program, const AgentOptions& options,
        std::uint64_t seed);

  [[nodiscard]] Host& host() const { return *host_; }
  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const AgentOptions& options() const { return *options_; }
  [[nodiscard]] const Library& library() const { return host_->library(); }

  [[nodiscard]] BeliefBase& beliefs() { return beliefs_; }
  [[nodiscard]] const BeliefBase& beliefs() const { return beliefs_; }
  [[nodiscard]] PlanLibrary& plans() { return plans_; }
  [[nodiscard]] Mailbox& mailbox() { return mailbox_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  [[nodiscard]] const EventQueue& events() const { return events_; }
  [[nodiscard]] Intentions& intentions() { return intentions_; }
  [[nodiscard]] const Intentions& intentions() const { return intentions_; }
  [[nodiscard]] Queue<Output>& output() { return output_; }
  [[nodiscard]] TurnState& turns() { return turns_; }
  // Null until more() has been called.
  [[nodiscard]] AgentExtras* extras() const { return extras_.get(); }
  [[nodiscard]] AgentExtras& more();
  // Null if it has none, or for the second, none that replaces that step.
  [[nodiscard]] Policy* policy() const { return extras_ ? extras_->policy.get() : nullptr; }
  [[nodiscard]] Policy* policy_for(bool binding::Hooks::* hook) const {
    return policy() != nullptr && policy()->hooks.*hook ? policy() : nullptr;
  }
  [[nodiscard]] Random& random() final { return random_; }

  // Only while the agent is running, or being visited.
  [[nodiscard]] Worker& worker() const { return *worker_; }
  Worker* exchange_worker(Worker* worker) { return std::exchange(worker_, worker); }

  // All that it has yet to deal with.
  [[nodiscard]] std::uint32_t count_backlog() const {
    return static_cast<std::uint32_t>(mailbox_.size() + events_.queued().size()) +
           intentions_.size();
  }
  [[nodiscard]] Time next_timer_after(Time now) const {
    return extras_ ? std::min(extras_->alarm, extras_->waits.next_due_after(now)) : never;
  }
  // Whether anything but a ^! plan is to hear of every goal.
  [[nodiscard]] bool tells_goal_states() const {
    return worker_->wants_goal_states() || policy_for(&binding::Hooks::goal_states) != nullptr;
  }
  [[nodiscard]] bool is_paused() const { return extras_ && extras_->pause; }
  [[nodiscard]] bool has_work() const;
  // Whether a cycle has more to do than to take a message, an event and an intention. Whatever
  // makes this true in the middle of a cycle sets Worker::attention.
  [[nodiscard]] bool needs_attention() const;

  // It expects a reply, or may be polling.
  [[nodiscard]] bool wants_loops_watched() const {
    return turns_.loop_allowance != 0 || (turns_.poll_search && turns_.poll_search->is_active());
  }

  // As Worker::solve().
  bool solve(const Term& formula, Unifier* keeper, absl::FunctionRef<bool()> each) {
    return worker_->solve(*this, formula, keeper, each);
  }
  [[nodiscard]] Term apply(const FunctionBase& function, std::span<const Term> arguments) final;

  void print(std::string_view line) final;
  // Text with no name before it, and no line end after.
  void write(std::string_view text);
  void report(syntax::Diagnostic diagnostic);
  // It is committed at the end of the round, in order with what the agent prints.
  void add_output(Output output);

  [[nodiscard]] int verbosity() const { return verbosity_; }
  void set_verbosity(std::uint8_t level) { verbosity_ = level; }

  // These tell the search for polls what an action does that its Touches do not say.
  void note_change() { worker_->touch(Touches::local); }
  // Gives what to add to the reading, which is zero unless a later time is being tried.
  Time note_clock_reading(Time grain);
  // For the limit on an instant: the cycles that an action is worth, beyond its steps.
  void note_work(std::uint64_t cycles) {
    worker_->extra_cycles += cycles;
    if (cycles >= Worker::short_turn.cycles && worker_->has_short_turns())
      worker_->end_turn_within(1);
  }
  // It has sent or acted. If it now goes round a loop, it may be polling, and others go first.
  void expect_reply() {
    turns_.loop_allowance = 1;
    worker_->loops.is_on() ? worker_->loops.note_sending() : void(worker_->attention = true);
  }
  void pay(std::int64_t steps) final;

 private:
  template <typename>
  friend struct Layout;

  Host* host_;
  const Program* program_;
  const AgentOptions* options_;
  Worker* worker_ = nullptr;
  BeliefBase beliefs_;
  PlanLibrary plans_;
  Mailbox mailbox_;
  EventQueue events_;
  [[no_unique_address]] Intentions intentions_;
  std::uint8_t verbosity_;
  std::unique_ptr<AgentExtras> extras_;
  Queue<Output> output_;
  Random random_;
  TurnState turns_;
};

[[gnu::always_inline]] inline bool Agent::has_work() const {
  const Intention* atomic = intentions_.atomic();
  if (atomic == nullptr ? !intentions_.runnable().empty() || !events_.empty()
                        : atomic->state <= Intention::State::posted && !atomic->is_suspended)
    return true;
  if (!mailbox_.empty() || (extras_ && (extras_->waits.has_woken() || extras_->conditions.are_due)))
    return true;
  return atomic == nullptr &&
         ((plans_.features().sleep_plans && !turns_.is_sleeping) || events_.has_meta());
}

[[gnu::always_inline]] inline bool Agent::needs_attention() const {
  return worker_->is_observed() || (!worker_->loops.is_on() && wants_loops_watched()) ||
         turns_.is_sleeping || events_.has_meta() ||
         (extras_ &&
          (extras_->waits.has_woken() || extras_->waits.awaits_goals() ||
           extras_->conditions.are_due || extras_->polls_conditions() || extras_->policy));
}

// Only the runtime calls actions, and always for an agent.
[[nodiscard]] inline Agent& agent_of(const Call& call) {
  return static_cast<Agent&>(call.caller());
}

}  // namespace conatus::engine
