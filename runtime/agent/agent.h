// One agent: its queues, and Jason's reasoning cycle over them.
//
// During a round an agent touches nothing but itself. The file named above each group of members
// implements it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/agent/host.h"
#include "runtime/agent/intention.h"
#include "runtime/agent/loop_watch.h"
#include "runtime/agent/monitor.h"
#include "runtime/agent/plan_library.h"
#include "runtime/agent/poll_search.h"
#include "runtime/agent/program.h"
#include "runtime/agent/queue.h"
#include "runtime/agent/waits.h"
#include "runtime/logic/reasoner.h"

namespace conatus::engine {

// A plan that may handle an event.
struct Candidate {
  Term code;
  const Plan* plan;
  Frame* scope;  // For a sub-plan, the frame of the plan around it.
};

// The work on one long formula, counted from when it was first noticed.
struct Effort {
  std::uint64_t cycle = UINT64_MAX;  // Among the worker's.
  std::int64_t steps_left = 0;
  std::int64_t bytes_in_use = 0;
};

// A thread's workspace, with what selection needs too.
struct Worker : Workspace {
  std::vector<Candidate> candidates;
  const Event* selecting = nullptr;  // The event whose contexts are being tested.
  int turn_length = 0;               // In cycles.
  int cycles_left = 0;               // Of the turn, the current one included.
  int cycles_put_off = 0;            // For the rest of the turn, which has to be watched.
  int repeats_left = 0;
  bool is_watching = false;  // The cycles of this turn, for loops.
  LoopWatch loops;
  std::uint64_t cycles = 0;
  std::uint64_t extra_cycles = 0;
  std::uint64_t query_steps = 0;
  Effort effort;
  Monitor* monitor = nullptr;  // Only with a profile, which keeps the agent off its short cuts.
  Time clock_grain = never;    // Of the finest reading of the clock, along with `touched`.
  Time clock_shift;            // For asking what a condition will say later.
  Time think_time;             // Of each cycle.
  bool has_instants = false;   // Time stands still while any agent works.

  void end_turn_within(int count) {
    const int cut = std::max(cycles_left - count, 0);
    cycles_left -= cut;
    turn_length -= cut;
  }
  [[nodiscard]] Readings readings() const { return {has_touched(Touches::reads), clock_grain}; }
  void forget_readings() {
    touched = 0;
    clock_grain = never;
  }
};

// What a project file may set for an agent.
struct AgentOptions {
  std::vector<Program::Clause> beliefs;
  std::vector<Program::Clause> goals;
  bool requeues_events = false;  // A belief's event with no plan waits for one.
  bool beliefs_share_focus = true;
  bool replaces_last_calls = true;
  std::uint8_t verbosity = 1;
};

class Agent : public Reasoner, public Member {
 public:
  // Counts Jason's cycles, so results do not depend on any fast path.
  static constexpr int cycles_per_round = 1000;
  static constexpr std::int64_t query_steps_per_round = 200'000;

  // agent.cpp: the cycle, and what the system calls.
  // `program` and `options` must outlive the agent.
  Agent(Host& host, Term name, const Program& program, const AgentOptions& options,
        std::uint64_t seed);
  ~Agent() override;

  // A round's work. With a serial worker, only what could not be done in the round.
  Status run(Worker& worker, Time now);
  // Lets `work` use the agent from outside its turn. `worker` must not be running any agent.
  void visit(Worker& worker, absl::FunctionRef<void()> work);
  void receive(std::unique_ptr<Message> message) { mailbox_.push(std::move(message)); }
  // Raises a belief's event without the belief, from outside a round.
  void signal(const Term& literal);
  [[nodiscard]] Queue<Message>& outbox() { return outbox_; }
  [[nodiscard]] Queue<Output>& output() { return output_; }
  [[nodiscard]] Time next_timer_after(Time now) const {
    return extras_ ? std::min(extras_->alarm, extras_->waits.next_due_after(now)) : never;
  }

  // All that it has yet to deal with.
  [[nodiscard]] std::uint32_t count_backlog() const {
    return static_cast<std::uint32_t>(mailbox_.size() + events_.size()) + intention_count_;
  }
  // The atomic intention that keeps everything else waiting, if there is one.
  [[nodiscard]] const Intention* atomic() const { return atomic_; }

