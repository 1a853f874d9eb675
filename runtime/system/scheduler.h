// Runs agents in rounds, and moves time on when they are all asleep.
//
// In a round every agent that is awake takes a turn of some cycles and touches only itself. Then
// one thread commits what they did: printing, messages, and serial actions. So the result does not
// depend on how many threads there are.
//
// On the game clock, time moves first, and a round is one agent's short turn; see frames.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/system/change_counts.h"
#include "runtime/system/directory.h"
#include "runtime/system/reports.h"
#include "runtime/system/timers.h"
#include "runtime/system/transport.h"
#include "runtime/system/turn_queue.h"
#include "runtime/term/garbage.h"

namespace conatus::engine {

enum class Ending : std::uint8_t {
  stopped,
  finished,
  time_is_up,
  interrupted,
  out_of_budget,
  waiting
};

// What the last slice has left undone.
struct Lag {
  std::size_t agents = 0;  // That wait for a turn.
  Time time;
};

// How far a run has got.
struct Moment {
  Time now;
  Time round_time;
  std::uint64_t round = 0;
};

class Scheduler {
 public:
  struct Counts {
    std::uint64_t rounds = 0;
    std::uint64_t messages = 0;
    std::int64_t peak_bytes = 0;  // Between rounds, above what it started with.
    // Of the times when code other than the agents' own may have run, or time has passed.
    std::uint64_t outside_events = 0;
  };

  Scheduler(const SystemOptions& options, const Ports& ports, Clock& clock, Population& population,
            Directory& directory, Workers& workers, Reports& reports);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() = default;

  [[nodiscard]] Transport& transport() const { return *transport_; }
  // With no slice, it runs to the end.
  Ending run(std::optional<Slice> slice);
  // Calls `save` between rounds, whenever the clock passes a multiple of `period`.
  void save_every(Time period, std::function<void()> save);
  // Whether a run to the end has begun, and has yet to get there.
  [[nodiscard]] bool is_under_way() const { return stage_ == Stage::under_way; }
  [[nodiscard]] bool has_ended() const { return stage_ == Stage::ended; }
  // Instead of run(), on a rank that follows another's scheduler.
  void catch_up(const Moment& moment);
  [[nodiscard]] Moment moment() const { return {clock_->now(), round_time_, counts_.rounds}; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] int exit_status() const { return exit_status_; }

  [[nodiscard]] Lag lag() const;

  // These are for serial actions, and for between rounds.
  void wake(Member& agent);
  // Something that actions read has changed, so agents that poll it look again.
  void note_shared_change();
  // Lets `work` query or change an agent, which then gets a turn.
  void visit(Agent& agent, absl::FunctionRef<void()> work);
  // Gives the number that EnvironmentPort::call_back() will get.
  std::uint64_t call_back_after(Time delay) { return timers_.add_callback(clock_->now() + delay); }
  // A held agent does nothing. Its mail, its events and its timers wait for it.
  void hold(Agent& agent, bool is_held);
  // With a delay, these two first raise +jag_shutting_down.
  void kill(Member& agent, Time delay);
  void stop(Time delay, int exit_status);

  // For the game clock, between steps. Counts that have been replaced tell nothing.
  [[nodiscard]] const std::shared_ptr<ChangeCounts>& change_counts();
  void forget_change_counts() { change_counts_.reset(); }
  // A turn, a visit and a removal count by themselves.
  void note_change_of(const Member& agent) {
    if (change_counts_) change_counts_->add(agent.number);
  }

  // The one that is having a serial turn. May be null.
  [[nodiscard]] const Member* serial_agent() const { return serial_agent_; }
  // What it has printed so far.
  void commit_serial_output() {
    if (serial_agent_ != nullptr) transport_->commit_output(*serial_agent_);
  }

  // These are for a transport.
  void set_transport(Transport& transport) { transport_ = &transport; }
  // The message is needed only if the options ask to report it.
  [[gnu::always_inline]] void note_delivery(Member& receiver, const Message* message) {
    ++counts_.messages;
    if (options_->reports_messages) [[unlikely]]
      ports_->observer->delivered(*message);
    ++receiver.backlog;
    note_backlog(receiver);
    schedule(receiver);
  }
  [[gnu::always_inline]] void deliver_here(std::unique_ptr<Message> message) {
    auto& receiver = static_cast<Agent&>(*message->receiver);
    note_delivery(receiver, message.get());
    receiver.mailbox().receive(std::move(message));
  }
  void commit_output(const Member& agent, const Output& output);

 private:
  template <typename>
  friend struct Layout;

  enum class Stage : std::uint8_t { between_steps, under_way, ended };

