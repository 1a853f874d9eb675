#include "runtime/agent/agent.h"

#include <absl/cleanup/cleanup.h>

#include <ranges>

#include "runtime/agent/explain.h"
#include "runtime/logic/profile.h"

namespace conatus::engine {

Agent::Agent(Host& host, Term name, const Program& program, const AgentOptions& options,
             std::uint64_t seed)
    : Reasoner(program.beliefs),
      Member(std::move(name)),
      host_(&host),
      program_(&program),
      options_(&options),
      plans_(&program.plans),
      random_(seed),
      verbosity_(options.verbosity) {}

Agent::~Agent() {
  release_current();
  while (newest_ != nullptr) delete std::exchange(newest_, newest_->older);
}

Agent::Extras& Agent::extras() {
  if (!extras_) extras_ = std::make_unique<Extras>();
  return *extras_;
}

// In the agent's first round rather than at its creation, which is serial.
void Agent::start() {
  has_started_ = true;
  // Events are kept even if no plan wants them yet.
  if (options_->requeues_events) plans_.add_features({.changes_plans = true});
  std::vector<Fact> given;
  for (const Program::Clause& belief : options_->beliefs) {
    if (const Term literal = evaluate(belief); !literal.is_empty())
      given.push_back(Fact::of(literal));
  }
  for (const Fact& fact : given) raise_belief(TriggerKind::belief_added, Key(fact.literal), fact);
  if (program_->calculates_beliefs) add_beliefs_of(*program_);
  for (const Fact& fact : program_->announced)
    raise_belief(TriggerKind::belief_added, Key(fact.literal), fact);
  for (Fact& fact : std::views::reverse(given)) beliefs().add(Key(fact.literal), fact, false);
  add_goals(options_->goals);
  add_goals(program_->goals);
}

[[gnu::always_inline]] inline void Agent::take_cycles(Worker& worker, Time now) {
  if (!has_started_) [[unlikely]]
    start();
  bool running = true;
  if (extras_) {
    if (extras_->pause) {
      running = resume_cycle() && (plans_.features().always_serial || !worker.is_serial);
      --worker.cycles_left;
    }
    if (!extras_->pause) fire_timers(now);
  }
  if (patience_ == 0 && !(poll_search_ && poll_search_->is_active())) [[likely]] {
    for (; running && worker.cycles_left > 0 && worker.steps_left > 0 && has_work();
         --worker.cycles_left)
      running = sense_and_deliberate() && act();
    if (patience_ == 0) return;
  }
  if (running && has_work()) take_watched_cycles(worker);
}

void Agent::take_watched_cycles(Worker& worker) {
  worker.turn_length += worker.cycles_put_off;
  worker.cycles_left += std::exchange(worker.cycles_put_off, 0);
  worker.repeats_left = 1 + (patience_ / 4);
  worker.is_watching = true;
  const absl::Cleanup finish = [&] {
    worker.is_watching = false;
    worker.loops.clear();
  };
  for (bool running = true;
       running && worker.cycles_left > 0 && worker.steps_left > 0 && has_work();
       --worker.cycles_left) {
    running = prepare_to_act();
    if (!running) continue;
    give_way_in_loop();
    look_for_poll();
    running = act();
  }
}

Agent::Status Agent::run(Worker& worker, Time now) {
  if (plans_.features().always_serial && !worker.is_serial) return Status::needs_serial;
  exchange_workspace(&worker);
  worker.unifier.set_evaluator(this);
  worker.steps_left = query_steps_per_round;
  worker.cycles_left = worker.turn_length = cycles_per_round;
  worker.cycles_put_off = 0;
  worker.forget_readings();
  const bool thinks = worker.think_time != Time();
  if ((extras_ || poll_search_ || thinks) && !begin_unusual_turn(now)) return Status::asleep;
  if (worker.is_serial && is_paused()) expect_reply();
  const meter::Scope scope(worker.limits, this);
  try {
    if (pool::bytes_held() > worker.limits.memory && !relieve_memory()) [[unlikely]]
      return Status::asleep;
    if (--turns_until_weighing_ == 0) [[unlikely]]
      fail_holders_of_huge_terms();
    take_cycles(worker, now);
  } catch (...) {
    recover();
  }
  worker.cycles += static_cast<std::uint64_t>(worker.turn_length - worker.cycles_left);
  worker.query_steps += static_cast<std::uint64_t>(query_steps_per_round - worker.steps_left);
  if (worker.profile != nullptr) worker.profile->enter(nullptr);

  trim_action_cache();
  const bool is_busy = is_paused() || has_work() || (extras_ && extras_->waits.next_due() <= now);
  if (!is_busy) {
    patience_ = 0;
    has_given_way_ = false;
  }
  if (is_busy || poll_search_ || thinks || (extras_ && extras_->condition_readings.any()))
    return end_unusual_turn(is_busy);
  return Status::asleep;
}

void Agent::visit(Worker& worker, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [&, own = exchange_workspace(&worker),
                                 evaluator = worker.unifier.evaluator()] {
    exchange_workspace(own);
    worker.unifier.set_evaluator(evaluator);
  };
  worker.unifier.set_evaluator(this);
  worker.effort = {};
  const meter::Scope scope(worker.limits, this);
  if (!has_started_) start();
  work();
}

[[gnu::always_inline]] inline bool Agent::has_work() const {
  if (atomic_ == nullptr ? !runnable_.empty() || !events_.empty()
                         : atomic_->state <= Intention::State::posted && !atomic_->is_suspended) {
    return true;
  }
  if (!mailbox_.empty() || (plans_.features().sleep_plans && !is_sleeping_ && atomic_ == nullptr))
    return true;
  return extras_ && (!extras_->woken.empty() || extras_->is_unsettled ||
                     (!extras_->meta_events.empty() && atomic_ == nullptr));
}

[[gnu::always_inline]] inline bool Agent::sense_and_deliberate() {
  if (plans_.features().sleep_plans) [[unlikely]]
    sense_sleep();
  if (!mailbox_.empty()) open(mailbox_.pop());
  if (extras_ && (!extras_->woken.empty() || !extras_->meta_events.empty())) run_deferred();
  return deliberate();
}

[[gnu::noinline]] bool Agent::prepare_to_act() { return sense_and_deliberate(); }

bool Agent::resume_cycle() {
  Pause paused = std::move(*extras_->pause);
  extras_->pause.reset();
  if (paused.query) worker().give_back(std::exchange(worker().query, std::move(paused.query)));
  begin_effort(paused.steps);
  if (!paused.event) return take_turn(*current_, true);
  worker().candidates = std::move(paused.candidates);
  Selection selection = Selection::none;
  worker().selecting = paused.event.get();
  try {
    selection = select(*paused.event, std::move(paused.frame));
  } catch (...) {
    selection = fail_selection_over_limit(*paused.event);
  }
  worker().selecting = nullptr;
  worker().effort = {};
  const bool takes_another = conclude(std::move(paused.event), selection);
  return !is_paused() && (!takes_another || deliberate()) && act();
}

[[gnu::always_inline]] inline bool Agent::deliberate() {
  while (!events_.empty() && (atomic_ == nullptr || events_.front()->intention == atomic_)) {
    if (!handle(events_.pop())) return !is_paused();
  }
  return true;
}

[[gnu::always_inline]] inline bool Agent::act() {
  if (extras_ && extras_->is_unsettled) test_conditions();
  if (runnable_.empty() || (atomic_ != nullptr && runnable_.front() != atomic_)) return true;
  current_ = &runnable_.pop_front();
  if (atomic_ != nullptr && !current_->top->is_atomic) atomic_ = nullptr;
  current_->state = Intention::State::running;
  return take_turn(*current_, false);
}

void Agent::sense_sleep() {
  const bool idle = events_.empty() && runnable_.empty() && mailbox_.empty() &&
                    (!extras_ || (extras_->woken.empty() && extras_->meta_events.empty()));
  if (idle == is_sleeping_) return;
  is_sleeping_ = idle;
  const Term event = idle ? known("jag_sleeping") : known("jag_awaking");
  if (plans_.named(TriggerKind::belief_added, Key(event)) != nullptr) signal(event);
}

void Agent::signal(const Term& literal) {
  auto event = std::make_unique<Event>();
  event->kind = TriggerKind::belief_added;
  event->literal = literal;
  event->is_signal = true;
  if (poll_search_) poll_search_->restart();
  events_.push(std::move(event));
}

void Agent::pause(Outcome reason, bool takes_query) {
  Pause& paused = *(extras().pause = std::make_unique<Pause>());
  paused.reason = reason;
  paused.steps = steps_of_formula();
  if (takes_query) paused.query = std::exchange(worker().query, worker().borrow_query());
}

void Agent::print(std::string_view line) {
  note_change();
  auto output = std::make_unique<Output>();
  output->line = Term::string(line);
  output_.push(std::move(output));
}

void Agent::write(std::string_view text) {
  note_change();
  auto output = std::make_unique<Output>();
  output->line = Term::string(text);
  output->is_bare = true;
  output_.push(std::move(output));
}

void Agent::report(syntax::Diagnostic diagnostic) {
  auto output = std::make_unique<Output>();
  output->diagnostic = std::make_unique<syntax::Diagnostic>(std::move(diagnostic));
  output_.push(std::move(output));
}

void Agent::defer(std::function<void()> effect) {
  note_change();
  auto output = std::make_unique<Output>();
  output->effect = std::move(effect);
  output_.push(std::move(output));
}

void Agent::warn(const TermError& error, const Instruction& where) {
  report_condition_error(*this, error, where);
}

}  // namespace conatus::engine
