// The operators that a compound's `detail` can name, and how each is written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/term/term.h"

namespace conatus::engine {

enum class Arithmetic : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  quotient,
  remainder,
  power
};

enum class Connective : std::uint8_t {
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  different,
  unify,
  univ,
  conjunction,
  disjunction,
  negation,
};

enum class Prefix : std::uint8_t {
  none,
  achieve,
  spawn,
  test,
  add,
  add_apart,
  add_first,
  add_last,
  remove,
  remove_apart,
  replace,
};

enum class TriggerKind : std::uint8_t {
  belief_added,
  belief_removed,
  goal_added,
  goal_failed,
  test_added,
  test_failed,
  goal_state,
  test_state,
};

// Of a goal or a test that was added.
[[nodiscard]] inline TriggerKind failure_of(TriggerKind kind) {
  return kind == TriggerKind::test_added ? TriggerKind::test_failed : TriggerKind::goal_failed;
}

template <typename Operator>
inline constexpr std::array<std::string_view, 0> spellings = {};
template <>
inline constexpr auto spellings<Arithmetic> =
    std::to_array<std::string_view>({"+", "-", "*", "/", "div", "mod", "**"});
template <>
inline constexpr auto spellings<Connective> = std::to_array<std::string_view>(
    {"<", "<=", ">", ">=", "==", "\\==", "=", "=..", "&", "|", "not"});
template <>
inline constexpr auto spellings<Prefix> =
    std::to_array<std::string_view>({"", "!", "!!", "?", "+", "++", "+<", "+>", "-", "--", "-+"});
template <>
inline constexpr auto spellings<TriggerKind> =
    std::to_array<std::string_view>({"+", "-", "+!", "-!", "+?", "-?", "^!", "^?"});

template <typename Operator>
[[nodiscard]] std::string_view spelling(Operator name) {
  return spellings<Operator>[static_cast<std::size_t>(name)];
}

template <typename Operator>
[[nodiscard]] std::optional<Operator> operator_spelled(std::string_view text) {
  const auto* const found = std::ranges::find(spellings<Operator>, text);
  if (found == spellings<Operator>.end()) return std::nullopt;
  return static_cast<Operator>(found - spellings<Operator>.begin());
}

template <typename Operator>
[[nodiscard]] Operator operator_of(const Term& compound) {
  return static_cast<Operator>(compound.compound().detail);
}

[[nodiscard]] inline bool is_connective(const Term& term, Connective connective) {
  return term.has_form(Form::formula) && operator_of<Connective>(term) == connective;
}

// The parts of a plan. A missing label is `nolabel`, a context `true`, and a goal condition [].
enum PlanTermPart : std::uint8_t {
  label_part,
  trigger_part,
  context_part,
  goal_condition_part,
  body_part,
  first_sub_plan,
};

[[nodiscard]] inline Term make_trigger(TriggerKind kind, Term literal) {
  return make_compound(Form::trigger, static_cast<unsigned>(kind), std::move(literal));
}
[[nodiscard]] inline Term empty_body() { return make_compound(Form::body, 0); }
[[nodiscard]] inline Term make_step(Prefix prefix, Term formula, Term rest = empty_body()) {
  return make_compound(Form::body, static_cast<unsigned>(prefix), std::move(formula),
                       std::move(rest));
}
[[nodiscard]] inline bool has_steps(const Term& body) { return body.compound().size > 0; }

}  // namespace conatus::engine
