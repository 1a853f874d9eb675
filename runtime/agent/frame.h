// A goal or an event on its way to a plan, and then that plan in progress. All of it is plain data.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/agent/host.h"
#include "runtime/compile/code.h"
#include "runtime/logic/query.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"

namespace conatus::engine {

struct Frame;
struct Intention;

// When a timer is due, and its place among those due together.
using TimerKey = std::pair<Time, std::uint64_t>;

// A `for` or `while` in progress. Its query's trail has all that a round may bind.
struct Loop : pool::Pooled {
  std::uint32_t pc = 0;  // Of its step.
  std::unique_ptr<Query> query;
  std::unique_ptr<Loop> outer;
  std::uint32_t epoch = 0;   // The poll search's, when it began.
  std::uint64_t rounds = 0;  // Only a `for` counts them.
};

// Who can hold a fork or a scope: one intention, and those of its family that come later.
struct Sharing {
  std::uint64_t family = 0;
  std::uint64_t first = 0;
  std::uint64_t last_before = 0;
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
  bool has_had_reaction = false;    // Of a sub-plan, in an intention of its own.
  std::uint64_t scope = 0;          // Its number among the agent's scopes, if it is one.
  Sharing sharing;
  std::optional<TimerKey> deadline;
  Intention* sole_owner = nullptr;    // Of a deadline or a scope, until it forks.
  std::unique_ptr<Message> question;  // The askOne that this frame answers.
};

// Its slots follow it in memory, with the goal's arguments first. Frames are counted, because the
// branches of a fork are intentions that share the frames below.
struct Frame {
  enum class Role : std::uint8_t {
    plan,
    handler,   // A failure plan. The frames that failed stay below it.
    body,      // A body that was in a variable; part of the frame below.
    branch,    // One branch of a fork, with its own copy of the slots below.
    reaction,  // A sub-plan's reaction to a belief. The frames below are another intention's.
  };
  // In `outputs`, it says that the subgoal is in FrameExtras::posted.
  static constexpr std::uint16_t whole_goal = 1U << 15U;

  std::uint32_t references = 1;
  std::uint32_t depth = 1;
  std::uint32_t pc = 0;  // Of its step, which stays on a subgoal until that returns; or of `leave`.
  std::uint16_t capacity = 0;
  std::uint16_t slot_count = 0;
  std::uint16_t arity = 0;
  std::uint16_t outputs = 0;  // The arguments of its subgoal, by position, that come back to slots.
  std::uint16_t fresh = 0;  // Its own arguments that were new variables, and free after selection.
  Role role : 3 = Role::plan;
  bool is_indexed : 1 = false;          // The index of goals has seen it.
  bool is_atomic : 1 = false;           // It is, or a frame below is.
  bool is_open : 1 = false;             // Some argument is not ground.
  bool has_rare_arguments : 1 = false;  // Code::can_take() has to look at them.
  bool is_watched : 1 = false;          // By ^! plans, or by a subscriber.
  bool has_failed : 1 = false;
  bool has_ended : 1 = false;
  // It stays for its failure plan's sake, and programs do not see it.
  bool is_abandoned : 1 = false;
  bool is_unannounced : 1 = false;  // ^! plans hear only that it has finished.
  Frame* caller = nullptr;
  Term code;  // Its plan. A sub-plan is not counted, since a frame below holds the plan around it.
  // Has the goal's key. Its arguments may still be the caller's patterns; see literal().
  Term goal;
  Annotations annotations;
  Term
      answer;  // What goes back to the caller, once the plan has bound it. No value means the goal.
  std::unique_ptr<FrameExtras> extras;

  [[nodiscard]] const Plan& plan() const { return plan_of(code); }
  [[nodiscard]] Term* slots() { return reinterpret_cast<Term*>(this + 1); }
  [[nodiscard]] std::span<const Term> values() const {
    return {reinterpret_cast<const Term*>(this + 1), slot_count};
  }
  [[nodiscard]] const Instruction* instruction() const { return plan().instructions.data() + pc; }
  // Null once the body is done.
  [[nodiscard]] const Step* step() const {
    return pc != plan().exit_pc ? &step_of(*instruction()) : nullptr;
  }
  void go_to_next_step() { pc = step_of(*instruction()).next_pc; }
  // No results will come back from it.
  void forget_subgoal() {
    outputs = 0;
    if (extras) extras->posted.clear();
  }
  [[nodiscard]] FrameExtras& more() {
    if (!extras) extras = std::make_unique<FrameExtras>();
    return *extras;
  }
  [[nodiscard]] bool is_scope() const { return extras && extras->scope != 0; }
  [[nodiscard]] bool has_trigger() const { return role != Role::body && role != Role::branch; }
  [[nodiscard]] bool is(TriggerKind kind) const { return has_trigger() && plan().kind == kind; }
  [[nodiscard]] bool is_intended_goal() const {
    return is(TriggerKind::goal_added) && !is_abandoned;
  }
  // The frame that goes on when this one succeeds.
  [[nodiscard]] Frame* continuation() const {
    return role == Role::handler ? extras->resumes : caller;
  }

