// Numbers of about 106 bits, each the sum of two doubles. It relies on every operation being
// rounded to a double by itself, so the build forbids fused multiply-add.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace conatus::math {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// After an operator, `high` is the nearest double.
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

// For a first term that is zero or has at least the exponent of the second.
[[nodiscard]] constexpr DoubleDouble ordered_sum(double larger, double smaller) {
  const double sum = larger + smaller;
  return {sum, smaller - (sum - larger)};
}

[[nodiscard]] constexpr DoubleDouble exact_sum(double left, double right) {
  const double sum = left + right;
  const double of_right = sum - left;
  return {sum, (left - (sum - of_right)) + (right - of_right)};
}

// The nearest number of 26 bits. The product of two such is exact.
[[nodiscard]] constexpr double upper_half(double number) {
  constexpr std::uint64_t half = std::uint64_t{1} << 26U;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(number) + half) & ~((2 * half) - 1));
}

// Nearly the same number, with 26 bits in `high`.
[[nodiscard]] constexpr DoubleDouble with_short_high(DoubleDouble number) {
  const double high = upper_half(number.high);
  return {high, (number.high - high) + number.low};
}

// Dekker's product.
[[nodiscard]] constexpr DoubleDouble exact_product(double left, double right) {
  const double product = left * right;
  const double left_high = upper_half(left);
  const double right_high = upper_half(right);
  const double left_low = left - left_high;
  const double right_low = right - right_high;
  return {product,
          ((left_high * right_high) - product + (left_high * right_low) + (left_low * right_high)) +
              (left_low * right_low)};
}

[[nodiscard]] constexpr DoubleDouble operator-(DoubleDouble number) {
  return {-number.high, -number.low};
}

[[nodiscard]] constexpr DoubleDouble operator+(DoubleDouble left, DoubleDouble right) {
  const DoubleDouble sum = exact_sum(left.high, right.high);
  return ordered_sum(sum.high, sum.low + (left.low + right.low));
}

[[nodiscard]] constexpr DoubleDouble operator-(DoubleDouble left, DoubleDouble right) {
  return left + -right;
}

[[nodiscard]] constexpr DoubleDouble operator*(DoubleDouble left, DoubleDouble right) {
  const DoubleDouble product = exact_product(left.high, right.high);
  return ordered_sum(product.high,
                     product.low + ((left.high * right.low) + (left.low * right.high)));
}

[[nodiscard]] constexpr DoubleDouble operator/(DoubleDouble left, DoubleDouble right) {
  const double quotient = left.high / right.high;
  const DoubleDouble product = exact_product(quotient, right.high);
  const double rest =
      (left.high - product.high - product.low) + (left.low - (quotient * right.low));
  return ordered_sum(quotient, rest / right.high);
}

[[nodiscard]] inline DoubleDouble square_root(DoubleDouble number) {
  if (number.high == 0) return {};
  const double root = std::sqrt(number.high);
  const DoubleDouble square = exact_product(root, root);
  return ordered_sum(root, ((number.high - square.high - square.low) + number.low) / (2 * root));
}

// Below 2^51.
[[nodiscard]] constexpr double nearest_whole(double number) {
  return (number + 0x1.8p52) - 0x1.8p52;
}

// From -1022 to 1023.
[[nodiscard]] constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52U);
}

// It is -1023 for zero and the subnormal numbers.
[[nodiscard]] constexpr int exponent_of(double number) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(number) >> 52U & 0x7FFU) - 1023;
}

// The double that is nearest to number * 2^exponent, for a number above zero.
[[nodiscard]] constexpr double scaled(DoubleDouble number, int exponent) {
  if (exponent_of(number.high) + exponent >= -1022)
    return number.high * power_of_two(exponent / 2) * power_of_two(exponent - (exponent / 2));
  // Next to 1, doubles are as far apart as the subnormal ones are here. So it is rounded only once.
  const double factor = power_of_two(exponent + 1022);
  const DoubleDouble sum = ordered_sum(1, number.high * factor);
  return ((sum.high + (sum.low + (number.low * factor))) - 1) * 0x1p-1022;
}

// x + x^3/3 * sign + x^5/5 + x^7/7 * sign + ..., which is atan x or, if the sign is +1, atanh x.
// It makes tables.
[[nodiscard]] constexpr DoubleDouble odd_series(DoubleDouble x, double sign, int terms) {
  const DoubleDouble ratio = x * x * DoubleDouble{sign};
  DoubleDouble sum = x;
  for (int term = 1; term < terms; ++term) {
    x = x * ratio;
    sum = sum + (x / DoubleDouble{(2.0 * term) + 1});
  }
  return sum;
}

}  // namespace conatus::math