  [[nodiscard]] Host& host() const { return *host_; }
  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const AgentOptions& options() const { return *options_; }
  [[nodiscard]] PlanLibrary& plans() { return plans_; }
  [[nodiscard]] const Library& library() const final { return host_->library(); }
  [[nodiscard]] Random& random() final { return random_; }
  void print(std::string_view line) final;
  // Text with no name before it, and no line end after.
  void write(std::string_view text);
  void warn(const TermError& error, const Instruction& where) final;
  void report(syntax::Diagnostic diagnostic);
  // Does `effect` at the end of the round, in order with what the agent prints.
  void defer(std::function<void()> effect);

  [[nodiscard]] int verbosity() const { return verbosity_; }
  void set_verbosity(std::uint8_t level) { verbosity_ = level; }
  // Values that actions keep for the agent.
  using Properties = std::map<Term, Term, TermOrder, pool::Allocator<std::pair<const Term, Term>>>;
  [[nodiscard]] Properties& properties() { return extras().properties; }
  [[nodiscard]] Term& native_state() { return extras().native_state; }

  // turns.cpp
  // It has sent or acted. If it now goes round a loop, it may be polling, and others go first.
  void expect_reply();
  // These tell the search for polls what an action does that its Touches do not say.
  void note_change();
  // Gives what to add to the reading, which is zero unless a later time is being tried.
  Time note_clock_reading(Time grain);
  // For the limit on an instant: the cycles that an action is worth, beyond its steps.
  void note_work(std::uint64_t cycles) { worker().extra_cycles += cycles; }
  // For a change from outside its turn.
  void restart_poll_search();
  // For a run that has to end: the intention that it would go on with. May be null.
  [[nodiscard]] const Intention* find_busy_intention();

  // knowledge.cpp: beliefs, plans and events that come from outside any intention.
  void add_belief(const Term& belief, bool at_front);
  void remove_belief(const Term& belief, Unifier& unifier);
  void abolish(const Term& pattern, Unifier& unifier);
  void add_plan(const Term& plan, const Term& source, bool at_front);
  void remove_plan(const Term& label, const Term& source);
  void include(const Program& module);
  // Makes KQML's default handlers plans like any other, if `literal` is their goal or a label.
  void reveal_message_handlers(const Term& literal);
  // Takes the beliefs and plans of an agent with the same program, and none of its goals.
  void imitate(Agent& original);
  void raise(TriggerKind kind, const Term& literal, const syntax::Span* origin = nullptr);
  void schedule(Time delay, TriggerKind kind, const Term& literal);
  // Throws TermError if the text does not parse.
  [[nodiscard]] Term parse(std::string_view text,
                           std::optional<syntax::Node> (*parser)(std::string_view, std::string&));

  // messages.cpp
  // These throw if there is no such receiver, or if it is full.
  [[nodiscard]] Member& receiver_named(const Term& name);
  void require_room(const Member& receiver) const;
  void send(const Term& receiver, const Term& performative, Term content,
            std::uint64_t in_reply_to = 0);
  void send(Member& receiver, const Term& performative, Term content,
            std::uint64_t in_reply_to = 0);
  // Does what its performative asks, whatever plans there are for it.
  void obey(std::unique_ptr<Message> letter);
  // Makes the running intention wait until all have answered.
  void ask(std::span<const Term> receivers, bool wants_list, const Term& performative, Term content,
           const Term& answer, Time timeout);

  // waiting.cpp
  // Makes the running intention wait.
  void wait(std::unique_ptr<Wait> wait, Time timeout);
  void wait_for(std::unique_ptr<Errand> errand, Term awaited);
  // It goes on in its next cycle.
  void wake(Intention& waiter);

  // intentions.cpp: the life of intentions and their frames.
  // The one whose step is running, or whose event's context is being tested. May be null.
  [[nodiscard]] Intention* current() const { return current_; }
  // The event whose context is being tested. May be null.
  [[nodiscard]] const Event* selected_event() const { return worker().selecting; }
  // Oldest first.
  [[nodiscard]] std::vector<Intention*> intentions() const;
  [[nodiscard]] Intention* newest_intention() const { return newest_; }
  // Those queued, then those held by .suspend.
  [[nodiscard]] std::vector<Event*> pending_events() const;
  // Those of .at.
  [[nodiscard]] std::vector<const Event*> scheduled_events() const {
    return extras_ ? extras_->waits.scheduled_events() : std::vector<const Event*>();
  }
  void drop(Intention& intention);
  // Drops the event's intention too.
  void drop(Event& event);
  void drop_all_events();
  void cancel_scheduled_events();
  void succeed(Intention& intention, Frame& goal);
  void succeed(Event& goal);
  // `goal` is the one that the program named, if any.
  void suspend(Intention& intention, const Frame* goal = nullptr);
  void suspend(Event& event);
  void resume(Intention& intention);
  void resume(Event& event);
  [[nodiscard]] static bool is_held(const Event& event) { return event.is_held; }
  // The intention that ends when the frame does, rather than a reaction that runs inside it.
  [[nodiscard]] Intention* owner_of(const Frame& frame) const;

