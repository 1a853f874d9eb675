#include "runtime/system/workers.h"

#include <absl/cleanup/cleanup.h>

namespace conatus::engine {

Workers::Workers(const SystemOptions& options, const Clock& clock, pool::Account& memory)
    : others_(options.threads - 1),
      clock_(&clock),
      memory_(&memory),
      executor_(options.threads),
      long_turn_(options.threads > 1 ? Worker::usual_turn.cycles / 2 : UINT64_MAX),
      finishes_rounds_(options.is_saved) {
  visitor_.is_visiting = true;
  for (Thread& thread : others_) threads_.push_back(&thread);
  for (Thread* thread : threads_) {
    if (options.profile) thread->worker.subscribe(thread->profile);
    if (options.monitor != nullptr) thread->worker.subscribe(*options.monitor);
    if (options.reports_goals) thread->worker.subscribe(goal_recorder_);
  }
  if (options.reports_goals) visitor_.subscribe(goal_recorder_);
  configure(options);
}

void Workers::configure(const SystemOptions& options) {
  constexpr std::uint64_t unfolded_depth = 32;  // See fold_last_calls().
  const bool is_game = options.clock == ClockKind::game;
  visitor_.limits = is_game ? outside_frames(options.limits) : options.limits;
  for (Thread* thread : threads_) {
    thread->worker.limits = options.limits;
    thread->worker.usual_depth =
        is_game ? std::min(options.limits.depth, unfolded_depth) : options.limits.depth;
    thread->worker.think_time = options.think_time;
    thread->worker.turn_size = is_game ? Worker::short_turn : Worker::usual_turn;
    thread->worker.has_instants = !clock_->is_real() && options.think_time == Time();
  }
}

// Waking threads costs as much as hundreds of cycles. So the rest of a round goes parallel only if
// two of its agents are in the middle of long work, or if the turns so far show that it is worth
// it.
void Workers::share_out(std::span<Member* const> agents, Time now) {
  constexpr std::uint64_t worth_sharing = 10'000;
  const auto is_at_long_work = [this](const Member* agent) {
    return agent->turn_work >= long_turn_ && agent->status == Member::Status::busy;
  };
  std::uint64_t work = 0;
  for (auto next = agents.begin(); next != agents.end(); ++next) {
    if (work + (*next)->turn_work >= long_turn_) [[unlikely]] {
      const auto done = static_cast<std::uint64_t>(next - agents.begin());
      const std::span<Member* const> rest = agents.subspan(done);
      if ((work >= long_turn_ && rest.size() > 1 && work * rest.size() >= worth_sharing * done) ||
          (is_at_long_work(*next) && std::ranges::any_of(rest.subspan(1), is_at_long_work)))
        return give_turns_in_parallel(rest, now);
    }
    check_interruption();  // A million turns take many seconds.
    give_turn(**next, own_.worker, now);
    work += (*next)->turn_work;
  }
}

void Workers::give_turns_in_parallel(std::span<Member* const> agents, Time now) {
  executor_.run(0, agents.size(), [&](std::size_t thread, std::size_t begin, std::size_t end) {
    const pool::Scope scope(*memory_);
    for (Member* agent : agents.subspan(begin, end - begin)) {
      check_interruption();
      give_turn(*agent, threads_[thread]->worker, now);
    }
  });
}

std::size_t Workers::give_turns_within(const Budget& budget, std::span<Member* const> agents,
                                       Time now) {
  std::size_t done = 0;
  while (done < agents.size() && !budget.is_spent(work_done()))
    give_turn(*agents[done++], own_.worker, now);
  return done;
}

void Workers::set_monitor(Monitor* former, Monitor* monitor) {
  for (Thread* thread : threads_) {
    if (former != nullptr) thread->worker.unsubscribe(*former);
    if (monitor != nullptr) thread->worker.subscribe(*monitor);
  }
  long_turn_ = others_.empty() || monitor != nullptr ? UINT64_MAX : Worker::usual_turn.cycles / 2;
}

void Workers::give_serial_turn(Member& agent, Time now) {
  own_.worker.is_serial = true;
  const absl::Cleanup finish = [this] { own_.worker.is_serial = false; };
  give_turn(agent, own_.worker, now);
}

void Workers::visit(Agent& agent, absl::FunctionRef<void()> work) {
  const pool::Scope scope(*memory_);
  if (visitor_.nesting == 0) visitor_.steps_left = 0;
  visitor_.visit(agent, work);
}

std::uint64_t Workers::total(std::uint64_t Worker::* count) const {
  std::uint64_t sum = 0;
  for (const Thread* thread : threads_) sum += thread->worker.*count;
  return sum;
}

std::vector<Profile::Row> Workers::profile() const {
  std::vector<const Profile*> profiles;
  profiles.reserve(threads_.size());
  for (const Thread* thread : threads_) profiles.push_back(&thread->profile);
  return Profile::merge(profiles);
}

}  // namespace conatus::engine
