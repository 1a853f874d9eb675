// Events, and the stacks of plans that they lead to. All of it is plain data.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/agent/host.h"
#include "runtime/compile/code.h"
#include "runtime/logic/query.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"

namespace conatus::engine {

struct Frame;
struct Intention;

struct Event : pool::Pooled {
  Event* next = nullptr;
  Event* previous = nullptr;
  Intention* intention = nullptr;  // The one that waits for it, if any.
  Term literal;                    // Without annotations.
  Annotations annotations;
  // What goes back to the caller, once the plan has bound it. No value means `literal`.
  Term answer;
  const syntax::Span* origin = nullptr;
  const Shortcut* shortcut = nullptr;  // Only ever to code that lasts as long as the system.
  std::unique_ptr<Message> message;    // Only for a message that is still to be handled.
  TriggerKind kind = TriggerKind::goal_added;
  bool replaces_caller = false;  // A last call.
  bool is_held = false;          // By .suspend.
  bool is_signal = false;        // Dropped quietly if no plan wants it.

  [[nodiscard]] Term whole() const { return annotations.on(literal); }
};

// When a timer is due, and its place among those due together.
using TimerKey = std::pair<Time, std::uint64_t>;

// A `for` or `while` in progress. Undoing its query's trail also undoes the round's bindings.
struct Loop : pool::Pooled {
  const Step* step = nullptr;
  std::unique_ptr<Query> query;
  std::unique_ptr<Loop> outer;
  std::uint32_t epoch = 0;  // The poll search's, when it began.
  std::uint64_t rounds = 0;
};

// What few frames need.
struct FrameExtras : pool::Pooled {
  [[gnu::noinline]] ~FrameExtras() = default;  // Inlined, it would slow the freeing of every frame.

  std::unique_ptr<Loop> loop;
  Term posted;    // The subgoal in progress, if its answer has to be unified with all of it.
  Term original;  // The goal as it was at selection, for a failure plan; or goal_and_answer().
  Frame* resumes = nullptr;         // For a failure plan, the caller of the goal that failed.
  std::uint32_t open_branches = 0;  // Of a fork in progress.
  bool has_lost_branch = false;     // So a fork that needs them all cannot go on.
  bool is_scope = false;            // Its plan has sub-plans or a goal condition.
  // For a fork or a scope. Only that intention, and those newer than `last_before`, can hold it.
  struct {
    std::uint64_t first = 0;
    std::uint64_t last_before = 0;
  } sharing;
  std::optional<TimerKey> deadline;
  Intention* sole_owner = nullptr;    // With a deadline, until that intention forks.
  std::unique_ptr<Message> question;  // The askOne that this frame answers.
};

// A plan in progress. Its slots follow it in memory. Frames are counted, because the branches of a
// fork are intentions that share the frames below.
struct Frame {
  enum class Role : std::uint8_t {
    plan,
    handler,   // A failure plan. The frames that failed stay below it.
    body,      // A body that was in a variable; part of the frame below.
    branch,    // One branch of a fork, with its own copy of the slots below.
    reaction,  // A sub-plan's reaction to a belief. The frames below are another intention's.
  };

  Frame(const Plan& run, Term owner) : plan(&run), step(run.entry), code(std::move(owner)) {}

  std::uint32_t references = 1;
  Role role = Role::plan;
  bool is_atomic = false;  // It is, or a frame below is.
  bool has_failed = false;
  bool has_ended = false;
  std::uint32_t depth = 1;
  bool is_abandoned = false;    // It stays for its failure plan's sake, and programs do not see it.
  bool is_unannounced = false;  // ^! plans hear only that it has finished.
  Frame* caller = nullptr;
  const Plan* plan = nullptr;
  const Step* step = nullptr;  // Stays on a subgoal until it returns. Null once the body is done.
  Term code;                   // Keeps `plan` alive.
  Term literal;
  Annotations annotations;
  Term answer;
  std::unique_ptr<FrameExtras> extras;

