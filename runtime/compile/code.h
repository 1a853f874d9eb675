// Compiled rules and plans. All of it is immutable, so agents share it.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "runtime/compile/instructions.h"
#include "runtime/native/library.h"
#include "runtime/syntax/source.h"
#include "runtime/term/key.h"
#include "runtime/term/operators.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// A formula of the source, and what its instructions know of it in advance.
struct Site : pool::Pooled {
  // The next three are set for a literal whose name is fixed, even if its namespace is not.
  Key key;
  Term literal;  // Without annotations, and without a namespace that is a variable.
  std::span<const Term> arguments;
  Term space;  // The namespace, if it is a variable.
  Term annotations = Term::nil();
  const Action* action = nullptr;
  bool is_flat = false;       // No argument has a variable inside it.
  bool calculates = false;    // Some argument holds arithmetic, which must be done just once.
  bool quotes_first = false;  // The action's first argument is a condition, to be tested later.
  syntax::Span span;
  std::vector<syntax::Span> argument_spans;
};

class Sequence;

// A set of kinds of trigger.
class TriggerKinds {
 public:
  constexpr TriggerKinds() = default;
  template <std::same_as<TriggerKind>... Kinds>
  constexpr TriggerKinds(Kinds... kinds)  // NOLINT(google-explicit-constructor)
      : bits_(static_cast<std::uint8_t>((bit(kinds) | ...))) {}
  constexpr void add(TriggerKind kind) { bits_ |= bit(kind); }
  [[nodiscard]] constexpr bool has(TriggerKind kind) const { return (bits_ & bit(kind)) != 0; }
  [[nodiscard]] constexpr bool has_any(TriggerKinds kinds) const {
    return (bits_ & kinds.bits_) != 0;
  }

 private:
  static constexpr std::uint8_t bit(TriggerKind kind) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
  }
  std::uint8_t bits_ = 0;
};

// What a plan library has for one event.
struct RelevantPlans {
  static constexpr std::int64_t no_others = std::numeric_limits<std::int64_t>::max();

  const Sequence* named = nullptr;  // The plans whose triggers name the literal. May be null.
  // The order of the first relevant plan that is filed elsewhere, as +!Goal is.
  std::int64_t others_from = no_others;
  std::uint16_t slot_count = 0;  // The most that a named plan needs.
  // The event's kind, and those of its failure and its states, if they may find a plan.
  TriggerKinds kinds;
  bool has_sub_plans = false;  // Some sub-plan has this trigger.
};

enum class StepKind : std::uint8_t {
  nothing,
  act,  // An internal action with one answer.
  unify,
  require,      // A condition, which fails the plan if it has no answer.
  test,         // The same, but it first tries +? plans.
  achieve,      // Also `!!`.
  change,       // Adds or removes beliefs, as `prefix` says.
  environment,  // An action for the environment.
  interpret,    // Whatever the variable `formula` holds.
  branch,       // `inner` if its condition holds, and `otherwise` if not.
  for_each,     // `inner`, which leads back here, for each answer.
  repeat,       // The same, while its condition holds.
  fork,
  join,
};

// A formula of a body, which is one turn of an intention. A null step is the end of the plan.
struct Step : Site {
  StepKind kind = StepKind::nothing;
  Prefix prefix = Prefix::none;
  bool has_key = false;  // `formula` is a literal whose name and namespace are fixed.
  bool recurs = false;   // It is the plan's last step, and may post the plan's own goal.
  // It has a key, and annotations that are all constants.
  bool is_plain = false;
  TriggerKind trigger_kind = TriggerKind::goal_added;  // Of the event that it posts.
  bool races = false;            // A fork that goes on with the first branch to finish.
  std::uint16_t lone_slots = 0;  // Arguments, by position, that are slots used nowhere else in it.
  std::uint32_t pc = 0;          // Of its first instruction.
  std::uint32_t next_pc = 0;
  // Its annotations with their source, if no values can change their order. Otherwise no value.
  Term sorted_annotations;
  // Looked up at load. It holds for an agent whose plan library has that stamp.
  RelevantPlans plans;
  const void* stamp = nullptr;

  Term formula;
  const Step* next = nullptr;
  const Step* inner = nullptr;
  const Step* otherwise = nullptr;
  std::vector<const Step*> branches;
  std::vector<std::uint32_t> loop_slots;  // Those that a round may change.

