// Comparing and hashing terms. Bound variables are followed; arithmetic is not evaluated.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/term/term.h"

namespace conatus::engine {

// Jason's order: numbers, strings, lists, literals, then variables. Negative, zero or positive.
[[nodiscard]] int compare(const Term& left, const Term& right);

// As `compare`, except that two variables of one name are still different.
[[nodiscard]] bool equal_slowly(const Term& left, const Term& right);
[[nodiscard]] inline bool equal(const Term& left, const Term& right) {
  return left.is(right) || equal_slowly(left, right);
}

// Stricter than equal(), which takes two sets with the same items for one. It also gives false if
// `budget` runs out, and lessens that by the work done.
[[nodiscard]] bool identical(const Term& first, const Term& second, std::int64_t& budget);

struct TermOrder {
  bool operator()(const Term& left, const Term& right) const {
    // Every other term is a NaN.
    if (!std::isunordered(left.number(), right.number())) return left.number() < right.number();
    return compare(left, right) < 0;
  }
};

// Stable. Unlike the standard library's, it takes the same steps on every platform.
void sort_terms(std::vector<Term>& terms);
void sort_unique(std::vector<Term>& terms);

// The same for any two terms that unify, so annotations do not count. Nothing if it meets a
// variable. It depends on addresses, and so must never decide an order.
[[nodiscard]] std::optional<std::uint64_t> hash_slowly(const Term& term);
[[nodiscard]] inline std::optional<std::uint64_t> hash_of(const Term& term) {
  if (term.is_number()) return std::bit_cast<std::uint64_t>(term.number() + 0.0);  // No -0.
  if (term.is_atom()) return term.word();
  return hash_slowly(term);
}

[[nodiscard]] inline std::uint64_t mix_hash(std::uint64_t seed, std::uint64_t value) {
  const std::uint64_t product = (std::rotl(seed, 23) ^ value ^ value >> 32U) * 0x9E3779B97F4A7C15U;
  return product ^ product >> 29U;
}

}  // namespace conatus::engine
