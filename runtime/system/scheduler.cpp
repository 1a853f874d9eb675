#include "runtime/system/scheduler.h"

#include <algorithm>

namespace conatus::engine {

Scheduler::Scheduler(const SystemOptions& options, const Ports& ports, Clock& clock,
                     Population& population, Directory& directory, Workers& workers,
                     Reports& reports)
    : options_(&options),
      ports_(&ports),
      clock_(&clock),
      population_(&population),
      directory_(&directory),
      workers_(&workers),
      reports_(&reports),
      local_(*this, workers, population) {}

// The templates come first, since GCC inlines one only if it is defined before its use.
template <typename AnyTransport>
[[gnu::always_inline]] inline void Scheduler::conclude_turn(AnyTransport& transport,
                                                            Member& agent) {
  if (agent.instant != instant_) {
    agent.instant = instant_;
    agent.instant_work = 0;
  }
  agent.instant_work += agent.turn_work;
  work_ += agent.turn_work + 1;
  note_backlog(agent);
  if (agent.status == Member::Status::busy) {
    schedule(agent);
  } else if (agent.status > Member::Status::asleep) [[unlikely]] {
    if (agent.status == Member::Status::watching || !clock_->is_simulated())
      pollers_.emplace(agent.number, &agent);
  }
  if (const Time due = transport.next_timer(agent, round_time_); due != agent.alarm)
    timers_.set_alarm(agent, due);
}

template <typename AnyTransport, std::size_t Count>
[[gnu::always_inline]] inline void Scheduler::commit_round(AnyTransport& transport,
                                                           std::span<Member*, Count> agents) {
  bool has_output = false;
  for (Member* agent : agents) {
    agent->is_scheduled = false;
    has_output |= transport.has_output(*agent);
  }
  if (has_output) commit_outputs();

  // Starting from a different agent each round keeps any one from winning every tie.
  const std::size_t count = agents.size();
  std::size_t index =
      count > 1 ? (scramble(options_->seed + counts_.rounds) >> 32U) * count >> 32U : 0;
  for (std::size_t left = count; left > 0; --left) {
    Member& agent = *agents[index];
    transport.commit_mail(agent);
    conclude_turn(transport, agent);
    if (agent.status == Member::Status::needs_serial) serial_.push_back(&agent);
    if (++index == count) index = 0;
  }
  if (!serial_.empty()) run_serial_actions();
}

[[gnu::always_inline]] inline void Scheduler::start_round() {
  constexpr std::uint64_t rounds_between_looks = 16;
  // Busy agents may be waiting for a watcher, and so never rest.
  if (++counts_.rounds % rounds_between_looks == 0 && has_shared_change_) wake_watchers();
  ++work_;
  idle_calls_ = 0;
  running_.swap(awake_);
  awake_.clear();
}

template <typename AnyTransport>
[[gnu::noinline]] Ending Scheduler::run_rounds(AnyTransport& transport) {
  const bool is_budgeted = budget_.is_limited() || paused_at_;
  while (!clock_->is_interrupted()) {
    if (!is_budgeted || !paused_at_) {
      if (work_ >= next_check_at_ || awake_.empty() || !timers_.empty() || clock_->has_news()) {
        if (const std::optional<Ending> ending = check_between_rounds()) return *ending;
        if (awake_.empty()) {
          if (const std::optional<Ending> ending = pass_time()) return *ending;
          continue;
        }
      }
      start_round();
    }
    if (!is_budgeted) {
      transport.give_turns(running_, round_time_);
    } else if (!give_turns_within_budget()) {
      return Ending::out_of_budget;
    }
    // Many rounds have one agent, and with that known their loops fall away.
    running_.size() == 1 ? commit_round(transport, std::span<Member*, 1>(running_))
                         : commit_round(transport, std::span(running_));
    if (!may_sleep_ && !clock_->is_simulated() && !awake_.empty() && clock_->now() >= until_)
      return Ending::time_is_up;
  }
  return Ending::interrupted;
}

Ending Scheduler::run(std::optional<Slice> slice) {
  start();
  may_sleep_ = !slice;
  until_ = slice ? clock_->now() + slice->length : options_->until;
  budget_ = slice ? Budget(*slice, workers_->work_done()) : Budget();
  next_check_at_ = 0;
  if (slice || !is_under_way()) note_shared_change();  // The host may have made one.
  stage_ = slice ? Stage::between_steps : Stage::under_way;
  try {
    if (slice && options_->clock == ClockKind::game) return run_frame(*slice);
    const Ending ending = transport_ == &local_ ? run_rounds(local_) : run_rounds(*transport_);
    if (!slice && (ending == Ending::finished || ending == Ending::stopped)) stage_ = Stage::ended;
    return ending;
  } catch (const Interrupted&) {
    has_broken_off_round_ = true;
    serial_.clear();
    serial_agent_ = nullptr;
    for (Member* agent : running_) transport_->commit_output(*agent);
  }
  return clock_->is_interrupted() ? Ending::interrupted : Ending::time_is_up;
}

void Scheduler::save_every(Time period, std::function<void()> save) {
  save_period_ = period;
  save_ = std::move(save);
  next_save_ = absl::Floor(clock_->now(), period) + period;
}

// Nothing happens until `time`, so one save does for all that are due by then.
void Scheduler::save_before(Time time) {
  ports_->observer->flush();
  save_();
  next_save_ = absl::Ceil(std::max(time, clock_->now() + absl::Nanoseconds(1)), save_period_);
}

void Scheduler::start() {
  if (std::exchange(has_started_, true)) return;
  clock_->start();
  first_bytes_ = pool::exact_bytes_held();
}

void Scheduler::catch_up(const Moment& moment) {
  start();
  clock_->catch_up(moment.now);
  round_time_ = moment.round_time;
  counts_.rounds = moment.round;
  awake_.clear();  // The other scheduler decides who runs.
  note_memory();
  free_dead();
}

// What is done between rounds. Short rounds that wait for nothing skip most of the calls.
std::optional<Ending> Scheduler::check_between_rounds() {
  constexpr std::uint64_t work_between_calls = 1000;
  constexpr std::uint64_t work_between_flushes = 200'000;
  note_memory();
  if (work_ >= flush_at_ && std::exchange(flush_at_, work_ + work_between_flushes) != 0)
    ports_->observer->flush();
  if (options_->monitor != nullptr) options_->monitor->between_rounds();
  if (!timers_.empty() || until_ != never) fire_timers();
  if (!is_stopped_ && clock_->take_news()) {
    note_shared_change();
    ports_->environment->take_news();
  }
  free_dead();
  const std::uint64_t longest_instant = options_->limits.instant;
  if (work_ - instant_began_at_ > longest_instant && !awake_.empty() && !is_stopped_)
    check_instant();
  if (is_stopped_) return Ending::stopped;
  if (save_ && !clock_->is_simulated() && clock_->now() >= next_save_) save_before(next_save_);
  if (may_sleep_ && round_time_ >= until_ && !clock_->is_simulated()) return Ending::time_is_up;
  const bool may_skip = options_->monitor == nullptr && until_ == never && !awake_.empty();
  next_check_at_ =
      may_skip ? std::min(work_ + work_between_calls, instant_began_at_ + longest_instant) : 0;
  return std::nullopt;
}

// Agents touch only themselves, so a round gives the same result however it is cut up.
bool Scheduler::give_turns_within_budget() {
  std::size_t next = paused_at_.value_or(0);
  next += workers_->give_turns_within(budget_, std::span(running_).subspan(next), round_time_);
  paused_at_ = next < running_.size() ? std::optional(next) : std::nullopt;
  return !paused_at_;
}

// In the order of the agents' ages.
void Scheduler::commit_outputs() {
  printing_.clear();
  std::ranges::copy_if(running_, std::back_inserter(printing_),
                       [this](Member* agent) { return transport_->has_output(*agent); });
  std::ranges::sort(printing_, {}, &Member::number);
  for (Member* agent : printing_) transport_->commit_output(*agent);
}

void Scheduler::commit_output(const Member& agent, const Output& output) {
  constexpr std::uint64_t work_of_output = 16;
  if (!output.goal_change) work_ += work_of_output;
  ++counts_.outside_events;
  reports_->commit(agent, output);
  if (output.is_out_of_memory && !is_stopped_)
    fail(explain_lack_of_memory(*population_, options_->limits));
}

void Scheduler::run_serial_actions() {
  for (Member* agent : serial_) {
    if (!agent->is_dead) give_serial_turn(*agent);
  }
  serial_.clear();
  free_dead();
}

void Scheduler::give_serial_turn(Member& agent) {
  note_shared_change();
  serial_agent_ = &agent;
  transport_->give_serial_turn(agent, round_time_);
  serial_agent_ = nullptr;
  transport_->commit_output(agent);
  transport_->commit_mail(agent);
  if (!agent.is_dead) conclude_turn(*transport_, agent);
}

void Scheduler::finish_paused_round() {
  budget_ = {};
  forget_change_counts();
  static_cast<void>(give_turns_within_budget());
  commit_round(*transport_, std::span(running_));
}

// On the other clocks, a serial turn ends with its action anyway.
void Scheduler::cut_turn_of(const Member* agent) {
  if (agent != nullptr && agent == serial_agent_ && options_->clock == ClockKind::game)
    workers_->end_serial_turn();
}

void Scheduler::hold(Agent& agent, bool is_held) {
  agent.more().is_held = is_held;
  is_held ? cut_turn_of(&agent) : wake(agent);
}

void Scheduler::note_shared_change() {
  has_shared_change_ = true;
  ++counts_.outside_events;
}

void Scheduler::note_memory() {
  counts_.peak_bytes = std::max(counts_.peak_bytes, pool::exact_bytes_held() - first_bytes_);
}

void Scheduler::wake(Member& agent) {
  note_change_of(agent);
  // In a paused round it may have had its turn, and gone to sleep.
  if (agent.status >= Member::Status::asleep) agent.status = Member::Status::busy;
  schedule(agent);
}

void Scheduler::visit(Agent& agent, absl::FunctionRef<void()> work) {
  wake(agent);
  if (PollSearch* search = agent.turns().poll_search.get()) search->restart();
  workers_->visit(agent, work);
}

bool Scheduler::wake_watchers() {
  bool has_woken = false;
  std::erase_if(pollers_, [&](const auto& entry) {
    Member& agent = *entry.second;
    if (agent.status != Member::Status::watching) return agent.status != Member::Status::polling;
    schedule(agent);
    has_woken = true;
    return true;
  });
  return has_woken;
}

void Scheduler::announce_shutdown(Member& agent, Time delay) {
  transport_->signal(agent,
                     make_structure(known("jag_shutting_down"), Term(to_milliseconds(delay))));
  schedule(agent);
}

void Scheduler::kill(Member& agent, Time delay) {
  if (agent.is_dead) return;
  if (delay > Time()) {
    announce_shutdown(agent, delay);
    return timers_.add_kill(agent, clock_->now() + delay);
  }
  timers_.cancel_all_of(agent);
  pollers_.erase(agent.number);
  directory_->forget(agent.name());
  population_->remove(agent);
  note_change_of(agent);
  cut_turn_of(&agent);
  next_check_at_ = 0;  // A host may do this at any time, and it has to be freed before a round.
  if (!paused_at_) return;
  const auto place =
      static_cast<std::size_t>(std::ranges::find(running_, &agent) - running_.begin());
  if (place < *paused_at_) --*paused_at_;
  std::erase(running_, &agent);
}

void Scheduler::stop(Time delay, int exit_status) {
  if (exit_status != 0) exit_status_ = exit_status;
  if (delay <= Time()) {
    is_stopped_ = true;
    cut_turn_of(serial_agent_);
    next_check_at_ = 0;
    return;
  }
  timers_.add_stop(clock_->now() + delay);
  for (Member& agent : population_->members()) announce_shutdown(agent, delay);
}

void Scheduler::fail(const syntax::Diagnostic& diagnostic) {
  ports_->observer->reported(diagnostic);
  stop(Time(), 1);
}

void Scheduler::free_dead() {
  if (!population_->has_dead()) return;
  // One that a host removed during a commit has had its turn concluded since.
  for (Member* dead : population_->dead()) {
    timers_.set_alarm(*dead, never);
    pollers_.erase(dead->number);
  }
  std::erase_if(awake_, [](const Member* agent) { return agent->is_dead; });
  queue_.remove_dead();
  // One that was visited between rounds may have mail that is still to be sent.
  const auto drop_mail_to_dead = [](Member* member) {
    Agent* agent = as_local(member);
    for (std::size_t left = agent != nullptr ? agent->mailbox().outbox().size() : 0; left > 0;
         --left) {
      std::unique_ptr<Message> message = agent->mailbox().outbox().pop();
      if (!message->receiver->is_dead) agent->mailbox().outbox().push(std::move(message));
    }
  };
  std::ranges::for_each(awake_, drop_mail_to_dead);
  std::ranges::for_each(queue_.waiting(), drop_mail_to_dead, &TurnQueue::Entry::agent);
  running_.clear();
  population_->free_dead();
}

void Scheduler::fire_timers() {
  round_time_ = clock_->now();
  // A callback that keeps asking for another at once must not shut everything else out.
  const std::uint64_t last_callback = timers_.last_callback();
  while (const std::optional<Timer> timer = timers_.take_due(round_time_, last_callback))
    fire(*timer);
}

void Scheduler::fire(const Timer& timer) {
  rested_after_ = UINT64_MAX;
  note_shared_change();
  switch (timer.kind) {
    case Timer::Kind::callback:
      return ports_->environment->call_back(timer.number);
    case Timer::Kind::wake:
      return schedule(*timer.agent);
    case Timer::Kind::kill:
      return kill(*timer.agent, Time());
    case Timer::Kind::stop:
      return stop(Time(), 0);
  }
}

bool Scheduler::has_pollers() const {
  return std::ranges::any_of(
      pollers_, [](const auto& each) { return each.second->status == Member::Status::polling; });
}

Lag Scheduler::lag() const {
  const Time now = clock_->now();
  Lag lag = {awake_.size() + queue_.waiting().size()};
  if (paused_at_) lag.agents += running_.size() - *paused_at_;
  if (!clock_->is_simulated()) {
    lag.time = now - std::min({now, queue_.waits_since(), timers_.first().due});
  } else if (until_ != never) {
    lag.time = std::max(until_ - now, Time());
  }
  return lag;
}

std::optional<Ending> Scheduler::pass_time() {
  using Rest = EnvironmentPort::Rest;
  const Time next = timers_.first().due;
  if (next <= round_time_ || clock_->has_news()) return count_idle_call();
  ++counts_.outside_events;
  const Rest rest =
      ports_->environment->rest(std::exchange(rested_after_, counts_.rounds) != counts_.rounds);
  if (rest == Rest::disturbed) return count_idle_call();
  idle_calls_ = 0;
  if (std::exchange(has_shared_change_, false) && wake_watchers()) return std::nullopt;
  if (rest == Rest::held) {
    if (!may_sleep_) return Ending::waiting;
    advance_clock(never);
    return std::nullopt;
  }
  instant_began_at_ = work_;
  ++instant_;
  // On the real clock a poll lasts as long as it would if it ran.
  const bool is_finished = next == never && rest == Rest::closed && !options_->keep_alive &&
                           (clock_->is_simulated() || !has_pollers());
  if (!may_sleep_ && (round_time_ >= until_ || !clock_->is_simulated()))
    return is_finished ? Ending::finished : Ending::time_is_up;
  if (round_time_ >= until_) return Ending::time_is_up;
  if (is_finished && may_sleep_) return Ending::finished;
  pass_time_until(std::min(next, until_));
  return std::nullopt;
}

void Scheduler::pass_time_until(Time target) {
  if (!clock_->is_simulated()) return advance_clock(std::min(target, next_save_));
  if (target == never) return advance_clock(never);
  if (target > end_of_clock) return fail(explain_end_of_clock(timers_.first().agent));
  if (target > next_save_) {
    ports_->environment->end_instant();
    save_before(target);
  }
  advance_clock(target, !options_->is_saved || target == timers_.first().due);
}

void Scheduler::advance_clock(Time time, bool may_be_noticed) {
  if (time != never || !clock_->is_simulated()) ports_->environment->end_instant();
  if (clock_->would_sleep() || time == never) ports_->observer->flush();
  if (may_be_noticed) note_shared_change();
  options_->monitor != nullptr ? options_->monitor->advance_to(time) : clock_->advance_to(time);
}

// The environment has had another turn, with no agent running and no time passing.
std::optional<Ending> Scheduler::count_idle_call() {
  constexpr std::uint64_t most_in_a_slice = 1000;
  constexpr std::uint64_t most_in_an_instant = 100'000;
  if (++idle_calls_ >= most_in_an_instant && clock_->is_simulated() && !clock_->has_news()) {
    fail(syntax::error(
        {}, "the environment keeps asking to be called again at once, so time cannot move on"));
  } else if (!may_sleep_ && idle_calls_ % most_in_a_slice == 0) {
    return clock_->is_simulated() ? Ending::out_of_budget : Ending::time_is_up;
  }
  return std::nullopt;
}

// Agents have worked for longer than an instant may last, which matters if a later one is awaited.
void Scheduler::check_instant() {
  // A host that asks for no time to pass, and sets a budget, gets its turn anyway.
  const bool host_waits = until_ != never && (until_ > round_time_ || !budget_.is_limited());
  if (!clock_->is_simulated() ||
      (timers_.empty() && !ports_->environment->awaits_rest() && !host_waits)) {
    instant_began_at_ = work_;
    return;
  }
  Member& busiest = **std::ranges::max_element(awake_, {}, [&](const Member* agent) {
    return agent->instant == instant_ ? agent->instant_work : 0;
  });
  syntax::Diagnostic diagnostic = explain_endless_instant(busiest, clock_->now(), options_->limits);
  transport_->locate_work(diagnostic, busiest);
  fail(diagnostic);
}

}  // namespace conatus::engine
