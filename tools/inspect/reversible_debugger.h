// A debugger that can also go back: it restores a snapshot, and replays from there.
//
// The furthest that the run has got is its present. Until it is there again it repeats itself, and
// nothing of that reaches the terminal or a file. A change by the user makes a new present.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <chrono>

#include "tools/inspect/checkpoints.h"
#include "tools/inspect/debugger.h"
#include "tools/inspect/repeat_filter.h"

namespace conatus::engine::inspect {

class ReversibleDebugger : public Debugger {
 public:
  // The session's events must go through `filter`.
  explicit ReversibleDebugger(RepeatFilter& filter) : filter_(&filter) {}

  // Why the run cannot go back. Empty if it can.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }
  [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }
  [[nodiscard]] std::size_t bytes_kept() const { return checkpoints_.bytes() + journal_.bytes(); }
  [[nodiscard]] bool is_in_past() const { return present_ && here() < present_->position; }
  [[nodiscard]] Time time_of_present() const {
    return (present_ ? present_->position : here()).time;
  }
  [[nodiscard]] bool can_step_back() const;
  // The run is being broken off or restored, so what it tells meanwhile has not happened.
  [[nodiscard]] bool is_rewinding() const { return is_rewinding_; }
  // It is on its way to where it was asked to go.
  [[nodiscard]] bool is_seeking() const { return target_.has_value(); }
  // It counts the places where a debugger can stop, and is the same again in a replay.
  [[nodiscard]] std::uint64_t point() const { return counts_.points; }
  [[nodiscard]] std::uint64_t reloads() const { return counts_.reloads; }

  // These take effect once the run is let go, and throw Error if they cannot.
  // To the end of the last instant at or before `time`, as far as the past and the present reach.
  void go_to(Time time);
  // To just before the latest formula of that agent, or of any if it is null.
  void step_back(const Agent* agent);
  // To the latest breakpoint that the run has passed, or else to its start.
  void run_back();
  // Ends that search about where it has got to.
  void cancel_run_back();

  // The user changes the run here. `redo` makes the same change in a replay, and may throw Error.
  void note_change(std::function<void()> redo);
  // Done as soon as the run is between rounds, and again if it goes on from before that.
  void request_reload(std::function<void()> reload);

  void after_selection(Agent& agent, const Plan* plan) final;
  void before_step(Agent& agent, const Intention& intention) final;
  void before_giving_up(Agent& agent, const Intention& intention) final;
  void between_rounds() final;
  void advance_to(Time time) final;

 protected:
  // Instead of System::run(). It goes back whenever it is asked to.
  Ending run();
  // Whether the run had come to its latest end before.
  [[nodiscard]] bool is_end_repeated() const { return is_end_repeated_; }
  // The user lets the run go on, so the changes that lie ahead will not be made.
  void go_on();
  // Before the run. It then takes no snapshots.
  void forbid_going_back(std::string obstacle) { obstacle_ = std::move(obstacle); }
  // From now on the observer hears everything.
  void stop_filtering();
  // Then each of the three that hold the run has to return.
  [[nodiscard]] bool is_asked_to_go_back() const { return wish_.has_value(); }
  // Then the first two have to.
  [[nodiscard]] bool is_reload_due() const {
    return counts_.reloads != reloads_requested_ && !is_looking_back_;
  }

  // These stand for between_rounds(), advance_to() and stopped(), and are not called in a seek.
  virtual void hold_between_rounds() = 0;
  virtual void wait_until(Time time) = 0;
  virtual void hold_at(const Stop& stop) = 0;
  // It is recalled just after the session is restored.
  [[nodiscard]] virtual Memento remember() = 0;

 private:
  using Wall = std::chrono::steady_clock;

  // A seek ends at the first of these two, or at the present.
  struct Target {
    // A search replays up to the point only to see which breakpoints are on the way.
    enum class Purpose : std::uint8_t { moment, search, breakpoint };

    std::uint64_t point = UINT64_MAX;
    Time time = never;
    Purpose purpose = Purpose::moment;
    std::uint64_t replayed_from = 0;
    std::uint64_t last_breakpoint = 0;  // Its point, in a search.
  };

  struct Counts {
    std::uint64_t points = 0;
    std::uint64_t work = 0;
    std::uint64_t reloads = 0;
    // The points before the latest formula of all, and of each agent by its number.
    std::uint64_t last_formula = 0;
    absl::flat_hash_map<std::uint64_t, std::uint64_t> last_formulas;
  };

  // No snapshot can be taken in the middle of a round, so a change there is made again instead.
  struct Change {
    Bookmark at;
    std::function<void()> redo;
  };

  void stopped(const Stop& stop) final;
  [[nodiscard]] System& system() const { return session().system(); }
  [[nodiscard]] Position here() const;
  [[nodiscard]] bool is_journaled() const {
    return obstacle_.empty() && !system().clock().is_simulated();
  }
  void check_can_go_back() const;

  void enter_point();
  // Gives whether a seek ends here.
  [[nodiscard]] bool seek_through_point();
  void search_further(const Target& searched);
  void seek_through_sleep(Time time, Time limit);
  void check_replay();
  void catch_up();
  void abandon_future(const Bookmark& from);
  void report_divergence();

  void take_checkpoint_if_due();
  void take_checkpoint();
  [[nodiscard]] Memento remember_all();
  void keep_within_budget();
  void give_up(std::string obstacle);

  void leave_if_asked();
  void begin_rewinding();
  void rewind(Target target);

  RepeatFilter* filter_;
  Checkpoints checkpoints_;
  ClockJournal journal_;
  std::vector<Change> changes_;
  std::optional<Bookmark> unsaved_change_;  // Between rounds.
  std::optional<Bookmark> present_;         // While the run is in the past.
  std::optional<Target> wish_;
  std::optional<Target> target_;
  Counts counts_;
  std::function<void()> reload_;
  std::uint64_t reloads_requested_ = 0;
  std::string obstacle_;
  Wall::time_point next_checkpoint_at_;
  bool may_obstacle_pass_ = false;  // As when an action on another thread is under way.
  bool is_in_round_ = false;
  bool has_ended_ = false;
  bool is_end_repeated_ = false;
  bool is_rewinding_ = false;
  bool is_looking_back_ = false;  // It has gone back, and not yet on.
  bool has_branched_ = false;     // The observer has heard a future that will not be.
};

}  // namespace conatus::engine::inspect
