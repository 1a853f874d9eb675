// The usual cursors of actions that have several answers. See Call::cursor().
#pragma once

#include <cstddef>

#include "runtime/native/call.h"

namespace conatus::engine::core {

// The cursor is the list of the candidates that are left, which `collect` gives at the first call.
// No value if there is none.
template <typename Collect>
[[nodiscard]] Term next_candidate(const Call& call, const Collect& collect) {
  const Term left = call.cursor().is_empty() ? collect() : std::exchange(call.cursor(), Term());
  if (!left.is_pair()) return {};
  if (left[1].value().is_pair()) call.cursor() = left[1].value();
  return left[0].value();
}

// Tries the next candidate as the value of one argument.
template <typename Collect>
[[nodiscard]] bool unify_next(const Call& call, std::size_t index, const Collect& collect) {
  const Term candidate = next_candidate(call, collect);
  return !candidate.is_empty() && call.unify(index, candidate);
}

// For positions that are kept in a cursor.
[[nodiscard]] inline Term position_term(std::size_t position) {
  return Term(static_cast<double>(position));
}
[[nodiscard]] inline std::size_t position_in(const Term& term) {
  return term.is_empty() ? 0 : static_cast<std::size_t>(term.number());
}

}  // namespace conatus::engine::core
