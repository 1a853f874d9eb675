// Each function takes the nearest entry of a table, and adds a short Taylor series for the rest.
// The sum has about 66 right bits before it is rounded.
#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>

#include "runtime/math/double_double.h"
#include "runtime/math/elementary.h"

namespace conatus::math {
namespace {

constexpr DoubleDouble pi = {std::numbers::pi, 0x1.1a62633145c07p-53};
constexpr DoubleDouble right_angle = {pi.high / 2, pi.low / 2};

constexpr unsigned steps_per_turn = 512;
constexpr unsigned steps_per_quarter = steps_per_turn / 4;
constexpr DoubleDouble angle_step = right_angle / DoubleDouble{steps_per_quarter};

// The sine of each step round the circle.
constexpr auto sines = [] {
  DoubleDouble step_cosine = {1};
  DoubleDouble step_sine = {1};
  const DoubleDouble square = angle_step * angle_step;
  for (int order = 14; order >= 2; order -= 2) {
    step_cosine = DoubleDouble{1} - (step_cosine * square / DoubleDouble{order * (order - 1.0)});
    step_sine = DoubleDouble{1} - (step_sine * square / DoubleDouble{order * (order + 1.0)});
  }
  step_sine = step_sine * angle_step;
  std::array<DoubleDouble, steps_per_turn> table;
  DoubleDouble sine;
  DoubleDouble cosine = {1};
  for (unsigned steps = 1; steps <= steps_per_quarter; ++steps) {
    const DoubleDouble next = (sine * step_cosine) + (cosine * step_sine);
    cosine = (cosine * step_cosine) - (sine * step_sine);
    sine = steps < steps_per_quarter ? next : DoubleDouble{1};
    table[steps] = table[(steps_per_turn / 2) - steps] = with_short_high(sine);
    table[(steps_per_turn / 2) + steps] = table[steps_per_turn - steps] = -table[steps];
  }
  return table;
}();

// Whole steps, and at most half a step more or less.
struct ReducedAngle {
  unsigned steps = 0;
  DoubleDouble rest;
};

// The 32 bits of 1 / (2 pi) that follow the first `skipped` after the point.
std::uint64_t bits_of_turns_per_radian(int skipped) {
  static constexpr std::array<std::uint32_t, 39> words = {
      0x28BE60DB, 0x9391054A, 0x7F09D5F4, 0x7D4D3770, 0x36D8A566, 0x4F10E410, 0x7F9458EA,
      0xF7AEF158, 0x6DC91B8E, 0x909374B8, 0x01924BBA, 0x82746487, 0x3F877AC7, 0x2C4A69CF,
      0xBA208D7D, 0x4BAED121, 0x3A671C09, 0xAD17DF90, 0x4E64758E, 0x60D4CE7D, 0x272117E2,
      0xEF7E4A0E, 0xC7FE25FF, 0xF7816603, 0xFBCBC462, 0xD6829B47, 0xDB4D9FB3, 0xC9F2C26D,
      0xD3D18FD9, 0xA797FA8B, 0x5D49EEB1, 0xFAF97C5E, 0xCF41CE7D, 0xE294A4BA, 0x9AFED7EC,
      0x47E35742, 0x1580CC11, 0xBF1EDAEA, 0xFC33EF08};
  const auto word = [](int index) -> std::uint64_t {
    return index < 0 ? 0 : words[static_cast<std::size_t>(index)];
  };
  const int first = skipped >> 5;
  return (word(first) << 32U | word(first + 1)) << (skipped & 31) >> 32U;
}

// Payne and Hanek's method: only those bits of 1 / (2 pi) count that give no whole turns.
ReducedAngle reduce_exactly(double angle) {
  const int exponent = exponent_of(angle) - 52;
  const auto mantissa = static_cast<std::uint64_t>(angle * power_of_two(-exponent));
  constexpr std::uint64_t low_bits = 0xFFFF'FFFF;
  std::array<std::uint64_t, 7> turns = {};  // The fraction, in words of 32 bits.
  std::uint64_t carry = 0;
  for (std::size_t index = turns.size(); index-- > 0;) {
    const std::uint64_t word = bits_of_turns_per_radian(exponent + (32 * static_cast<int>(index)));
    const std::uint64_t low = (word * (mantissa & low_bits)) + (carry & low_bits);
    turns[index] = low & low_bits;
    carry = (word * (mantissa >> 32U)) + (carry >> 32U) + (low >> 32U);
  }
  double unit = steps_per_turn * 0x1p-32;
  const double steps = nearest_whole(static_cast<double>(turns[0]) * unit);
  DoubleDouble rest = {-steps};
  for (const std::uint64_t word : turns) {
    rest = rest + DoubleDouble{static_cast<double>(word) * unit};
    unit *= 0x1p-32;
  }
  return {static_cast<unsigned>(steps), rest * angle_step};
}

// For a finite angle that is not negative.
inline ReducedAngle reduce(double angle) {
  if (angle > 0x1p20) return reduce_exactly(angle);
  constexpr DoubleDouble first = with_short_high(angle_step);
  constexpr DoubleDouble second = with_short_high(angle_step - DoubleDouble{first.high});
  const double count = nearest_whole(angle * (1 / angle_step.high));
  const auto steps = static_cast<unsigned>(count);
  const DoubleDouble rest = exact_sum(angle - (count * first.high), -count * second.high);
  // Next to a zero of the sine or the cosine, the rest is the result and needs all its bits.
  if (std::abs(rest.high) < angle * 0x1p-32 && steps % steps_per_quarter == 0)
    return reduce_exactly(angle);
  return {steps, ordered_sum(rest.high, rest.low - (count * second.low))};
}

// sin(a + x) = sin a + x cos a + (cos x - 1) sin a + (sin x - x) cos a.
inline DoubleDouble sine_of(unsigned steps, DoubleDouble rest) {
  const DoubleDouble& sine = sines[steps % steps_per_turn];
  const DoubleDouble& cosine = sines[(steps + steps_per_quarter) % steps_per_turn];
  const double x = rest.high;
  const double square = x * x;
  const double even = square * (-0.5 + (square * ((1.0 / 24) - (square * (1.0 / 720)))));
  const double odd = square * x * ((-1.0 / 6) + (square * ((1.0 / 120) - (square * (1.0 / 5040)))));
  const DoubleDouble head = with_short_high(rest);
  const DoubleDouble sum = ordered_sum(sine.high, cosine.high * head.high);
  const double small = (sum.low + sine.low + (cosine.high * head.low) + (cosine.low * x)) +
                       (((sine.high + sine.low) * even) + ((cosine.high + cosine.low) * odd));
  return ordered_sum(sum.high, small);
}

constexpr int tangents_per_unit = 64;

// atan(index / 64), from the angles between neighbours.
constexpr auto arctangents = [] {
  std::array<DoubleDouble, tangents_per_unit + 1> table;
  for (unsigned index = 1; index < table.size(); ++index) {
    const DoubleDouble tangent =
        DoubleDouble{tangents_per_unit} /
        DoubleDouble{(tangents_per_unit * tangents_per_unit) + (index * (index - 1.0))};
    table[index] = table[index - 1] + odd_series(tangent, -1, 9);
  }
  return table;
}();

// atan(rise / run), where the rise is from 0 to the run.
inline DoubleDouble shallow_angle(DoubleDouble rise, DoubleDouble run) {
  const DoubleDouble tangent = rise / run;
  const double index = nearest_whole(tangent.high * tangents_per_unit);
  const double centre = index / tangents_per_unit;
  const DoubleDouble head = with_short_high(tangent);
  const DoubleDouble rest = ordered_sum(tangent.high - centre, tangent.low) /
                            ordered_sum(1 + (centre * head.high), centre * head.low);
  const double x = rest.high;
  const double square = x * x;
  const double series =
      square * x * ((-1.0 / 3) + (square * (0.2 - (square * ((1.0 / 7) - (square * (1.0 / 9)))))));
  return arctangents[static_cast<std::size_t>(index)] + DoubleDouble{x, rest.low + series};
}

// From 0 to pi, for a point that is not the origin, and has no coordinate near a double's limits.
double angle_to(DoubleDouble x, DoubleDouble height) {
  const bool is_behind = x.high < 0;
  const DoubleDouble width = is_behind ? -x : x;
  if (height.high <= width.high) {
    const DoubleDouble angle = shallow_angle(height, width);
    return is_behind ? (pi - angle).high : angle.high;
  }
  const DoubleDouble angle = shallow_angle(width, height);
  return (right_angle + (is_behind ? angle : -angle)).high;
}

// sqrt(1 - side^2).
DoubleDouble other_side(double side) {
  return square_root(exact_sum(1, -side) * exact_sum(1, side));
}

// The power of two that takes a finite number near to 1.
int normalising_exponent(double number) { return std::clamp(-exponent_of(number), -1000, 1000); }

// A side that is shorter than this share of the other hardly counts.
constexpr double negligible_side = 0x1p-70;

// For a height that is not negative.
double angle_above(double x, double height) {
  const double width = std::abs(x);
  if (height == infinity)
    return width == infinity ? angle_to({x < 0 ? -1.0 : 1}, {1}) : pi.high / 2;
  if (height == 0) return std::signbit(x) ? pi.high : 0;
  if (height < width * negligible_side) return x < 0 ? pi.high : height / width;
  const double scale = power_of_two(normalising_exponent(std::max(width, height)));
  return angle_to({x * scale}, {height * scale});
}

}  // namespace

double sin(double angle) noexcept {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [steps, rest] = reduce(std::abs(angle));
  return std::copysign(1.0, angle) * sine_of(steps, rest).high;
}

double cos(double angle) noexcept {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [steps, rest] = reduce(std::abs(angle));
  return sine_of(steps + steps_per_quarter, rest).high;
}

double tan(double angle) noexcept {
  if (!std::isfinite(angle)) return not_a_number;
  const auto [steps, rest] = reduce(std::abs(angle));
  return std::copysign(1.0, angle) *
         (sine_of(steps, rest) / sine_of(steps + steps_per_quarter, rest)).high;
}

double asin(double sine) noexcept {
  if (!(std::abs(sine) <= 1)) return not_a_number;
  return std::copysign(angle_to(other_side(sine), {std::abs(sine)}), sine);
}

double acos(double cosine) noexcept {
  return std::abs(cosine) <= 1 ? angle_to({cosine}, other_side(cosine)) : not_a_number;
}

double atan(double tangent) noexcept { return atan2(tangent, 1); }

double atan2(double y, double x) noexcept {
  return std::isunordered(x, y) ? not_a_number : std::copysign(angle_above(x, std::abs(y)), y);
}

double hypot(double x, double y) noexcept {
  if (std::isinf(x) || std::isinf(y)) return infinity;
  if (std::isunordered(x, y)) return not_a_number;
  const double longer = std::max(std::abs(x), std::abs(y));
  if (std::min(std::abs(x), std::abs(y)) <= longer * negligible_side) return longer;
  const int exponent = normalising_exponent(longer);
  x *= power_of_two(exponent);
  y *= power_of_two(exponent);
  return scaled(square_root(exact_product(x, x) + exact_product(y, y)), -exponent);
}

}  // namespace conatus::math
