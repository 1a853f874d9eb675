// The table of names, which every system in the process shares.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

namespace conatus::engine {

struct Symbol {
  mutable std::atomic<std::uint32_t> references = 0;
  bool counted = false;                 // Made at run time, and freed with its last reference.
  mutable bool names_variable = false;  // Under the table's lock.
  std::string_view text;
};

// The names that the runtime itself uses.
inline constexpr auto known_names = std::to_array<std::string_view>({
    "achieve",
    "achieved",
    "action_failed",
    "and",
    "ask_failed",
    "askAll",
    "askHow",
    "askOne",
    "atomic",
    "begin",
    "body_var_not_literal",
    "body_var_with_op",
    "body_var_without_value",
    "code",
    "code_line",
    "code_src",
    "constraint_failed",
    "current",
    "deadline_reached",
    "default",
    "dropped",
    "error",
    "error_msg",
    "executing",
    "fail_goal",
    "failed",
    "false",
    "finished",
    "hard_deadline",
    "ia_failed",
    "im",
    "internal_action",
    "jag_awaking",
    "jag_shutting_down",
    "jag_sleeping",
    "kqml_received",
    "label",
    "map",
    "no_applicable",
    "no_relevant",
    "nolabel",
    "or",
    "over_limit",
    "pending",
    "percept",
    "provider",
    "reason",
    "receiver_not_found",
    "resumed",
    "running",
    "select__option",
    "self",
    "signal",
    "source",
    "state",
    "suspended",
    "tell",
    "tellHow",
    "test_goal_failed",
    "timeout",
    "true",
    "unachieve",
    "unknown",
    "untell",
    "untellHow",
    "url",
    "wait_timeout",
    "waiting",
    "wrong_arguments",
});

extern const std::array<Symbol, known_names.size()> known_symbols;

// One of the known names, found while compiling.
class KnownName {
 public:
  consteval KnownName(const char* text)  // NOLINT(google-explicit-constructor)
      : index_(
            static_cast<std::size_t>(std::ranges::find(known_names, text) - known_names.begin())) {
    static_cast<void>(known_names.at(index_));
  }
  [[nodiscard]] const Symbol& symbol() const { return known_symbols[index_]; }
  // Its place among the known names, and back.
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] static KnownName at(std::size_t index) {
    KnownName name("unknown");
    if (index < known_names.size()) name.index_ = index;
    return name;
  }

 private:
  std::size_t index_;
};

enum class Lifetime : std::uint8_t { counted, permanent };

// Both give the caller a reference if the symbol is counted; `find_symbol` may give null.
[[nodiscard]] const Symbol* intern(std::string_view text, Lifetime lifetime);
[[nodiscard]] const Symbol* find_symbol(std::string_view text);
void release(const Symbol& symbol) noexcept;

// Variables carry the number of their name, only for printing. Zero is "_". An odd number stands
// for a counted symbol, to which each cell and slot with that name holds a reference.
using VariableName = std::uint32_t;
inline constexpr VariableName variable_name_limit = 1U << 21U;
[[nodiscard]] constexpr bool is_counted_name(VariableName name) { return (name & 1U) != 0; }
// The number is the symbol's until that is freed.
[[nodiscard]] VariableName variable_name(const Symbol& symbol);
[[nodiscard]] std::string_view variable_text(VariableName name);
void retain_name(VariableName name) noexcept;
void release_name(VariableName name) noexcept;

}  // namespace conatus::engine
