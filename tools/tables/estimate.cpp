#include "tools/tables/estimate.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "runtime/math/elementary.h"

namespace conatus::engine::tables {
namespace {

// The chance that |t| is below sqrt(freedom) * tan(angle), which is a finite series.
// Boost.Math is not used: it calculates at start-up, and there it aborts under Valgrind.
double chance_within(double angle, std::size_t freedom) {
  const bool is_odd = freedom % 2 == 1;
  const double cosine = math::cos(angle);
  double term = is_odd ? cosine : 1;
  double sum = 0;
  for (std::size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return is_odd ? (angle + (math::sin(angle) * sum)) * 2 / std::numbers::pi
                : math::sin(angle) * sum;
}

double t_for_95_percent(std::size_t freedom) {
  constexpr int halvings = 40;
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int count = 0; count < halvings; ++count) {
    const double middle = (low + high) / 2;
    (chance_within(middle, freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(freedom)) * math::tan(low);
}

}  // namespace

Estimate estimate_of(std::vector<double> values) {
  const std::size_t not_finite =
      std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {.not_finite = not_finite};
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() == 1) return {1, mean, 0, not_finite};
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double t = t_for_95_percent(values.size() - 1);
  return {values.size(), mean, t * std::sqrt(squares / (count - 1) / count), not_finite};
}

}  // namespace conatus::engine::tables
