// Paces a live run, and pauses it when the viewer or an editor says so.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "tools/inspect/reversible_debugger.h"
#include "tools/inspect/task_queue.h"

namespace conatus::engine::inspect {

// It only ever makes the run wait or repeat itself, so the result is that of a run without it.
class RunController final : public ReversibleDebugger {
 public:
  enum class State : std::uint8_t { running, paused, ended };

  // `report` is called often, and after each command.
  RunController(TaskQueue& queue, RepeatFilter& filter, double speed, bool is_paused,
                std::function<void()> report, std::function<Memento()> remember)
      : ReversibleDebugger(filter),
        queue_(&queue),
        report_(std::move(report)),
        remember_(std::move(remember)),
        speed_(speed),
        state_(is_paused ? State::paused : State::running),
        is_playing_(!is_paused) {}

  // Runs the system, and goes on serving the task queue until the system is interrupted.
  void run_and_serve(absl::FunctionRef<void()> at_each_end);

  // Instead of that, for a host that steps the system at its own pace, and may restore it.
  void follow_host() {
    speed_ = 0;
    forbid_going_back("only the host can take its run back");
  }
  using Debugger::resume_from;
  using Debugger::suspend;

  void play();
  void pause();
  void step_instant();
  void step_formula(std::string agent, std::uint64_t intention);
  // Pauses, if a step is under way.
  void end_step();
  void set_speed(double speed);
  // Throws Error if the program or its time limit has stopped the run.
  void check_can_go_on() const;
  // An agent has been given work. A run that had ended goes on only if it was playing then.
  void wake();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] Time now() const { return held_at_.value_or(clock().now()); }
  [[nodiscard]] const std::optional<Stop>& current_stop() const { return stop_; }

  // Tells one stop from the next in the same place.
  [[nodiscard]] std::uint64_t stop_count() const { return stop_count_; }

 private:
  using Wall = std::chrono::steady_clock;

  void hold_between_rounds() override;
  void wait_until(Time time) override;
  void hold_at(const Stop& stop) override;
  [[nodiscard]] Memento remember() override;
  [[nodiscard]] Clock& clock() const { return session().system().clock(); }
  [[nodiscard]] std::uint64_t round() const { return session().system().statistics().rounds; }
  void serve(Time patience);
  // Until it is told to run or to go back, or `can_go` holds.
  void hold(absl::FunctionRef<bool()> can_go);
  void restart_pace();
  void move_toward(Time time);

  TaskQueue* queue_;
  std::function<void()> report_;
  std::function<Memento()> remember_;
  double speed_;
  State state_;
  bool is_playing_;  // It is not paused or in a step. The end of the run leaves this as it is.
  std::optional<Stop> stop_;
  std::uint64_t stop_count_ = 0;
  std::optional<Time> held_at_;
  std::optional<std::uint64_t> step_began_in_;  // The latest round when Step was pressed.
  Wall::time_point reported_at_;
  Wall::time_point paced_at_;  // When the virtual clock was last due to show what it does.
  bool may_skip_wait_ = false;
  bool is_woken_ = false;
  bool is_over_ = false;
};

}  // namespace conatus::engine::inspect
