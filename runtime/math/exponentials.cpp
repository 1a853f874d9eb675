// Each function takes the nearest entry of a table, and adds a short Taylor series for the rest.
// The sum has about 68 right bits before it is rounded.
#include <algorithm>
#include <array>
#include <cstddef>

#include "runtime/math/double_double.h"
#include "runtime/math/elementary.h"

namespace conatus::math {
namespace {

constexpr DoubleDouble one = {1};
constexpr DoubleDouble ln2 = odd_series(one / DoubleDouble{3}, 1, 34) * DoubleDouble{2};
constexpr DoubleDouble ln10 =
    (ln2 * DoubleDouble{3}) + (odd_series(one / DoubleDouble{9}, 1, 18) * DoubleDouble{2});

// Nearly the same number, with a multiple of `unit` in `high`.
constexpr DoubleDouble in_units_of(double unit, DoubleDouble number) {
  const double high = nearest_whole(number.high / unit) * unit;
  return {high, (number.high - high) + number.low};
}

constexpr int steps_per_doubling = 128;
constexpr DoubleDouble power_step = ln2 / DoubleDouble{steps_per_doubling};

// 2^(index / 128).
constexpr auto powers = [] {
  DoubleDouble factor = one;
  for (int order = 12; order >= 1; --order)
    factor = one + (factor * power_step / DoubleDouble{1.0 * order});
  std::array<DoubleDouble, steps_per_doubling> table;
  DoubleDouble power = one;
  for (DoubleDouble& entry : table) {
    entry = with_short_high(power);
    power = power * factor;
  }
  return table;
}();

// It stands for mantissa * 2^exponent.
struct Exponential {
  DoubleDouble mantissa;
  int exponent = 0;