  // Calls to a final class need not be virtual, so one process pays nothing for the port.
  struct LocalTransport final : Transport {
    using Transport::Transport;

    [[gnu::always_inline]] void commit_mail(Member& agent) override {
      for (Queue<Message>& outbox = local(agent).mailbox().outbox(); !outbox.empty();)
        scheduler().deliver_here(outbox.pop());
    }
  };

  template <typename AnyTransport>
  Ending run_rounds(AnyTransport& transport);
  template <typename AnyTransport, std::size_t Count>
  void commit_round(AnyTransport& transport, std::span<Member*, Count> agents);
  template <typename AnyTransport>
  void conclude_turn(AnyTransport& transport, Member& agent);
  void start();
  std::optional<Ending> check_between_rounds();
  void start_round();
  bool give_turns_within_budget();
  void commit_outputs();
  void run_serial_actions();
  void give_serial_turn(Member& agent);
  void finish_paused_round();
  // The agent that is having its turn must not go on with it.
  void cut_turn_of(const Member* agent);
  [[gnu::always_inline]] void schedule(Member& agent) {
    if (!std::exchange(agent.is_scheduled, true)) awake_.push_back(&agent);
  }
  [[gnu::always_inline]] void note_backlog(Member& agent) {
    if (agent.is_full == (agent.backlog >= options_->limits.backlog)) [[likely]]
      return;
    agent.is_full = !agent.is_full;
    ports_->replication->filled(agent);
  }
  void note_memory();
  // Gives whether there were any.
  bool wake_watchers();
  void announce_shutdown(Member& agent, Time delay);
  void free_dead();
  void fire_timers();
  void fire(const Timer& timer);
  // With nobody awake, moves time on. Gives an ending if that is as far as this call goes.
  std::optional<Ending> pass_time();
  void pass_time_until(Time target);
  void advance_clock(Time time, bool may_be_noticed = true);
  void save_before(Time time);
  std::optional<Ending> count_idle_call();
  void check_instant();
  void fail(const syntax::Diagnostic& diagnostic);
  [[nodiscard]] bool has_pollers() const;

  // These are for the game clock.
  Ending run_frame(const Slice& slice);
  void begin_frame(Time length);
  Ending give_frame_turns(const Budget& budget);
  // Gives whether anything more is due.
  bool take_some_due();
  void give_frame_turn(const TurnQueue::Entry& entry);
  EnvironmentPort::Rest settle();

  const SystemOptions* options_;
  const Ports* ports_;
  Clock* clock_;
  Population* population_;
  Directory* directory_;
  Workers* workers_;
  Reports* reports_;
  LocalTransport local_;
  Transport* transport_ = &local_;

  std::vector<Member*> awake_;
  std::vector<Member*> running_;
  std::vector<Member*> printing_;
  std::vector<Member*> serial_;
  Member* serial_agent_ = nullptr;
  pool::Map<std::uint64_t, Member*> pollers_;  // By number. Some may have woken since.
  Timers timers_;
  Counts counts_;

  Time round_time_;
  Time until_ = never;  // Where this call of run() stops.
  Time next_save_ = never;
  Time save_period_;
  std::function<void()> save_;
  Budget budget_;                         // Of this call of run(), for Workers::work_done().
  std::optional<std::size_t> paused_at_;  // In `running_`, if a budget ran out in a round.
  std::uint64_t work_ = 0;  // Of all agents, in cycles. The next three are marks on it.
  std::uint64_t instant_began_at_ = 0;
  std::uint64_t next_check_at_ = 0;
  std::uint64_t flush_at_ = 0;
  std::uint32_t instant_ = 0;     // Its number.
  std::uint64_t idle_calls_ = 0;  // Of the environment, with no round and no time in between.
  std::uint64_t rested_after_ = UINT64_MAX;  // The round, if no timer has fired since.
  std::int64_t first_bytes_ = 0;
  int exit_status_ = 0;
  bool is_stopped_ = false;
  bool has_shared_change_ = false;  // Since all the watchers last looked, with nobody else awake.
  bool has_started_ = false;
  Stage stage_ = Stage::between_steps;
  bool has_broken_off_round_ = false;
  bool may_sleep_ = true;

  // These are for the game clock. Agents pass through `awake_` on their way to the queue.
  TurnQueue queue_;
  std::vector<Member*> next_frame_;  // Only during one: those that have had their share of it.
  std::optional<std::uint64_t> next_watcher_;  // Its number, while they are being woken.
  Time settled_at_;
  Garbage garbage_;
  std::shared_ptr<ChangeCounts> change_counts_;
};

}  // namespace conatus::engine
