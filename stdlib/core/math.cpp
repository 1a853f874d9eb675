// Arithmetic functions.
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "runtime/math/elementary.h"
#include "runtime/native/call.h"
#include "runtime/term/literal.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

template <double (*Operation)(double)>
Term unary(Call& call) {
  return Term(Operation(call.number(0)));
}

template <double (*Operation)(double, double)>
Term binary(Call& call) {
  const double first = call.number(0);
  return Term(Operation(first, call.number(1)));
}

double round_half_up(double value) {
  const double below = std::floor(value);
  return (value - below >= 0.5 ? below + 1 : below) + 0.0;  // No -0.
}
double sign_of(double value) {
  return value == 0 || std::isnan(value) ? value : std::copysign(1, value);
}
double in_degrees(double radians) { return radians / std::numbers::pi * 180; }
double in_radians(double degrees) { return degrees / 180 * std::numbers::pi; }

Term clamp(Call& call) {
  const double number = call.number(0);
  const double least = call.number(1);
  const double most = call.number(2);
  call.require(least <= most, 2, "a number from Least up");
  return Term(std::clamp(number, least, most));
}

using Numbers = absl::InlinedVector<double, 32>;

// As in Jason, other items are passed over. But one with no value yet would give a wrong result.
Numbers numbers_of(const Call& call) {
  Numbers numbers;
  for (const Term& item : call.list(0)) {
    meter::tick();
    if (item.is_number()) {
      numbers.push_back(item.number());
    } else {
      call.require(!is_unknown(item) && !is_pending(item), 0, "a list of numbers");
    }
  }
  return numbers;
}

double total(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}
double mean_of(const Numbers& numbers) {
  return total(numbers) / static_cast<double>(numbers.size());
}

Term sum(Call& call) { return Term(total(numbers_of(call))); }
Term mean(Call& call) { return Term(mean_of(numbers_of(call))); }

template <bool Greatest>
Term extreme(Call& call) {
  if (call.size() == 2) {
    const double first = call.number(0);
    const double second = call.number(1);
    if (std::isnan(second)) return Term(second);
    return Term(Greatest ? std::max(first, second) : std::min(first, second));
  }
  const Numbers numbers = numbers_of(call);
  call.require(!numbers.empty() || call[0].is_nil(), 0, "a list with a number in it");
  // These are Jason's.
  using Range = std::numeric_limits<double>;
  if (numbers.empty()) return Term(Greatest ? Range::denorm_min() : Range::max());
  return Term(Greatest ? std::ranges::max(numbers) : std::ranges::min(numbers));
}

Term median(Call& call) {
  Numbers numbers = numbers_of(call);
  if (numbers.empty()) return Term(mean_of(numbers));
  std::ranges::sort(numbers, [](double left, double right) {
    return std::is_lt(std::strong_order(left, right));
  });
  const std::size_t middle = numbers.size() / 2;
  return Term(numbers.size() % 2 == 1 ? numbers[middle]
                                      : (numbers[middle - 1] + numbers[middle]) / 2);
}

Term variance(Call& call) {
  Numbers numbers = numbers_of(call);
  const double centre = mean_of(numbers);
  for (double& number : numbers) number = (number - centre) * (number - centre);
  return Term(total(numbers) / (static_cast<double>(numbers.size()) - 1));
}

Term deviation(Call& call) { return Term(std::sqrt(variance(call).number())); }

}  // namespace