  [[nodiscard]] Term* slots() { return reinterpret_cast<Term*>(this + 1); }
  [[nodiscard]] std::span<const Term> values() const {
    return {reinterpret_cast<const Term*>(this + 1), plan->slot_count};
  }
  [[nodiscard]] FrameExtras& more() {
    if (!extras) extras = std::make_unique<FrameExtras>();
    return *extras;
  }
  // Takes over a reference to `below`, which may be null.
  [[gnu::always_inline]] void stand_on(Frame* below) {
    caller = below;
    is_atomic = plan->is_atomic || (below != nullptr && below->is_atomic);
    depth = below != nullptr ? below->depth + 1 : 1;
  }
  [[nodiscard]] bool has_trigger() const { return role != Role::body && role != Role::branch; }
  [[nodiscard]] bool is(TriggerKind kind) const { return has_trigger() && plan->kind == kind; }
  [[nodiscard]] bool is_intended_goal() const {
    return is(TriggerKind::goal_added) && !is_abandoned;
  }
  [[nodiscard]] Term whole() const { return annotations.on(literal); }
  // Whether `literal` holds all of the goal's variables, and is its answer too.
  [[nodiscard]] bool has_plain_goal() const {
    return answer.is_empty() && annotations.packed().is_ground();
  }
  [[nodiscard]] Term goal_and_answer() const {
    return make_pair(literal,
                     make_pair(annotations.packed(), answer.is_empty() ? literal : answer));
  }
  // A last call reaches the first caller's answer through the variables that the goals share.
  [[nodiscard, gnu::always_inline]] Term answer_to_pass_on() const {
    const Term& own = answer.is_empty() ? literal : answer;
    return own.is_ground() ? Term::nil() : own;
  }

  [[nodiscard, gnu::always_inline]] static Frame* make(const Plan& plan, const Term& code) {
    auto* frame =
        new (pool::allocate(sizeof(Frame) + (plan.slot_count * sizeof(Term)))) Frame(plan, code);
    std::uninitialized_default_construct_n(frame->slots(), plan.slot_count);
    return frame;
  }
  // Gives up a reference, and with the last one that to its caller.
  [[gnu::always_inline]] static void release(Frame* frame) noexcept {
    if (frame != nullptr && --frame->references == 0) destroy(frame);
  }
  [[gnu::noinline]] static void destroy(Frame* frame) noexcept {
    do {
      Frame* caller = frame->caller;
      const std::size_t count = frame->plan->slot_count;
      std::destroy_n(frame->slots(), count);
      std::destroy_at(frame);
      pool::release(frame, sizeof(Frame) + (count * sizeof(Term)));
      frame = caller;
    } while (frame != nullptr && --frame->references == 0);
  }
};

struct ReleaseFrame {
  void operator()(Frame* frame) const noexcept { Frame::release(frame); }
};
using FrameReference = std::unique_ptr<Frame, ReleaseFrame>;

[[nodiscard]] inline FrameReference share(Frame* frame) {
  if (frame != nullptr) ++frame->references;
  return FrameReference(frame);
}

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
struct Errand {
  Errand() = default;
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;
  virtual ~Errand() = default;

  // Once it is finished, at most one of these is set.
  Term result;
  std::unique_ptr<Failure> failure;
};

struct Wait : pool::Pooled {
  enum class Kind : std::uint8_t { time, event, condition, answer, goal_condition, errand };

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
  std::unique_ptr<Errand> errand;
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
  State state = State::running;
  bool is_suspended = false;
  bool is_sole_owner = false;     // Some frame may say so.
  bool suspended_itself = false;  // By .suspend with no goal.

  [[nodiscard]] bool holds(const Frame& wanted) const {
    const Frame* frame = top.get();
    while (frame != nullptr && frame->depth > wanted.depth) frame = frame->caller;
    return frame == &wanted;
  }
};

}  // namespace conatus::engine
