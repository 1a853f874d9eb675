// The scheduler on the game clock.
//
// Time moves first, by all of the frame. Then agents take short turns, one at a time and in the
// order in which they woke. Each turn is serial, and is committed at once. So the work can stop
// after any turn, and whoever is left goes first in the next frame.
#include <absl/cleanup/cleanup.h>

#include "runtime/platform/compiler.h"
#include "runtime/system/scheduler.h"

namespace conatus::engine {
namespace {

// Without a budget, what an agent may do in a frame, in cycles.
constexpr std::uint64_t share_of_frame = 10'000;
// What is done between two looks at the budget, besides a turn.
constexpr int timers_at_once = 16;
constexpr std::int64_t frees_at_once = 4000;

// With thousands of agents, each turn starts with nothing of its own in the processor's cache.
void prefetch(const Agent& agent) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = 0; offset < sizeof(Agent); offset += cache_line)
    platform::prefetch(reinterpret_cast<const char*>(&agent) + offset);
}

// When memory is short, freeing cannot wait.
std::int64_t most_frees(const Limits& limits) {
  return pool::bytes_held() > limits.memory ? INT64_MAX : frees_at_once;
}

}  // namespace

Ending Scheduler::run_frame(const Slice& slice) {
  // So that a frame takes from the allocator only what no earlier one has freed.
  constexpr std::int64_t cached_bytes = std::int64_t{16} << 20U;
  pool::enlarge_cache(cached_bytes);
  if (paused_at_) finish_paused_round();  // It was saved on another clock.
  running_.clear();
  if (options_->monitor != nullptr) options_->monitor->between_rounds();
  if (is_stopped_) return Ending::stopped;
  const absl::Cleanup finish = [this] {
    for (Member* agent : next_frame_) queue_.push({agent, round_time_});
    next_frame_.clear();
    note_memory();
  };
  begin_frame(slice.length);
  return give_frame_turns(Budget(slice, work_));
}

void Scheduler::begin_frame(Time length) {
  free_dead();
  // The last frame is over, even if somebody is still busy. But all have had a turn first.
  if (settled_at_ < std::min(round_time_, queue_.waits_since())) {
    settled_at_ = round_time_;
    ports_->environment->settle_early();
  }
  if (length > Time()) ports_->environment->end_instant();
  clock_->advance_to(clock_->now() + length);
  round_time_ = clock_->now();
  ++counts_.rounds;
  ++instant_;
  instant_began_at_ = work_;
  idle_calls_ = 0;
  if (!next_watcher_ && !pollers_.empty()) next_watcher_ = 0;
}

Ending Scheduler::give_frame_turns(const Budget& budget) {
  using Rest = EnvironmentPort::Rest;
  constexpr std::uint64_t most_idle_calls = 1000;
  const bool is_limited = budget.is_limited();
  do {
    if (clock_->is_interrupted()) return Ending::interrupted;
    if (!garbage_.empty()) garbage_.collect(most_frees(options_->limits));
    const bool is_more_due = take_some_due();
    if (is_stopped_) return Ending::stopped;
    for (Member* agent : awake_) queue_.push({agent, round_time_});
    awake_.clear();
    if (!queue_.empty()) {
      const TurnQueue::Entry entry = queue_.pop();
      const Member& agent = *entry.agent;
      const bool has_had_share = agent.instant == instant_ && agent.instant_work >= share_of_frame;
      if (has_had_share && !is_limited) {
        next_frame_.push_back(entry.agent);
      } else {
        give_frame_turn(entry);
      }
      continue;
    }
    if (!is_more_due && !next_frame_.empty()) break;
    const Rest rest = is_more_due ? Rest::disturbed : settle();
    if (rest != Rest::disturbed && awake_.empty()) {
      const bool is_finished = timers_.empty() && rest == Rest::closed && !has_pollers();
      return is_finished ? Ending::finished : Ending::time_is_up;
    }
    if (++idle_calls_ >= most_idle_calls) break;
  } while (is_limited ? !budget.is_spent(work_)
                      : work_ - instant_began_at_ < options_->limits.instant);
  for (Member* agent : awake_) queue_.push({agent, round_time_});
  awake_.clear();
  return is_stopped_ ? Ending::stopped : Ending::out_of_budget;
}

bool Scheduler::take_some_due() {
  if (clock_->take_news()) ports_->environment->take_news();
  const std::uint64_t last_callback = timers_.last_callback();
  int left = timers_at_once;
  for (; left > 0; --left) {
    const std::optional<Timer> timer = timers_.take_due(round_time_, last_callback);
    if (!timer) break;
    fire(*timer);
  }
  // Those that poll shared state look once a frame.
  for (int looks = timers_at_once; looks > 0 && next_watcher_; --looks) {
    const auto poller = pollers_.lower_bound(*next_watcher_);
    if (poller == pollers_.end()) {
      next_watcher_.reset();
      break;
    }
    Member& agent = *poller->second;
    next_watcher_ = agent.number + 1;
    if (agent.status == Member::Status::watching) schedule(agent);
    if (agent.status != Member::Status::polling) pollers_.erase(poller);
  }
  return next_watcher_ || clock_->has_news() || timers_.first().due <= round_time_;
}

void Scheduler::give_frame_turn(const TurnQueue::Entry& entry) {
  auto& agent = static_cast<Agent&>(*entry.agent);
  if (agent.is_dead) return;
  // What it read in an earlier frame says nothing about this one.
  if (PollSearch* search = agent.turns().poll_search.get();
      search != nullptr && entry.since != round_time_ && search->readings().any())
    search->restart();
  if (!queue_.empty()) prefetch(static_cast<const Agent&>(*queue_.waiting().front().agent));
  // Taking in its program's beliefs is loading, and so has the wider limits.
  if (!agent.turns().has_started) workers_->visit(agent, [] {});
  agent.is_scheduled = false;
  ++counts_.rounds;
  idle_calls_ = 0;
  const Garbage::Scope gradual(garbage_, frees_at_once);
  give_serial_turn(agent);
  note_change_of(agent);
}

const std::shared_ptr<ChangeCounts>& Scheduler::change_counts() {
  if (!change_counts_) change_counts_ = std::make_shared<ChangeCounts>();
  return change_counts_;
}

EnvironmentPort::Rest Scheduler::settle() {
  settled_at_ = round_time_;
  ++counts_.outside_events;
  return ports_->environment->rest(std::exchange(rested_after_, counts_.rounds) != counts_.rounds);
}

}  // namespace conatus::engine