  // The goal as a term, without annotations. The arguments in `renewed` are new variables.
  [[nodiscard]] Term literal(unsigned renewed = 0) const;
  [[nodiscard]] Term whole() const { return annotations.on(literal()); }
  // Whether the literal holds all of the goal's variables, and is its answer too.
  [[nodiscard]] bool has_plain_goal() const {
    return answer.is_empty() && annotations.packed().is_ground();
  }
  // For a failure plan. As in Jason, only what that plan binds goes back to the caller.
  [[nodiscard]] Term goal_and_answer() const;
  // A last call reaches the first caller's answer through the variables that the goals share.
  [[nodiscard, gnu::always_inline]] Term answer_to_pass_on() const {
    if (!answer.is_empty()) return answer;
    return is_open ? literal() : Term::nil();
  }

  // For those that have been put in its first slots.
  void count_arguments(std::size_t count) {
    arity = slot_count = static_cast<std::uint16_t>(count);
  }
  [[gnu::always_inline]] void add_argument(Term value) {
    if (value.tag() == Tag::other) has_rare_arguments = true;
    new (slots() + slot_count) Term(std::move(value));
    arity = ++slot_count;
  }
  // For an argument that is a new variable, whose value the caller wants back.
  [[gnu::always_inline]] void place_output(std::size_t index, VariableName name) {
    new (slots() + index) Term(Term::variable(name));
    fresh |= static_cast<std::uint16_t>(1U << index);
    is_open = true;
  }
  // Empties all slots but the arguments. The frame has the capacity for the plan.
  [[gnu::always_inline]] void assign(const Term& chosen) {
    const std::size_t count = plan_of(chosen).slot_count;
    if (!code.is_empty()) std::destroy(slots() + arity, slots() + slot_count);
    slot_count = static_cast<std::uint16_t>(count);
    std::uninitialized_default_construct(slots() + arity, slots() + count);
    code = chosen;
  }
  // Takes over a reference to `below`, which may be null.
  [[gnu::always_inline]] void stand_on(Frame* below) {
    caller = below;
    pc = plan().entry_pc;
    if (plan().is_atomic || (below != nullptr && below->is_atomic)) is_atomic = true;
    if (below != nullptr) depth = below->depth + 1;
  }

  // Gives up a reference, and with the last one that to its caller.
  [[gnu::always_inline]] static void release(Frame* frame) noexcept {
    if (frame != nullptr && --frame->references == 0) destroy(frame);
  }
  static void destroy(Frame* frame) noexcept;
  // Leaves its caller alone.
  [[gnu::always_inline]] static void free(Frame* frame) noexcept {
    const std::size_t capacity = frame->capacity;
    std::destroy_n(frame->slots(), frame->slot_count);
    std::destroy_at(frame);
    pool::release(frame, sizeof(Frame) + (capacity * sizeof(Term)));
  }
};

struct ReleaseFrame {
  [[gnu::always_inline]] void operator()(Frame* frame) const noexcept { Frame::release(frame); }
};
using FrameReference = std::unique_ptr<Frame, ReleaseFrame>;

[[nodiscard]] inline FrameReference share(Frame* frame) {
  if (frame != nullptr) ++frame->references;
  return FrameReference(frame);
}

// It has no arguments and no plan yet.
[[nodiscard, gnu::always_inline]] inline FrameReference make_frame(std::size_t capacity, Term goal,
                                                                   Annotations annotations) {
  return FrameReference(new (pool::allocate(sizeof(Frame) + (capacity * sizeof(Term))))
                            Frame{.capacity = static_cast<std::uint16_t>(capacity),
                                  .goal = std::move(goal),
                                  .annotations = std::move(annotations)});
}

// With the literal's arguments in its slots, and room for `slot_count` in all.
[[nodiscard, gnu::always_inline]] inline FrameReference frame_for(Term literal,
                                                                  Annotations annotations,
                                                                  std::size_t slot_count) {
  const std::span<const Term> arguments = arguments_of(literal);
  const bool is_open = !literal.is_ground();
  FrameReference frame = make_frame(std::max(slot_count, arguments.size()), std::move(literal),
                                    std::move(annotations));
  frame->is_open = is_open;
  Term* slot = frame->slots();
  for (const Term& argument : arguments) {
    const Term& value = argument.is_plain() ? argument : argument.value();
    if (value.tag() == Tag::other) [[unlikely]]
      frame->has_rare_arguments = true;
    new (slot++) Term(value);
  }
  frame->count_arguments(arguments.size());
  return frame;
}

// A body or a branch, which has no goal, on top of `below`.
[[nodiscard]] FrameReference inner_frame(Frame::Role role, const Term& code, Frame& below);

}  // namespace conatus::engine
