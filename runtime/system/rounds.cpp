// The scheduler.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/system/system.h"

namespace conatus::engine {
namespace {

// In cycles, by about how long they take.
constexpr std::uint64_t work_of_turn = 1;
constexpr std::uint64_t work_of_round = 1;

// A query step costs about an eighth of a cycle.
std::uint64_t work_done(const Worker& worker) { return worker.cycles + (worker.query_steps / 8); }

Resident& resident(Member& agent) { return static_cast<Resident&>(agent); }

}  // namespace

// These two come first, since GCC inlines a template only if it is defined before its use.
template <bool IsSpread>
[[gnu::always_inline]] inline void System::commit_agent(Member& agent) {
  const bool is_remote = IsSpread && agent.is_remote;
  Time due = never;
  if (is_remote) {
    due = followers_->commit_mail(agent);
  } else {
    for (Queue<Message>& outbox = resident(agent).outbox(); !outbox.empty();)
      courier_ ? courier_(outbox.pop()) : deliver(outbox.pop());
  }
  if (agent.is_dead) return;
  if (std::exchange(agent.instant, instant_) != instant_) agent.instant_work = 0;
  agent.instant_work += agent.turn_work;
  instant_work_ += agent.turn_work + work_of_turn;
  note_backlog(agent);
  if (agent.status > Agent::Status::asleep) [[unlikely]] {
    if (agent.status == Agent::Status::watching || !clock_.is_simulated())
      pollers_.emplace(agent.number, &agent);
  }
  if (agent.status == Agent::Status::busy) {
    schedule(agent);
    busy_agents_ += threads_.front().worker.is_serial ? 0U : 1U;
  }
  if (!is_remote) due = resident(agent).next_timer_after(round_time_);
  if (due == agent.alarm) return;
  if (agent.alarm != never) timers_.erase({agent.alarm, Alarm::wake, agent.number});
  if (due != never)
    timers_.emplace_hint(timers_.end(), TimerKey(due, Alarm::wake, agent.number), &agent);
  agent.alarm = due;
}

template <bool IsSpread>
[[gnu::always_inline]] inline void System::commit() {
  for (Member* agent : running_) {
    agent->is_scheduled = false;
    if (IsSpread && agent->is_remote ? followers_->has_output(*agent)
                                     : !resident(*agent).output().empty())
      scratch_.push_back(agent);
  }
  if (!scratch_.empty()) {
    std::ranges::sort(scratch_, {}, &Member::number);
    for (Member* agent : scratch_) commit_output(*agent);
    scratch_.clear();
  }

  // Starting from a different agent each round keeps any one from winning every tie.
  const std::size_t count = running_.size();
  std::size_t index =
      count > 1 ? (scramble(options_.seed + statistics_.rounds) >> 32U) * count >> 32U : 0;
  busy_agents_ = 0;
  for (std::size_t left = count; left > 0; --left) {
    Member& agent = *running_[index];
    commit_agent<IsSpread>(agent);
    if (agent.status == Agent::Status::needs_serial) scratch_.push_back(&agent);
    if (++index == count) index = 0;
  }
  if (!scratch_.empty()) run_serial_actions();
}

Ending System::run(std::optional<Slice> slice) {
  const meter::Scope scope(options_.limits);
  const Ending ending = run_rounds(slice);
  if (slice) return ending;
  report_blocked(ending != Ending::finished);
  summarise_problems();
  return ending;
}

Ending System::run_rounds(std::optional<Slice> slice) {
  constexpr std::uint64_t work_between_flushes = 200'000;
  if (!std::exchange(has_started_, true)) clock_.start();
  may_sleep_ = !slice;
  until_ = slice ? now() + slice->length : options_.until;
  note_shared_change();  // The host may have made one.
  const Worker& own = threads_.front().worker;
  const bool has_budget = slice && slice->budget < UINT64_MAX - work_done(own);
  const std::uint64_t work_limit = has_budget ? work_done(own) + slice->budget : UINT64_MAX;
  const std::int64_t bytes_before = pool::bytes_in_use();
  std::uint64_t flush_at = work_between_flushes;
  try {
    while (!clock_.is_interrupted()) {
      if (options_.monitor != nullptr) [[unlikely]]
        options_.monitor->between_rounds();
      if (const std::optional<Ending> ending = go_on(work_limit)) return *ending;
      statistics_.peak_bytes =
          std::max(statistics_.peak_bytes, pool::bytes_in_use() - bytes_before + other_bytes_);
      if (work_done(own) < flush_at) continue;
      flush_at = work_done(own) + work_between_flushes;
      observer_->flush();
    }
  } catch (const Interrupted&) {
    for (Member* agent : running_) commit_output(*agent);
  }
  return clock_.is_interrupted() ? Ending::interrupted : Ending::time_is_up;
}

// Runs a round, or moves time on.
[[gnu::always_inline]] inline std::optional<Ending> System::go_on(std::uint64_t work_limit) {
  if (!paused_at_) {
    if (!timers_.empty() || until_ != never) fire_timers();
    if (!is_stopped_ && clock_.take_news()) {
      note_shared_change();
      surroundings_->take_news();
    }
    if (instant_work_ > options_.limits.instant && !awake_.empty() && !is_stopped_) [[unlikely]] {
      is_time_awaited(work_limit) ? end_endless_instant() : void(instant_work_ = 0);
    }
    if (is_stopped_) return Ending::stopped;
    if (may_sleep_ && round_time_ >= until_ && !clock_.is_simulated()) return Ending::time_is_up;
    if (awake_.empty()) return pass_time();
    start_round();
  }
  if (followers_ != nullptr) [[unlikely]] {
    run_spread_round();
    return std::nullopt;
  }
  if (work_limit == UINT64_MAX && !paused_at_) {
    run_round(running_);
  } else if (!run_round_until(work_limit)) {
    return Ending::out_of_budget;
  }
  commit<false>();
  if (!may_sleep_ && !clock_.is_simulated() && !awake_.empty() && now() >= until_)
    return Ending::time_is_up;
  return std::nullopt;
}

[[gnu::always_inline]] inline void System::start_round() {
  constexpr std::uint64_t rounds_between_looks = 16;
  // Busy agents may be waiting for a watcher, and so never rest.
  if (++statistics_.rounds % rounds_between_looks == 0 && has_shared_change_) wake_watchers();
  instant_work_ += work_of_round;
  has_changed_ = true;
  restless_turns_ = 0;
  running_.swap(awake_);
  awake_.clear();
}

// Agents touch only themselves, so a round gives the same result however it is cut up.
bool System::run_round_until(std::uint64_t work_limit) {
  Worker& own = threads_.front().worker;
  for (std::size_t next = std::exchange(paused_at_, std::nullopt).value_or(0);
       next < running_.size(); ++next) {
    if (work_done(own) >= work_limit) {
      paused_at_ = next;
      return false;
    }
    run_agent(resident(*running_[next]), own);
  }
  return true;
}

[[gnu::always_inline]] inline void System::run_agent(Resident& agent, Worker& worker) const {
  const std::uint64_t cycles = worker.cycles + worker.extra_cycles;
  const std::uint64_t steps = worker.query_steps;
  agent.status = agent.run(worker, round_time_);
  agent.backlog = agent.count_backlog();
  // Rounded for this turn alone, so that who else has used the worker makes no difference.
  agent.turn_work = static_cast<std::uint32_t>(std::min<std::uint64_t>(
      worker.cycles + worker.extra_cycles - cycles + ((worker.query_steps - steps) / 4),
      UINT32_MAX));
}

// Starting threads costs as much as hundreds of cycles, so a round goes parallel only once the
// agents run so far show that the rest are worth it.
[[gnu::always_inline]] inline void System::run_round(std::span<Member* const> agents) {
  constexpr std::uint64_t sample = 500;
  constexpr std::uint64_t worth_sharing = 4000;
  Worker& own = threads_.front().worker;
  const std::size_t count = agents.size();
  if (count == 1) return run_agent(resident(*agents.front()), own);
  // A round of a million busy agents takes many seconds.
  const auto check_interruption = [this] {
    if (clock_.is_interrupted()) throw Interrupted();
  };
  const std::uint64_t before = work_done(own);
  const bool can_share = options_.threads > 1;
  std::size_t done = 0;
  for (bool shares = can_share && busy_agents_ > 1; done < count && !shares;) {
    check_interruption();
    run_agent(resident(*agents[done++]), own);
    if (!can_share) continue;
    const std::uint64_t work = work_done(own) - before;
    shares = work >= sample && count - done > 1 && work * (count - done) >= worth_sharing * done;
  }
  if (done == count) return;
  executor_.run(done, count, [&](std::size_t index, std::size_t begin, std::size_t end) {
    Thread& thread = threads_[index];
    const std::int64_t bytes = pool::bytes_in_use();
    for (Member* agent : agents.subspan(begin, end - begin)) {
      check_interruption();
      run_agent(resident(*agent), thread.worker);
    }
    if (index != 0) thread.bytes += pool::bytes_in_use() - bytes;
  });
  for (Thread& thread : threads_) other_bytes_ += std::exchange(thread.bytes, 0);
}

[[gnu::noinline]] void System::run_spread_round() {
  followers_->start_round(running_);
  std::ranges::remove_copy_if(running_, std::back_inserter(scratch_), &Member::is_remote);
  try {
    run_round(scratch_);
  } catch (const Interrupted&) {
    followers_->finish_round();
    throw;
  }
  scratch_.clear();
  followers_->finish_round();
  commit<true>();
}

void System::keep_up(const Moment& moment) {
  if (!std::exchange(has_started_, true)) {
    clock_.start();
    other_bytes_ -= pool::bytes_in_use();
  }
  clock_.catch_up(moment.now);
  round_time_ = moment.round_time;
  statistics_.rounds = moment.round;
  awake_.clear();  // Rank 0 decides who runs.
  bury_dead();
}

void System::give_turns(std::span<Member* const> agents) {
  run_round(agents);
  busy_agents_ =
      static_cast<std::size_t>(std::ranges::count(agents, Member::Status::busy, &Member::status));
  statistics_.peak_bytes = std::max(statistics_.peak_bytes, pool::bytes_in_use() + other_bytes_);
}

void System::give_serial_turn(Resident& agent) {
  Worker& own = threads_.front().worker;
  own.is_serial = true;
  run_agent(agent, own);
  own.is_serial = false;
}

void System::run_serial_actions() {
  Worker& own = threads_.front().worker;
  own.is_serial = true;
  note_shared_change();
  for (Member* agent : scratch_) {
    if (agent->is_dead) continue;
    agent->is_remote ? followers_->run_serially(*agent) : run_agent(resident(*agent), own);
    commit_output(*agent);
    commit_agent<true>(*agent);
  }
  own.is_serial = false;
  scratch_.clear();
  bury_dead();
}

void System::deliver(std::unique_ptr<Message> message) {
  Member& receiver = *message->receiver;
  if (receiver.is_remote) [[unlikely]] {
    followers_->send(*message);
    return note_delivery(receiver, message.get());
  }
  ++statistics_.messages;
  if (options_.reports_messages) [[unlikely]]
    observer_->delivered(*message);
  resident(receiver).receive(std::move(message));
  ++receiver.backlog;
  note_backlog(receiver);
  schedule(receiver);
}

[[gnu::noinline]] void System::note_delivery(Member& receiver, const Message* copy) {
  ++statistics_.messages;
  if (options_.reports_messages) observer_->delivered(*copy);
  ++receiver.backlog;
  note_backlog(receiver);
  schedule(receiver);
}

bool System::wake_watchers() {
  bool has_woken = false;
  std::erase_if(pollers_, [&](const auto& entry) {
    Member& agent = *entry.second;
    if (agent.status != Agent::Status::watching) return agent.status != Agent::Status::polling;
    schedule(agent);
    has_woken = true;
    return true;
  });
  return has_woken;
}

// A host that asks for no time to pass, and sets a budget, gets its turn anyway.
bool System::is_time_awaited(std::uint64_t work_limit) const {
  return clock_.is_simulated() &&
         (!timers_.empty() || surroundings_->awaits_rest() ||
          (until_ != never && (until_ > round_time_ || work_limit == UINT64_MAX)));
}

void System::bury_dead() {
  if (!has_dead_) return;
  has_dead_ = false;
  const auto is_dead = [](const Member* agent) { return agent->is_dead; };
  std::erase_if(awake_, is_dead);
  // One that was visited between rounds may have mail that is still to be sent.
  for (Member* agent : awake_) {
    if (agent->is_remote) continue;
    Queue<Message>& outbox = resident(*agent).outbox();
    for (std::size_t left = outbox.size(); left > 0; --left) {
      if (auto message = outbox.pop(); !message->receiver->is_dead) outbox.push(std::move(message));
    }
  }
  running_.clear();
  if (ranks_ != nullptr) ranks_->bury();
  dead_.clear();
}

void System::fire_timers() {
  round_time_ = now();
  // A call that keeps asking for another at once must not shut everything else out.
  const std::uint64_t last_call = last_call_;
  while (!timers_.empty() && std::get<Time>(timers_.begin()->first) <= round_time_) {
    if (std::get<Alarm>(timers_.begin()->first) == Alarm::call &&
        std::get<std::uint64_t>(timers_.begin()->first) > last_call)
      break;
    const auto timer = timers_.extract(timers_.begin());
    Member* agent = timer.mapped();
    has_changed_ = true;
    note_shared_change();
    switch (std::get<Alarm>(timer.key())) {
      case Alarm::call:
        calls_.extract(std::get<std::uint64_t>(timer.key())).mapped()();
        break;
      case Alarm::wake:
        agent->alarm = never;
        schedule(*agent);
        break;
      case Alarm::kill:
        kill_agent(*agent, Time());
        break;
      case Alarm::stop:
        is_stopped_ = true;
        break;
    }
  }
  bury_dead();
}

std::optional<Ending> System::pass_time() {
  using Rest = EnvironmentPort::Rest;
  const Time next = timers_.empty() ? never : std::get<Time>(timers_.begin()->first);
  if (next <= round_time_ || clock_.has_news()) return note_restlessness();
  const Rest rest = surroundings_->rest(std::exchange(has_changed_, false));
  if (rest == Rest::disturbed) return note_restlessness();
  restless_turns_ = 0;
  if (std::exchange(has_shared_change_, false) && wake_watchers()) return std::nullopt;
  if (rest == Rest::held) {
    if (!may_sleep_) return Ending::waiting;
    observer_->flush();
    advance_clock(never);
    return std::nullopt;
  }
  instant_work_ = 0;
  ++instant_;
  // On the real clock a poll lasts as long as it would if it ran.
  const auto polls = [](const auto& each) { return each.second->status == Agent::Status::polling; };
  const bool is_finished = next == never && rest == Rest::closed && !options_.keep_alive &&
                           (clock_.is_simulated() || std::ranges::none_of(pollers_, polls));
  if (!may_sleep_ && (round_time_ >= until_ || !clock_.is_simulated()))
    return is_finished ? Ending::finished : Ending::time_is_up;
  if (round_time_ >= until_) return Ending::time_is_up;
  if (is_finished && may_sleep_) return Ending::finished;
  const Time target = std::min(next, until_);
  if (target != never && target > end_of_clock && clock_.is_simulated()) {
    end_at_end_of_clock();
    return std::nullopt;
  }
  if (clock_.would_sleep() || target == never) observer_->flush();
  advance_clock(target);
  return std::nullopt;
}

void System::advance_clock(Time time) {
  note_shared_change();
  options_.monitor != nullptr ? options_.monitor->advance_to(time) : clock_.advance_to(time);
}

// The surroundings have had another turn, with no agent running and no time passing.
std::optional<Ending> System::note_restlessness() {
  constexpr std::uint64_t most_in_a_slice = 1000;
  constexpr std::uint64_t most_in_an_instant = 100'000;
  if (++restless_turns_ >= most_in_an_instant && clock_.is_simulated() && !clock_.has_news()) {
    observer_->reported(syntax::error(
        {}, "the environment keeps asking to be called again at once, so time cannot move on"));
    stop(Time(), 1);
  } else if (!may_sleep_ && restless_turns_ % most_in_a_slice == 0) {
    return clock_.is_simulated() ? Ending::out_of_budget : Ending::time_is_up;
  }
  return std::nullopt;
}

}  // namespace conatus::engine
