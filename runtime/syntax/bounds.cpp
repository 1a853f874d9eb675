#include "runtime/syntax/bounds.h"

#include <algorithm>

#include "runtime/term/meter.h"

namespace conatus::engine::syntax {

Diagnostic over_limit(Span span, const LimitError& cause) {
  return error(span, cause.what(), "if it is meant to be so large, raise the limit with --limit");
}

Diagnostic over_limit(Span span, std::string_view problem, Limit limit) {
  return over_limit(span, LimitError(problem, meter::limits(), limit));
}

std::optional<LimitError> SizeCheck::add(Role role) {
  constexpr std::size_t bytes_per_token = 1000;  // With its share of ANTLR's tree.
  if (role == Role::opens) {
    groups_.push_back({.above = groups_.back().above + groups_.back().chain});
  } else if (role == Role::closes && open_brackets() > 0) {
    const std::size_t height = groups_.back().tallest;
    groups_.pop_back();
    groups_.back().below = std::max(groups_.back().below, height);
  } else if (role == Role::chains) {
    ++groups_.back().chain;
  } else if (role == Role::separates) {
    groups_.back().chain = groups_.back().below = 0;
  }
  Group& group = groups_.back();
  group.tallest = std::max(group.tallest, group.chain + group.below);
  bytes_ += bytes_per_token;

  const Limits& limits = meter::limits();
  if (open_brackets() > limits.nesting)
    return LimitError("these brackets are nested too deeply", limits, &Limits::nesting);
  if (group.above + group.tallest > limits.operators)
    return LimitError("these operators are nested too deeply", limits, &Limits::operators);
  if (bytes_ > limits.memory)
    return LimitError("this is too long to parse as one piece", limits, &Limits::memory);
  return std::nullopt;
}

}  // namespace conatus::engine::syntax