  [[nodiscard]] double rounded() const { return scaled(mantissa, exponent); }
  [[nodiscard]] DoubleDouble value() const {
    return {mantissa.high * power_of_two(exponent), mantissa.low * power_of_two(exponent)};
  }
};

// Beyond it, e^power is zero or infinite.
constexpr double largest_power = 750;

inline Exponential exponential(DoubleDouble power) {
  constexpr DoubleDouble step = in_units_of(0x1p-42, power_step);
  const double steps = nearest_whole(power.high * (1 / power_step.high));
  const double most = power.high - (steps * step.high);  // Exact.
  const double least = power.low - (steps * step.low);
  const double rest = most + least;
  const double square = rest * rest;
  const double series =
      square * ((0.5 + (rest * (1.0 / 6))) +
                (square * ((1.0 / 24) + (rest * (1.0 / 120)) + (square * (1.0 / 720)))));
  const int count = static_cast<int>(steps);
  const DoubleDouble& entry = powers[static_cast<unsigned>(count) % steps_per_doubling];
  const double head = upper_half(rest);
  const DoubleDouble sum = ordered_sum(entry.high, entry.high * head);
  const double small =
      (entry.high * (((most - head) + least) + series)) + (entry.low * (1 + rest + series));
  return {ordered_sum(sum.high, sum.low + small), count >> 7};
}

// For a mantissa near some centre: 1 / centre in few bits, and minus the logarithm of that.
struct LogarithmEntry {
  double inverse = 0;
  DoubleDouble logarithm;
};

constexpr int centres_per_unit = 256;
constexpr int first_centre = 181;  // Mantissas are from 181 / 256 to twice that, so around 1.

constexpr auto logarithms = [] {
  std::array<LogarithmEntry, first_centre + 1> table;
  for (double centre = first_centre; LogarithmEntry & entry : table) {
    const double inverse = nearest_whole(0x1p20 * centres_per_unit / centre++) / 0x1p20;
    const DoubleDouble ratio = DoubleDouble{1 - inverse} / DoubleDouble{1 + inverse};
    entry = {inverse, in_units_of(0x1p-42, odd_series(ratio, 1, 17) * DoubleDouble{2})};
  }
  return table;
}();

// For a finite number above zero.
inline DoubleDouble logarithm(double number) {
  const bool is_subnormal = number < 0x1p-1022;
  constexpr auto least = std::bit_cast<std::int64_t>(1.0 * first_centre / centres_per_unit);
  const auto bits = std::bit_cast<std::int64_t>(is_subnormal ? number * 0x1p54 : number);
  const std::int64_t shift = (bits - least) >> 52;
  const auto mantissa = std::bit_cast<double>(bits - (shift << 52));
  const auto exponent = static_cast<double>(is_subnormal ? shift - 54 : shift);
  const auto centre = static_cast<int>(nearest_whole(mantissa * centres_per_unit));
  const LogarithmEntry& entry = logarithms[static_cast<std::size_t>(centre - first_centre)];

  const double upper = upper_half(mantissa);
  const DoubleDouble rest =
      exact_sum((upper * entry.inverse) - 1, (mantissa - upper) * entry.inverse);
  const double x = rest.high;
  const double square = x * x;
  const double series =
      square * x *
      (((1.0 / 3) - (x * 0.25)) +
       (square * ((0.2 - (x * (1.0 / 6))) + (square * ((1.0 / 7) - (x * 0.125))))));
  const double head = upper_half(x);
  constexpr DoubleDouble doubling = in_units_of(0x1p-42, ln2);
  const DoubleDouble linear = ordered_sum((exponent * doubling.high) + entry.logarithm.high, x);
  const DoubleDouble sum = ordered_sum(linear.high, -0.5 * head * head);
  const double small = ((exponent * doubling.low) + entry.logarithm.low + linear.low + sum.low) +
                       ((rest.low * (1 - x)) - (0.5 * (x - head) * (x + head)) + series);
  return ordered_sum(sum.high, small);
}

bool has_finite_logarithm(double number) { return number > 0 && number < infinity; }

double special_logarithm(double number) {
  if (number == 0) return -infinity;
  return number > 0 ? infinity : not_a_number;
}

// By repeated squaring, which is exact as far as 106 bits, and so rounds 10^23 as its literal is.
double whole_power(double base, unsigned exponent) {
  DoubleDouble power = {base};
  for (unsigned bit = std::bit_floor(exponent) / 2; bit != 0; bit /= 2) {
    power = power * power;
    if ((exponent & bit) != 0) power = power * DoubleDouble{base};
  }
  return power.high;
}

bool is_whole(double number) {
  return std::abs(number) >= 0x1p53 ||
         static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

// The base is not negative, the exponent is not zero, and neither is a NaN.
double positive_power(double base, double exponent) {
  if (base == 1) return std::isinf(exponent) ? not_a_number : 1;
  if (!has_finite_logarithm(base) || std::abs(exponent) > 0x1p70)
    return (base > 1) == (exponent > 0) ? infinity : 0;
  if (exponent == 0.5) return std::sqrt(base);
  if (exponent == -1) return 1 / base;
  if (exponent > 0 && exponent <= 64 && is_whole(exponent) &&
      (std::abs(exponent_of(base)) + 1) * exponent < 900)
    return whole_power(base, static_cast<unsigned>(exponent));
  const DoubleDouble power = logarithm(base) * DoubleDouble{exponent};
  if (std::abs(power.high) > largest_power) return power.high > 0 ? infinity : 0;
  return exponential(power).rounded();
}

// Below it, x^3 is lost beside x.
constexpr double negligible_cube = 0x1p-30;
// Beyond it, e^-x is lost beside 1.
constexpr double negligible_inverse = 50;

double half_of_exp(double power) {
  if (power > largest_power) return infinity;
  const Exponential whole = exponential({power});
  return scaled(whole.mantissa, whole.exponent - 1);
}

}  // namespace

double exp(double power) noexcept {
  if (std::isnan(power)) return power;
  if (std::abs(power) > largest_power) return power > 0 ? infinity : 0;
  return exponential({power}).rounded();
}

double expm1(double power) noexcept {
  if (power == 0) return power;
  if (std::abs(power) < negligible_cube) return power + (power * power / 2);
  if (std::abs(power) < negligible_inverse) return (exponential({power}).value() - one).high;
  return exp(power) - 1;
}

double log(double number) noexcept {
  return has_finite_logarithm(number) ? logarithm(number).high : special_logarithm(number);
}

double log1p(double number) noexcept {
  if (std::abs(number) < negligible_cube) return number - (number * number / 2);
  if (!has_finite_logarithm(1 + number)) return special_logarithm(1 + number);
  const DoubleDouble sum = exact_sum(1, number);
  return (logarithm(sum.high) + DoubleDouble{sum.low / sum.high}).high;
}

double log2(double number) noexcept {
  constexpr DoubleDouble factor = one / ln2;
  return has_finite_logarithm(number) ? (logarithm(number) * factor).high
                                      : special_logarithm(number);
}

double log10(double number) noexcept {
  constexpr DoubleDouble factor = one / ln10;
  return has_finite_logarithm(number) ? (logarithm(number) * factor).high
                                      : special_logarithm(number);
}

double pow(double base, double exponent) noexcept {
  if (exponent == 2) return base * base;
  if (exponent == 0) return 1;
  if (std::isunordered(base, exponent)) return not_a_number;
  const double size = positive_power(std::abs(base), exponent);
  if (!std::signbit(base)) return size;
  if (is_whole(exponent)) return is_whole(exponent / 2) ? size : -size;
  return has_finite_logarithm(-base) ? not_a_number : size;
}

double cbrt(double number) noexcept {
  if (!has_finite_logarithm(std::abs(number))) return number;
  constexpr DoubleDouble third = one / DoubleDouble{3};
  return std::copysign(exponential(logarithm(std::abs(number)) * third).rounded(), number);
}

double sinh(double number) noexcept {
  const double size = std::abs(number);
  if (std::isnan(size) || size < negligible_cube) return number;
  if (size > negligible_inverse) return std::copysign(half_of_exp(size), number);
  const DoubleDouble power = exponential({size}).value();
  return std::copysign((power - (one / power)).high / 2, number);
}

double cosh(double number) noexcept {
  const double size = std::abs(number);
  if (std::isnan(size)) return number;
  if (size > negligible_inverse) return half_of_exp(size);
  const DoubleDouble power = exponential({size}).value();
  return (power + (one / power)).high / 2;
}

double tanh(double number) noexcept {
  const double size = std::abs(number);
  if (std::isnan(size) || size < negligible_cube) return number;
  const DoubleDouble power = exponential({2 * std::min(size, negligible_inverse)}).value();
  return std::copysign(((power - one) / (power + one)).high, number);
}

}  // namespace conatus::math