  [[nodiscard]] bool is_lone_slot(std::size_t argument) const {
    return argument < 16 && (lone_slots >> argument & 1U) != 0;
  }
  [[nodiscard]] bool removes() const {
    return prefix == Prefix::remove || prefix == Prefix::remove_apart;
  }
};

[[nodiscard]] inline const Step& step_of(const Instruction& instruction) {
  return static_cast<const Step&>(*instruction.site);
}

// What some code needs of its agent.
struct Features {
  bool changes_plans : 1 = false;
  // A serial action may be reached where a query cannot pause, so its agent always runs serially.
  bool always_serial : 1 = false;
  bool sleep_plans : 1 = false;
  bool message_plans : 1 = false;
  bool selects_options : 1 = false;
  std::uint8_t unused : 3 = 0;

  void add(Features other) {
    *this = std::bit_cast<Features>(static_cast<std::uint8_t>(std::bit_cast<std::uint8_t>(*this) |
                                                              std::bit_cast<std::uint8_t>(other)));
  }
};

// A test that rules a clause out from one argument, before anything is bound.
struct Guard {
  std::size_t argument = 0;
  double least = 0;  // For a number. Any other term is a NaN, and so is neither below nor above.
  double most = 0;
  Word mask = 0;  // A plain term must have these bits of `word`: its tag, or all of them.
  Word word = 0;

  [[nodiscard, gnu::always_inline]] bool rules_out(const Term& value) const {
    return ((value.word() & mask) != word && value.is_plain()) || value.number() < least ||
           value.number() > most;
  }
};

// A clause. Terms can refer to it, so that it lives for as long as it is running.
struct Code : Object {
  pool::Vector<Instruction> instructions;
  std::vector<Guard> guards;
  std::size_t slot_count = 0;
  Term source;                      // As a pattern.
  Term head;                        // Without annotations, unless it is a variable.
  std::span<const Term> arguments;  // Of `head`.
  Term annotations = Term::nil();
  std::vector<std::unique_ptr<Site>> sites;
  syntax::Span span;
  Features features;

  [[nodiscard, gnu::always_inline]] bool rules_out(const Term* values) const {
    // NOLINTNEXTLINE(readability-use-anyofallof): this one has to inline.
    for (const Guard& guard : guards) {
      if (guard.rules_out(values[guard.argument])) return true;
    }
    return false;
  }
  // A variable that is a whole argument takes it with no instruction. This is the check that it
  // needs if some argument has a namespace.
  [[nodiscard]] bool can_take(const Term* values) const;

  [[nodiscard]] std::string_view type() const override { return "code"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }
};

// Also a formula that is solved at run time, which has no head.
struct Rule final : Code {};

// Also a body met at run time, which has no trigger.
struct Plan final : Code {
  TriggerKind kind = TriggerKind::goal_added;
  bool has_key = false;  // Otherwise its trigger is a variable, or has one for a namespace.
  bool is_atomic = false;
  bool is_scope = false;            // It has sub-plans or a goal condition.
  bool is_message_handler = false;  // One of KQML's defaults, and not the program's own.
  std::uint32_t entry_pc = 0;
  std::uint32_t exit_pc = 0;
  std::uint32_t goal_condition_pc = 0;  // Zero if it has none.
  Term filed_as;  // `head`, with the constants that the context first compares it with.
  const Step* entry = nullptr;
  std::vector<std::unique_ptr<Step>> steps;

  std::vector<std::unique_ptr<Plan>> sub_plans;
  const Plan* parent = nullptr;
  // The variables of the enclosing triggers and contexts: the parent's slot, and this plan's.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> inherited_slots;

  syntax::Span trigger_span;
  std::vector<syntax::Span> conjunct_spans;

  [[nodiscard]] const Term& label() const { return source[label_part]; }
  [[nodiscard]] bool has_context() const { return !source[context_part].is("true"); }
  [[nodiscard]] bool has_goal_condition() const { return goal_condition_pc != 0; }
};

[[nodiscard]] inline const Rule& rule_of(const Term& code) {
  return static_cast<const Rule&>(code.object());
}
[[nodiscard]] inline const Plan& plan_of(const Term& code) {
  return static_cast<const Plan&>(code.object());
}

}  // namespace conatus::engine