void install_math(Library& library) {
  library.function("math.abs(+Number)", unary<std::fabs>, R"(
      The absolute value.
      > .print(math.abs(-3))
      3)");
  library.function("math.ceil(+Number)", unary<std::ceil>, R"(
      Rounds up.
      > .print(math.ceil(2.1))
      3)");
  library.function("math.floor(+Number)", unary<std::floor>, R"(
      Rounds down.
      > .print(math.floor(2.9))
      2)");
  library.function("math.round(+Number)", unary<round_half_up>, R"(
      Rounds to the nearest whole number. A half is rounded up.
      > .print(math.round(2.5), " ", math.round(-2.5))
      3 -2)");
  library.function("math.sqrt(+Number)", unary<std::sqrt>, R"(
      The square root.
      > .print(math.sqrt(81))
      9)");
  library.function("math.log(+Number)", unary<math::log>, R"(
      The natural logarithm.
      > .print(math.log(math.e))
      1)");
  library.function("math.sin(+Radians)", unary<math::sin>, R"(
      The sine.
      > .print(math.sin(math.pi / 2))
      1)");
  library.function("math.cos(+Radians)", unary<math::cos>, R"(
      The cosine.
      > .print(math.cos(math.pi))
      -1)");
  library.function("math.tan(+Radians)", unary<math::tan>, R"(
      The tangent.
      > .printf("%.3f", math.tan(math.pi / 4))
      1.000)");
  library.function("math.asin(+Number)", unary<math::asin>, R"(
      The arc sine, in radians.
      > .print(math.asin(1) * 180 / math.pi)
      90)");
  library.function("math.acos(+Number)", unary<math::acos>, R"(
      The arc cosine, in radians.
      > .print(math.acos(-1) * 180 / math.pi)
      180)");
  library.function("math.atan(+Number)", unary<math::atan>, R"(
      The arc tangent, in radians.
      > .print(math.atan(1) * 180 / math.pi)
      45)");
  library.function("math.exp(+Number)", unary<math::exp>, R"(
      e to the power of Number.
      > .printf("%.3f", math.exp(1))
      2.718)");
  library.function("math.pow(+Base, +Exponent)", binary<math::pow>, R"(
      The same as Base ** Exponent.
      > .print(math.pow(2, 10))
      1024)");
  library.function("math.log2(+Number)", unary<math::log2>, R"(
      The logarithm to base 2.
      > .print(math.log2(1024))
      10)");
  library.function("math.log10(+Number)", unary<math::log10>, R"(
      The logarithm to base 10.
      > .print(math.log10(1000))
      3)");
  library.function("math.cbrt(+Number)", unary<math::cbrt>, R"(
      The cube root.
      > .print(math.cbrt(-8))
      -2)");
  library.function("math.hypot(+X, +Y)", binary<math::hypot>, R"(
      The distance of a point from the origin.
      > .print(math.hypot(3, 4))
      5)");
  library.function("math.atan2(+Y, +X)", binary<math::atan2>, R"(
      The direction from the origin to the point (X, Y), in radians.
      > .print(math.degrees(math.atan2(1, -1)))
      135)");
  library.function("math.sinh(+Number)", unary<math::sinh>, R"(
      The hyperbolic sine.
      > .printf("%.3f", math.sinh(1))
      1.175)");
  library.function("math.cosh(+Number)", unary<math::cosh>, R"(
      The hyperbolic cosine.
      > .printf("%.3f", math.cosh(1))
      1.543)");
  library.function("math.tanh(+Number)", unary<math::tanh>, R"(
      The hyperbolic tangent.
      > .printf("%.3f", math.tanh(1))
      0.762)");
  library.function("math.degrees(+Radians)", unary<in_degrees>, R"(
      Converts an angle from radians to degrees.
      > .print(math.degrees(math.pi))
      180)");
  library.function("math.radians(+Degrees)", unary<in_radians>, R"(
      Converts an angle from degrees to radians.
      > .print(math.radians(180) / math.pi)
      1)");
  library.function("math.trunc(+Number)", unary<std::trunc>, R"(
      Rounds towards zero.
      > .print(math.trunc(-2.9))
      -2)");
  library.function("math.sign(+Number)", unary<sign_of>, R"(
      -1 for a negative number, 1 for a positive one, and 0 for zero.
      > .print(math.sign(-7))
      -1)");
  library.function("math.clamp(+Number, +Least, +Most)", clamp, R"(
      Number, but no less than Least and no more than Most.
      > .print(math.clamp(12, 0, 10))
      10)");
  library.function("math.variance(+Numbers)", variance, R"(
      The variance of a list. It treats the list as a sample, and so divides by N - 1.
      > .print(math.variance([2, 4, 6]))
      4)");
  library.function("math.pi", [](Call& /*call*/) { return Term(std::numbers::pi); }, R"(
      The ratio of a circle's circumference to its diameter.
      > .print(math.pi)
      3.141592653589793)");
  library.function("math.e", [](Call& /*call*/) { return Term(std::numbers::e); }, R"(
      The base of natural logarithms.
      > .print(math.e)
      2.718281828459045)");
  library.function("math.min(+First[, +Second])", extreme<false>, R"(
      The smaller of two numbers, or the smallest in a list.
      > .print(math.min(3, 8), " ", math.min([5, 2, 9]))
      3 2)");
  library.function("math.max(+First[, +Second])", extreme<true>, R"(
      The larger of two numbers, or the largest in a list.
      > .print(math.max(3, 8), " ", math.max([5, 2, 9]))
      8 9)");
  library.function("math.sum(+Numbers)", sum, R"(
      The sum of a list.
      > .print(math.sum([1, 2, 6]))
      9)");
  library.function("math.mean(+Numbers)", mean, R"(
      The mean of a list.
      > .print(math.mean([1, 2, 6]))
      3)");
  library.function("math.average(+Numbers)", mean, R"(
      The mean of a list.
      > .print(math.average([1, 2, 6]))
      3)");
  library.function("math.median(+Numbers)", median, R"(
      The median of a list.
      > .print(math.median([1, 2, 6]))
      2)");
  library.function("math.std_dev(+Numbers)", deviation, R"(
      The standard deviation of a list. It treats the list as a sample, and so divides by N - 1.
      > .print(math.std_dev([2, 4, 6]))
      2)");
}

}  // namespace conatus::engine::core
