// Refuses source that would exhaust the stack or the memory, before anything is built from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/syntax/diagnostic.h"
#include "runtime/term/limits.h"

namespace conatus::engine::syntax {

[[nodiscard]] Diagnostic over_limit(Span span, const LimitError& cause);
// Under the limits in force. `problem` is such as "this file is too large".
[[nodiscard]] Diagnostic over_limit(Span span, std::string_view problem, Limit limit);

// Follows the tokens of one clause or project, and bounds the height and size of its tree.
class SizeCheck {
 public:
  enum class Role : std::uint8_t { opens, closes, chains, separates, other };

  // Gives an error if the token passes a limit.
  [[nodiscard]] std::optional<LimitError> add(Role role);
  // Memory that something other than a token will need.
  void add_bytes(std::size_t bytes) { bytes_ += bytes; }
  [[nodiscard]] std::size_t open_brackets() const { return groups_.size() - 1; }

 private:
  // What a bracket holds. Heights are in operators. In (a + b) + c, the first sum lies under
  // operators that follow it, so a group is remembered after it closes.
  struct Group {
    std::size_t above = 0;    // Of the chains round it, so far.
    std::size_t chain = 0;    // Since the last separator.
    std::size_t below = 0;    // Of the tallest group in that chain.
    std::size_t tallest = 0;  // Of any of its chains, with their groups.
  };

  std::vector<Group> groups_ = {Group()};
  std::size_t bytes_ = 0;
};

}  // namespace conatus::engine::syntax