  // failure.cpp
  void fail(Intention& intention, std::unique_ptr<Failure> failure);
  void fail(Intention& intention, Frame& goal, std::unique_ptr<Failure> failure);
  void fail(Event& goal, std::unique_ptr<Failure> failure);
  // As .fail_goal does: the goal is no longer intended while its failure is handled.
  void abandon(Intention& intention, Frame& goal, std::unique_ptr<Failure> failure);

  // overruns.cpp: what happens when a limit is passed.
  void pay(std::int64_t steps) final;

 private:
  // A cycle that stopped in the middle of a query.
  struct Pause : pool::Pooled {
    Outcome reason = Outcome::out_of_steps;
    std::int64_t steps = 0;  // That it has taken so far.
    std::unique_ptr<Query> query;
    std::unique_ptr<Event> event;  // If it was selecting a plan; then the rest are set too.
    std::vector<Candidate> candidates;
    FrameReference frame;
  };

  // What few agents need.
  struct Extras {
    Waits waits;
    Chain<Intention> woken;
    Queue<Event> meta_events;
    Queue<Event> held_events;
    std::vector<FrameReference> scopes;
    std::unique_ptr<Pause> pause;
    Properties properties;
    Term native_state;
    Readings condition_readings;  // When the conditions of waits and goals were last tested.
    bool have_conditions_effects = false;
    Time thinks_until;
    Time alarm = never;         // When it needs a turn, whatever it is waiting for.
    bool is_unsettled = false;  // A step has run since conditions were last tested.
    bool is_retesting = false;

    // Nothing here would act on an event, or before the next one.
    [[nodiscard]] bool is_quiet() const {
      return woken.empty() && !is_unsettled && !waits.is_watching();
    }
  };

  static constexpr std::uint32_t turns_between_weighings = 16;

  enum class Selection : std::uint8_t { selected, none, paused, failed };

  // agent.cpp
  Extras& extras();
  [[nodiscard]] Worker& worker() const { return static_cast<Worker&>(workspace()); }
  void start();
  void take_cycles(Worker& worker, Time now);
  [[gnu::noinline]] void take_watched_cycles(Worker& worker);
  [[nodiscard]] bool has_work() const;
  [[nodiscard]] bool is_paused() const { return extras_ && extras_->pause; }
  // Each of these gives false if the cycle paused.
  bool sense_and_deliberate();
  bool prepare_to_act();  // The same, out of line.
  bool resume_cycle();
  bool deliberate();
  bool act();
  void sense_sleep();
  void pause(Outcome reason, bool takes_query);
  void release_current();
  // As run_simple_start(), but an error is reported and counts as false.
  const Instruction* start_condition(const Instruction* code, const Bindings& bindings);

  // turns.cpp
  bool begin_unusual_turn(Time now);
  Status end_unusual_turn(bool is_busy);
  [[nodiscard]] Time next_test_of_conditions(Time now);
  void pass_readings_to_search();
  void give_way_in_loop();
  void look_for_poll();
  bool describe(RunState& state) const;

  // knowledge.cpp
  void post(std::unique_ptr<Event> event);
  void post_with_care(std::unique_ptr<Event> event);

  void raise_belief(TriggerKind kind, const Key& key, Fact fact);
  void add_fact(Fact fact, bool at_front);
  void add_rule(const Term& code, bool at_front);
  void add_code(const Term& plan, bool at_front);
  void add_beliefs_of(const Program& program);
  void add_goals(std::span<const Program::Clause> goals);
  [[nodiscard]] Term evaluate(const Program::Clause& clause);

  // selection.cpp
  // Gives whether to take another event at once.
  bool handle(std::unique_ptr<Event> event);
  bool conclude(std::unique_ptr<Event> event, Selection selection);
  void gather_candidates(const Event& event);
  static void gather_sub_plans(TriggerKind kind, const Term& literal, Frame& frame,
                               bool with_outer_scopes, std::vector<Candidate>& candidates);
  [[nodiscard]] static FrameReference frame_for(const Candidate& candidate);
  Selection select(Event& event, FrameReference resumed);
  [[nodiscard]] bool matches(const Plan& plan, const Event& event, Frame& frame, Unifier& unifier);
  Selection select_directly(Event& event);
  Selection select_among_candidates(Event& event);
  Selection select_by_rule(Event& event);
  Selection attempt(Event& event, FrameReference frame);
  Selection attempt_slowly(Event& event, FrameReference frame);
  Selection run_context(Event& event, FrameReference frame);
  void intend(Event& event, FrameReference frame);
  void prepare(Intention& intention);
  void react_in_scopes(const Event& event);

