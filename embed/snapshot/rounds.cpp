#include "embed/snapshot/rounds.h"

namespace conatus::engine {

using snapshot::Agents;
using snapshot::Stream;

template <>
struct Layout<Timers> {
  static void fields(Stream& state, const Agents& agents, Timers& timers) {
    if (state.is_restoring()) timers = {};  // A new environment has set its first ones again.
    std::vector<Timer> listed(timers.timers_.begin(), timers.timers_.end());
    state.each(listed, [&](Timer& timer) {
      timer.kind = state.pass_up_to(timer.kind, Timer::Kind::stop);
      state(timer.due, timer.number);
      if (!state.is_restoring()) return;
      if (timer.kind == Timer::Kind::wake)
        return timers.set_alarm(agents.numbered(timer.number), timer.due);
      if (timer.kind == Timer::Kind::kill)
        return timers.add_kill(agents.numbered(timer.number), timer.due);
      timers.timers_.insert(timer);
    });
    state(timers.last_callback_);
  }
};

template <>
struct Layout<Scheduler> {
  static void reset(Scheduler& scheduler) {
    scheduler.awake_.clear();
    scheduler.running_.clear();
    scheduler.queue_ = {};
    scheduler.forget_change_counts();
    scheduler.next_watcher_.reset();
    scheduler.pollers_.clear();
    scheduler.timers_ = {};
    scheduler.paused_at_.reset();
    scheduler.exit_status_ = 0;
    scheduler.is_stopped_ = scheduler.has_started_ = scheduler.has_broken_off_round_ = false;
  }

  static void fields(Stream& state, Agents& agents, Scheduler& scheduler) {
    const auto members = [&](std::vector<Member*>& listed) {
      state.each(listed, [&](Member*& each) { agents.member(each); });
      std::erase(listed, nullptr);
    };
    members(scheduler.awake_);
    state(scheduler.paused_at_);
    if (scheduler.paused_at_) {
      members(scheduler.running_);
      state.require(*scheduler.paused_at_ <= scheduler.running_.size());
    }
    queue(state, agents, scheduler);
    std::vector<Member*> pollers;
    pollers.reserve(scheduler.pollers_.size());
    for (const auto& [number, agent] : scheduler.pollers_) pollers.push_back(agent);
    members(pollers);
    for (Member* agent : pollers) scheduler.pollers_.emplace(agent->number, agent);
    Layout<Timers>::fields(state, agents, scheduler.timers_);
    state(scheduler.counts_.rounds, scheduler.counts_.messages, scheduler.round_time_,
          scheduler.work_, scheduler.instant_began_at_, scheduler.instant_, scheduler.idle_calls_,
          scheduler.rested_after_, scheduler.exit_status_, scheduler.is_stopped_,
          scheduler.has_shared_change_);
    scheduler.stage_ = state.pass_up_to(scheduler.stage_, Scheduler::Stage::ended);
    if (!state.is_restoring()) return;
    scheduler.flush_at_ = 0;
    if (scheduler.save_) scheduler.save_every(scheduler.save_period_, scheduler.save_);
  }

  // The other clocks have none, so there those who wait are simply awake.
  static void queue(Stream& state, Agents& agents, Scheduler& scheduler) {
    const std::span<const TurnQueue::Entry> waiting = scheduler.queue_.waiting();
    std::vector<TurnQueue::Entry> entries(waiting.begin(), waiting.end());
    state.each(entries, [&](TurnQueue::Entry& entry) {
      agents.member(entry.agent);
      state(entry.since);
      if (!state.is_restoring() || entry.agent == nullptr) return;
      scheduler.options_->clock == ClockKind::game ? scheduler.queue_.push(entry)
                                                   : scheduler.awake_.push_back(entry.agent);
    });
    state(scheduler.next_watcher_, scheduler.settled_at_);
  }

  static bool is_in_broken_round(const Scheduler& scheduler) {
    return scheduler.has_broken_off_round_;
  }
};

template <>
struct Layout<Directory> {
  static void fields(Stream& state, Directory& directory) {
    for (Directory::Lists* lists : {&directory.providers_, &directory.subscribers_}) {
      if (state.is_restoring()) *lists = {};
      std::vector<std::pair<std::string, Term>> entries;
      for (const auto& [key, agent] : lists->by_service_) entries.emplace_back(key.first, agent);
      state(entries);
      for (const auto& [service, agent] : entries) {
        state.require(agent.is_atom());
        if (state.is_restoring()) lists->add(service, agent);
      }
    }
  }
};

template <>
struct Layout<Reports> {
  static void fields(Stream& state, Reports& reports) {
    if (state.is_restoring()) reports.held_.clear();
    state.each(reports.held_, [&](Reports::Held& held) { state(held.first, held.count); });
    by_place(state, reports.shown_);
    by_place(state, reports.held_indexes_);
    for (const auto& [place, index] : reports.held_indexes_)
      state.require(index < reports.held_.size());
    state(reports.held_elsewhere_, reports.unhandled_failures_, reports.unexplained_failures_);
  }

  static void by_place(Stream& state, std::map<ProblemPlace, std::size_t>& counts) {
    std::vector<std::tuple<std::uint32_t, std::string, std::size_t>> entries;
    entries.reserve(counts.size());
    for (const auto& [place, count] : counts) entries.emplace_back(place.begin, place.topic, count);
    state(entries);
    counts.clear();
    ProblemPlace place({});
    for (const auto& [begin, topic, count] : entries) {
      std::tie(place.begin, place.topic) = std::tie(begin, topic);
      counts.emplace(place, count);
    }
  }
};

template <>
struct Layout<System> {
  static void reset(System& system, const SystemOptions& options) {
    Layout<Scheduler>::reset(system.scheduler_);
    system.options_ = options;
    Clock& clock = system.clock_;
    clock.kind_ = options.clock;
    clock.simulated_ = {};
    clock.is_ticking_ = false;
    system.workers_.configure(options);
    system.programs_.loader().set_encoding(options.encoding);
  }

  static void fields(Stream& state, Agents& agents, System& system) {
    Clock& clock = system.clock_;
    const Time now = state.pass(clock.now());
    state.require(now <= end_of_clock);
    if (state.is_restoring()) clock.simulated_ = now;
    if (state.pass(clock.has_news())) clock.announce();
    Layout<Scheduler>::fields(state, agents, system.scheduler_);
    Layout<Directory>::fields(state, system.directory_);
    Layout<Reports>::fields(state, system.reports_);
    state(system.last_number_);
    totals(state, system.workers_);
  }

  static void totals(Stream& state, Workers& workers) {
    for (const auto count : {&Worker::cycles, &Worker::query_steps}) {
      const std::uint64_t total = state.pass(workers.total(count));
      if (!state.is_restoring()) continue;
      for (Workers::Thread* thread : workers.threads_) thread->worker.*count = 0;
      workers.own_.worker.*count = total;
      workers.own_.worker.effort = {};
    }
  }
};

namespace snapshot {

void reset_system(NativeHost& host, const SystemOptions& options) {
  Layout<System>::reset(host.system(), options);
  Agents::clear(host);
}

void archive_system(Stream& state, Agents& agents) {
  Layout<System>::fields(state, agents, state.host().system());
}

bool is_in_broken_round(System& system) {
  return Layout<Scheduler>::is_in_broken_round(system.scheduler());
}

}  // namespace snapshot
}  // namespace conatus::engine
