// How the scheduler reaches agents.
#pragma once

#include <memory>
#include <span>

#include "runtime/agent/events.h"
#include "runtime/system/endings.h"
#include "runtime/system/workers.h"

namespace conatus::engine {

class Scheduler;

// As it stands, it reaches those in this process. A derived class may reach others too, or deliver
// their mail in another way.
class Transport {
 public:
  Transport(Scheduler& scheduler, Workers& workers, const Population& population)
      : scheduler_(&scheduler), workers_(&workers), population_(&population) {}
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport();

  // These two throw Interrupted.
  virtual void give_turns(std::span<Member* const> agents, Time now) {
    workers_->give_turns(agents, now);
  }
  virtual void give_serial_turn(Member& agent, Time now) { workers_->give_serial_turn(agent, now); }

  // These take what an agent's turn has left, and hand it to the scheduler.
  [[nodiscard]] virtual bool has_output(Member& agent) const {
    return !local(agent).output().empty();
  }
  virtual void commit_output(Member& agent);
  virtual void commit_mail(Member& agent);
  [[nodiscard]] virtual Time next_timer(Member& agent, Time now) const {
    return local(agent).next_timer_after(now);
  }

  // Between an agent's turns. It gets another.
  virtual void deliver(std::unique_ptr<Message> message);
  virtual void signal(Member& agent, const Term& literal) { events::signal(local(agent), literal); }
  // Adds or removes a literal with source(percept). The agent gets its own copy.
  virtual void perceive(Member& agent, const Term& percept, bool is_there);
  // The same for an artifact's property or signal. The literal has all its annotations.
  enum class Observation : std::uint8_t { added, removed, signalled };
  virtual void observe(Member& agent, const Term& literal, Observation observation);

  // At the end of a run. The second says where an agent is that keeps the clock from moving.
  virtual void add_blocked(Blocked& blocked) { find_blocked(*population_, blocked); }
  virtual void locate_work(syntax::Diagnostic& diagnostic, Member& agent);

 protected:
  // Takes the place of the scheduler's own for as long as it lasts. Not during a run.
  explicit Transport(Scheduler& scheduler);

  [[nodiscard]] Scheduler& scheduler() const { return *scheduler_; }
  [[nodiscard]] static Agent& local(Member& agent) { return static_cast<Agent&>(agent); }

 private:
  Scheduler* scheduler_;
  Workers* workers_;
  const Population* population_;
  Transport* replaced_ = nullptr;
};

}  // namespace conatus::engine