  // direct.cpp
  [[nodiscard]] bool is_undisturbed() const;
  [[nodiscard]] Frame* select_simply(const Sequence& plans, const Term& goal, const Term& source);
  // These give whether they did, and only then take `goal`.
  bool call_directly(Intention& intention, Frame& caller, Term& goal);
  bool achieve_directly(Term& goal, const Term& source);

  // steps.cpp
  bool take_turn(Intention& intention, bool resuming);
  bool execute(Intention& intention, Frame& frame, bool resuming);
  Outcome start_query(Query& query, Frame& frame, QueryMode mode);
  bool run_condition(Intention& intention, Frame& frame, bool resuming);
  bool run_loop(Intention& intention, Frame& frame, bool resuming);
  bool run_action(Intention& intention, Frame& frame);
  bool act_on_environment(Intention& intention, Frame& frame);
  void post_goal(Intention& intention, Frame& frame, TriggerKind kind);
  bool complete_goal(Event& event, Frame& frame, bool is_private);
  [[nodiscard]] bool is_alone(const Intention& intention) const;
  void change_beliefs(Intention& intention, Frame& frame);
  void change_beliefs(Intention& intention, const Step& step, const Term& subject);
  void change_beliefs(Intention& intention, const Key& key, Fact fact);
  void announce(Intention& intention, TriggerKind kind, const Key& key, Fact fact);
  bool interpret(Intention& intention, Frame& frame);
  void fork(Intention& intention, Frame& frame);
  void join(Intention& intention, Frame& frame);
  [[nodiscard]] Term subject_of(Frame& frame);

  // intentions.cpp
  Intention& new_intention();
  void make_runnable(Intention& intention);
  // Moves the top frame on, and takes off the frames that have finished.
  void advance(Intention& intention, const Step* next);
  void pop_finished(Intention& intention);
  void pop_with_care(Intention& intention);
  bool leave(Intention& intention, Frame& frame);
  void return_answer(Frame& caller, const Term& answer);
  void go_on_after_plan(Intention& intention);
  void unwind(Intention& intention, const Frame* kept, KnownName state);
  void end_frame(const Intention& intention, Frame& frame, KnownName state);
  void drop_others_on(const Frame& frame, const Intention& spared);
  void interrupt(Intention& intention);
  void cut_short(Intention& intention, const Frame& goal);
  std::unique_ptr<Event> withdraw(Event& event);
  void hold(std::unique_ptr<Event> event);
  void end(Intention& intention);
  void note_state(TriggerKind kind, const Term& goal, KnownName state, const Term& reason = {});
  void note_state(const Frame& frame, KnownName state, const Term& reason = {});
  void note_state(const Intention& intention, KnownName state, const Term& reason = {},
                  const Frame* goal = nullptr);
  // To observers alone.
  void report_state(TriggerKind kind, const Term& goal, KnownName state, const Term& reason);

  // failure.cpp
  void fail_without_plan(Event& event, bool had_candidates);
  void fail_event(Event& goal, std::unique_ptr<Failure> failure);
  [[nodiscard]] bool has_plans_in_scope(TriggerKind kind, const Term& literal, Frame* scope);
  void post_failure(Intention& intention, std::unique_ptr<Event> event,
                    std::unique_ptr<Failure> failure);
  void give_up(Intention& intention, const Failure& failure, const Event* unwanted);

  // overruns.cpp
  [[nodiscard]] std::uint64_t cycle_number() const;
  [[nodiscard]] std::int64_t steps_of_formula() const;
  void begin_effort(std::int64_t steps_so_far);
  void require_room_for_intentions(std::size_t count) const;
  [[noreturn]] void refuse_depth() const;
  // These four are for catch blocks, and throw again whatever is not about a limit.
  [[nodiscard]] std::unique_ptr<Failure> overrun();
  void fail_step_over_limit(Intention& intention);
  Selection fail_selection_over_limit(Event& event);
  void recover();
  void fail_recursion(Intention& intention, std::unique_ptr<Failure> failure);
  // Gives whether the run can go on.
  bool relieve_memory();
  void fail_holders_of_huge_terms();

