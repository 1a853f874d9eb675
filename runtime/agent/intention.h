// A stack of plans, and what it may be waiting for or failing with.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/agent/frame.h"

namespace conatus::engine {

struct Event;

// Why a goal failed. Failure plans and the terminal are told the same facts.
struct Failure : pool::Pooled {
  explicit Failure(KnownName kind, std::string text = "") : error(kind), message(std::move(text)) {}

  KnownName error;
  std::string message;                  // Empty for the usual one.
  std::optional<std::size_t> argument;  // Of an action, the one at fault.
  Term annotations = Term::nil();       // Those given to .fail.
  Term goal;                            // The trigger that found no plan, if that is the cause.
  const syntax::Span* origin = nullptr;
  FrameReference frame;  // Where it happened.
  Frame* resumes = nullptr;
};

[[nodiscard]] inline std::unique_ptr<Failure> make_failure(KnownName error,
                                                           std::string message = "") {
  return std::make_unique<Failure>(error, std::move(message));
}

// Work done outside for a waiting intention. Destroying it unfinished cancels it.
struct PendingAction {
  PendingAction() = default;
  PendingAction(const PendingAction&) = delete;
  PendingAction& operator=(const PendingAction&) = delete;
  virtual ~PendingAction() = default;

  // Once it is finished, at most one of these is set.
  Term result;
  std::unique_ptr<Failure> failure;
};

struct Wait : pool::Pooled {
  enum class Kind : std::uint8_t { time, event, condition, answer, goal_condition, action };

  Kind kind = Kind::time;
  bool is_over = false;
  bool timed_out = false;
  bool is_yield = false;  // Its time is 0, so it only lets others go first.
  Term awaited;           // A trigger, a formula, or what an answer or a result must unify with.
  Term elapsed;           // Where the time spent goes; with one, a timeout is no failure.
  Time since;
  std::optional<TimerKey> timer;
  std::uint64_t number = 0;  // Orders waits. For an answer, the question's id.
  std::vector<std::uint64_t> topics;

  std::size_t answers_missing = 0;
  std::optional<std::vector<Term>> answers;  // If several agents were asked.
  std::unique_ptr<PendingAction> action;
  std::unique_ptr<Failure> failure;  // If its condition could not be tested.

  [[nodiscard]] Term answer_at_timeout() const {
    return answers ? make_list(*answers) : known("timeout");
  }
};

struct Intention : pool::Pooled {
  enum class State : std::uint8_t {
    runnable,  // In the run queue.
    running,
    posted,  // Its event is in the event queue, or held while it is suspended.
    waiting,
    parked,  // It would be runnable, were it not suspended.
    ended,
  };

  Intention* next = nullptr;
  Intention* previous = nullptr;
  Intention* older = nullptr;
  Intention* newer = nullptr;
  FrameReference top;      // Null only while the failure of a first goal awaits its plan.
  Event* event = nullptr;  // While it is posted.
  std::unique_ptr<Wait> wait;
  std::unique_ptr<Failure> failure;  // While its failure event is pending.
  std::uint64_t id = 0;
  std::uint64_t family =
      0;  // Once it shares frames, the id of the one that all their holders come from.
  State state = State::running;
  bool is_suspended = false;
  bool is_sole_owner = false;     // Some frame may say so.
  bool suspended_itself = false;  // By .suspend with no goal.
  bool is_indexed = false;        // The index of goals has it as it is.

  void own(Frame& frame) {
    frame.more().sole_owner = this;
    is_sole_owner = true;
  }
  [[nodiscard]] bool holds(const Frame& wanted) const {
    const Frame* frame = top.get();
    while (frame != nullptr && frame->depth > wanted.depth) frame = frame->caller;
    return frame == &wanted;
  }
};

}  // namespace conatus::engine
