// Compiled queries, rules and plans. All of it is immutable, so agents share it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/native/library.h"
#include "runtime/syntax/source.h"
#include "runtime/term/key.h"
#include "runtime/term/operators.h"
#include "runtime/term/term.h"

namespace conatus::engine {

enum class Opcode : std::uint8_t {
  consult,    // Finds beliefs that match `left`; their annotations go to the slot `right`, if any.
  interpret,  // Solves whatever formula `left` turns out to be.
  act,        // Calls `action` with the arguments of `left`.
  reject,     // Raises the error whose message is `right`.
  compare,    // `left`, `connective`, `right`.
  unify,
  univ,
  choose,       // Matches `left` with each of the annotations or items in `right`.
  suffix,       // Matches `left` with each rest of the annotations in `right`, from all of them on.
  annotations,  // Matches the list `left` with the annotations in `right`.
  fork,         // Goes on, and on failure comes back to try `offset`.
  jump,
  negate,  // As `fork`; the matching `refute` is reached if the formula holds.
  refute,
  gather,  // As `fork`; each `collect` keeps `left` and fails, and `deliver` gives the result.
           // Both have the whole call in `right`.
  collect,
  deliver,
  fail,
  succeed,
};

struct Instruction {
  Opcode opcode = Opcode::fail;
  Connective connective = Connective::equal;
  Gathering gathering = Gathering::none;
  bool calculates = false;  // `left` holds arithmetic, which must be done once and not per belief.
  bool quotes_first = false;  // The action's first argument is a condition, to be tested later.
  std::int32_t offset = 0;
  Term left;
  Term right;
  Term annotations;                 // Those that `consult` asks for.
  std::span<const Term> arguments;  // Of `left`, for `consult` and `act`.
  Key key;
  const Action* action = nullptr;
  syntax::Span span;
  std::vector<syntax::Span> argument_spans;
};

using QueryCode = pool::Vector<Instruction>;

// Which parts of the runtime some code needs, so that agents pay for no others.
struct Features {
  bool changes_plans : 1 = false;
  // A serial action may be reached where a query cannot pause, so its agent always runs serially.
  bool always_serial : 1 = false;
  bool sub_plans : 1 = false;
  bool meta_events : 1 = false;
  bool failure_plans : 1 = false;
  bool sleep_plans : 1 = false;
  bool message_plans : 1 = false;
  bool selects_options : 1 = false;

  void add(Features other) {
    *this = std::bit_cast<Features>(static_cast<std::uint8_t>(std::bit_cast<std::uint8_t>(*this) |
                                                              std::bit_cast<std::uint8_t>(other)));
  }
};

// Code that terms can refer to, so that it lives for as long as it is running.
struct Code : Object {
  Term source;  // As a pattern.
  std::size_t slot_count = 0;
  syntax::Span span;
  Features features;

  [[nodiscard]] std::string_view type() const override { return "code"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }
};

// Also a formula met at run time, which has no head.
struct Rule final : Code {
  Term head;  // Without annotations.
  std::span<const Term> arguments;
  Term annotations;
  QueryCode body;
};

enum class StepKind : std::uint8_t {
  nothing,
  act,          // An internal action with one answer: `query[0]`.
  unify,        // `query[0]`.
  require,      // `query`, which fails the plan if it has no answer.
  test,         // The same, but first tries +? plans.
  achieve,      // Also `!!`.
  change,       // Adds or removes beliefs, as `prefix` says.
  environment,  // An action for the environment.
  interpret,    // Whatever the variable `formula` holds.
  branch,       // `inner` if `query` holds, and `otherwise` if not.
  for_each,     // `inner`, which leads back here, for each answer of `query`.
  repeat,       // The same, while `query` holds.
  fork,
  join,
};

class PlanLibrary;
class Sequence;

// The plans for a step's events, looked up at load. They hold while an agent's plans are `library`.
struct Shortcut {
  const PlanLibrary* library = nullptr;
  const Sequence* plans = nullptr;  // For its goal.
  bool is_noticed = true;           // Some plan may want to hear that its belief came or went.
  bool is_direct = false;           // Its goal may start without an event.
};

// One turn of an intention. A null step is the end of the plan.
struct Step : pool::Pooled {
  StepKind kind = StepKind::nothing;
  Prefix prefix = Prefix::none;
  bool has_key = false;  // `formula` is a literal whose name is fixed, and these next four are set.
  bool recurs = false;   // It is the plan's last step, and posts the plan's own goal.
  bool races = false;    // A fork that goes on with the first branch to finish.
  std::uint64_t lone_slots = 0;  // Arguments, by position, that are slots used nowhere else in it.
  Key key;
  Shortcut shortcut;
  Term literal;  // `formula` without its annotations.
  Term annotations;
  // The same with their source, if no values can change their order. Otherwise no value.
  Term sorted_annotations;
  Term formula;
  const Step* next = nullptr;
  const Step* inner = nullptr;
  const Step* otherwise = nullptr;
  QueryCode query;
  std::vector<const Step*> branches;
  std::vector<std::uint32_t> loop_slots;  // Those that a round may change.
  syntax::Span span;

  [[nodiscard]] bool removes() const {
    return prefix == Prefix::remove || prefix == Prefix::remove_apart;
  }
};

// A test that rules a plan out from one argument of an event, before anything is bound.
struct Guard {
  std::size_t argument = 0;
  double least = 0;  // For a number. Any other term is a NaN, and so is neither below nor above.
  double most = 0;
  Term atom;  // For an atom, if the plan asks for one.

  [[nodiscard]] bool rules_out(const Term& value) const {
    return value.number() < least || value.number() > most ||
           (value.is_atom() && atom.is_atom() && !atom.is(value));
  }
};

// Also a body met at run time, which has no trigger.
struct Plan final : Code {
  TriggerKind kind = TriggerKind::goal_added;
  bool has_key = false;  // Otherwise its trigger is a variable, or has one for a namespace.
  bool is_atomic = false;
  bool is_message_handler = false;  // One of KQML's defaults, and not the program's own.
  Term head;                        // The trigger's literal; without its annotations if `has_key`.
  Term annotations;                 // The empty list if there are none.
  Term filed_as;  // `head`, with the constants that the context first compares it with.
  std::span<const Term> arguments;  // Of `head`.
  std::vector<Guard> guards;
  // Its trigger and context only match, compare and look up, and these next three are set.
  bool is_simple = false;
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      parameters;  // An argument, and its new slot.
  std::vector<std::uint32_t> other_arguments;
  Term source_pattern;  // The S of a trigger's [source(S)].
  QueryCode context;
  QueryCode goal_condition;
  const Step* entry = nullptr;
  std::vector<std::unique_ptr<Step>> steps;

  std::vector<std::unique_ptr<Plan>> sub_plans;
  const Plan* parent = nullptr;
  std::vector<std::uint32_t> inherited_slots;  // Those of the enclosing triggers and contexts.

  syntax::Span trigger_span;
  std::vector<syntax::Span> conjunct_spans;

  [[nodiscard]] const Term& label() const { return source[label_part]; }
  [[nodiscard, gnu::always_inline]] bool rules_out(const Term* values) const {
    auto guard = guards.begin();
    while (guard != guards.end() && !guard->rules_out(values[guard->argument])) ++guard;
    return guard != guards.end();
  }
};

[[nodiscard]] inline const Rule& rule_of(const Term& code) {
  return static_cast<const Rule&>(code.object());
}
[[nodiscard]] inline const Plan& plan_of(const Term& code) {
  return static_cast<const Plan&>(code.object());
}

}  // namespace conatus::engine