  // waiting.cpp
  void notice(TriggerKind kind, const Term& literal, const Annotations& annotations);
  void retest(Intention& waiter);
  void finish_waiting(Intention& waiter);
  void carry_on(Intention& waiter);
  void fire_timers(Time now);
  void run_deferred();
  void test_conditions();

  // messages.cpp
  void dispatch(Member& receiver, const Term& performative, Term content, std::uint64_t id,
                std::uint64_t in_reply_to);
  void open(std::unique_ptr<Message> message);
  static void present(Event& event);
  void raise_goal(Fact goal);
  void raise_signal(const Term& literal, const Term& source);
  void take_answer(const Message& message);
  void finish_asking(Intention& asker, const Wait& wait, const Term& answer);
  void ignore(const Message& message, KnownName error, const std::string& problem);
  void obey(const Term& performative, const Term& content, const Term& sender);
  void answer_one(std::unique_ptr<Message>& question);
  void answer_all(const Message& question);
  void answer_question(Frame& frame, const Frame* caller, const Term& answer);
  void reply(const Message& question, KnownName performative, Term content);
  // Fails the asker's goal with that error.
  void refuse(const Message& question, KnownName error, const std::string& problem);
  void refuse_question_of(const Intention& intention, const std::string& problem);

  Host* host_;
  const Program* program_;
  const AgentOptions* options_;
  PlanLibrary plans_;
  Queue<Message> mailbox_;
  Queue<Event> events_;
  Chain<Intention> runnable_;
  Intention* newest_ = nullptr;
  Intention* current_ = nullptr;
  Intention* ended_ = nullptr;
  // While there is one, its event or itself is first in the queue, and no other is taken.
  Intention* atomic_ = nullptr;
  std::unique_ptr<Extras> extras_;
  std::unique_ptr<PollSearch> poll_search_;  // While it stays busy from turn to turn.
  Queue<Message> outbox_;
  Queue<Output> output_;
  Random random_;
  std::uint64_t last_message_ = 0;
  std::uint64_t last_intention_ = 0;
  std::uint32_t intention_count_ = 0;
  std::uint32_t turns_until_weighing_ = turns_between_weighings;
  // While it expects a reply: how often it may go round loops in a turn, in quarters.
  std::int16_t patience_ = 0;
  bool has_given_way_ = false;
  std::uint8_t verbosity_;
  std::uint8_t shortage_ = 0;  // How short memory was when its intentions were last weighed.
  bool has_started_ = false;
  bool is_sleeping_ = false;
};

[[gnu::always_inline]] inline void Agent::make_runnable(Intention& intention) {
  if (intention.top->is_atomic ? atomic_ == nullptr : atomic_ == &intention) [[unlikely]] {
    atomic_ = intention.top->is_atomic ? &intention : nullptr;
  }
  if (intention.is_suspended) [[unlikely]] {
    intention.state = Intention::State::parked;
    return;
  }
  intention.state = Intention::State::runnable;
  atomic_ == &intention ? runnable_.insert_after(nullptr, intention)
                        : runnable_.push_back(intention);
}

[[gnu::always_inline]] inline void Agent::advance(Intention& intention, const Step* next) {
  intention.top->step = next;
  next != nullptr ? make_runnable(intention) : pop_finished(intention);
}

[[gnu::always_inline]] inline void Agent::post(std::unique_ptr<Event> event) {
  Intention* intention = event->intention;
  if ((extras_ && extras_->waits.is_watching()) || plans_.features().meta_events ||
      (intention != nullptr && intention->is_suspended)) [[unlikely]] {
    return post_with_care(std::move(event));
  }
  if (intention == nullptr) return events_.push(std::move(event));
  intention->state = Intention::State::posted;
  intention->event = event.get();
  intention == atomic_ ? events_.push_front(std::move(event)) : events_.push(std::move(event));
}

[[gnu::always_inline]] inline void Agent::release_current() {
  current_ = nullptr;
  while (ended_ != nullptr) delete std::exchange(ended_, ended_->next);
}

[[gnu::always_inline]] inline const Instruction* Agent::start_condition(const Instruction* code,
                                                                        const Bindings& bindings) {
  try {
    return run_simple_start(code, bindings, beliefs());
  } catch (const TermError& error) {
    warn(error, *code);
    return nullptr;
  }
}

// Only the runtime calls actions, and always for an agent.
[[nodiscard]] inline Agent& agent_of(const Call& call) {
  return static_cast<Agent&>(call.caller());
}

}  // namespace conatus::engine
