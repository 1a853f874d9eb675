#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "runtime/math/elementary.h"
#include "runtime/native/random.h"

namespace conatus::math_test {
namespace {

using std::numbers::pi;
constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

// These were worked out to 400 digits.
TEST(Math, GivesTheNearestDouble) {
  EXPECT_EQ(math::exp(2), 0x1.d8e64b8d4ddaep+2);
  EXPECT_EQ(math::exp(709.78), 0x1.fe9ce5c4c52b4p+1023);
  EXPECT_EQ(math::exp(-740), 0x0.0000000000055p-1022);
  EXPECT_EQ(math::expm1(-1e-5), -0x1.4f8aea9acf2c9p-17);
  EXPECT_EQ(math::log(7), 0x1.f2272ae325a57p+0);
  EXPECT_EQ(math::log(5e-324), -0x1.74385446d71c3p+9);
  EXPECT_EQ(math::log(0.9999999), -0x1.ad7f2b1049b9fp-24);
  EXPECT_EQ(math::log1p(1e-9), 0x1.12e0be801f1d9p-30);
  EXPECT_EQ(math::log2(3), 0x1.95c01a39fbd68p+0);
  EXPECT_EQ(math::log10(2), 0x1.34413509f79ffp-2);
  EXPECT_EQ(math::cbrt(2), 0x1.428a2f98d728bp+0);
  EXPECT_EQ(math::sinh(710.4), 0x1.da98a7371610bp+1023);
  EXPECT_EQ(math::sinh(0.001), 0x1.0624e00c1c9e3p-10);
  EXPECT_EQ(math::cosh(1), 0x1.8b07551d9f550p+0);
  EXPECT_EQ(math::tanh(0.5), 0x1.d9353d7568af3p-2);
  EXPECT_EQ(math::sin(1), 0x1.aed548f090ceep-1);
  EXPECT_EQ(math::sin(pi), 0x1.1a62633145c07p-53);
  EXPECT_EQ(math::sin(1e22), -0x1.b453ab76bf397p-1);
  EXPECT_EQ(math::cos(pi / 2), 0x1.1a62633145c07p-54);
  EXPECT_EQ(math::cos(0x1.6ac5b262ca1ffp+849), -0x1.14ae72e6ba22fp-61);
  EXPECT_EQ(math::tan(pi / 2), 0x1.d02967c31cdb5p+53);
  EXPECT_EQ(math::tan(pi / 4), 0x1.fffffffffffffp-1);
  EXPECT_EQ(math::asin(0.5), 0x1.0c152382d7366p-1);
  EXPECT_EQ(math::acos(0.9999999), 0x1.d4effc851e7f2p-12);
  EXPECT_EQ(math::atan(2), 0x1.1b6e192ebbe44p+0);
  EXPECT_EQ(math::atan2(1, -3), 0x1.68f095fdf593cp+1);
  EXPECT_EQ(math::pow(1.0000001, 1e9), 0x1.349445c228792p+144);
  EXPECT_EQ(math::pow(2, 0.1), 0x1.125fbee250664p+0);
  EXPECT_EQ(math::pow(0.3, 600), 0x0.00000e212a1dap-1022);
  EXPECT_EQ(math::hypot(1e308, 1e308), 0x1.92c80954c51f5p+1023);
  EXPECT_EQ(math::hypot(1, 2), 0x1.1e3779b97f4a8p+1);
}

TEST(Math, ExactResultsAreExact) {
  for (int exponent = -1074; exponent <= 1023; ++exponent) {
    ASSERT_EQ(math::pow(2, exponent), std::ldexp(1, exponent));
    ASSERT_EQ(math::log2(std::ldexp(1, exponent)), exponent);
  }
  // 10^23 is halfway between two doubles.
  for (int exponent = -300; exponent <= 300; ++exponent) {
    const double power = std::stod("1e" + std::to_string(exponent));
    ASSERT_EQ(math::pow(10, exponent), power) << exponent;
    ASSERT_EQ(math::log10(power), exponent);
  }
  for (int whole = 1; whole <= 2000; ++whole) {
    const double side = whole;
    ASSERT_EQ(math::pow(-side, 3), -side * side * side);
    ASSERT_EQ(math::pow(side * side, 1.5), side * side * side);
    ASSERT_EQ(math::cbrt(-side * side * side), -side);
    ASSERT_EQ(math::hypot(3 * side, -4 * side), 5 * side);
    ASSERT_EQ(math::atan2(side, side), pi / 4);
  }
  EXPECT_EQ(math::hypot(0x3p-1074, 0x4p-1074), 0x5p-1074);
}

TEST(Math, SpecialValuesAreJavas) {
  for (const double result :
       {math::pow(1, unknown), math::pow(1, infinite), math::pow(-1, -infinite),
        math::pow(-8, 1.0 / 3), math::log(-1), math::log1p(-2), math::sin(infinite),
        math::cos(unknown), math::tan(-infinite), math::asin(1.5), math::acos(-1.5),
        math::atan2(0, unknown), math::hypot(1, unknown), math::exp(unknown), math::tanh(unknown)})
    EXPECT_TRUE(std::isnan(result)) << result;
  for (const double result :
       {math::exp(710), math::pow(0, -1), math::pow(0.5, -infinite), math::pow(-infinite, 0.5),
        -math::pow(-0.0, -3), -math::log(0), -math::log10(-0.0), -math::log1p(-1),
        math::log2(infinite), math::hypot(unknown, -infinite), math::cosh(-711), -math::sinh(-711),
        -math::cbrt(-infinite)})
    EXPECT_EQ(result, infinite);
  for (const double result :
       {math::sin(-0.0), math::tan(-0.0), math::asin(-0.0), math::atan(-0.0), math::sinh(-0.0),
        math::tanh(-0.0), math::cbrt(-0.0), math::expm1(-0.0), math::log1p(-0.0),
        math::pow(-0.0, 3), math::atan2(-1, infinite), -math::exp(-infinite), -math::log(1),
        -math::acos(1)})
    EXPECT_TRUE(result == 0 && std::signbit(result)) << result;
  EXPECT_EQ(math::pow(unknown, 0), 1);
  EXPECT_EQ(math::tanh(-infinite), -1);
  EXPECT_EQ(math::expm1(-infinite), -1);
  EXPECT_EQ(math::atan2(-0.0, -0.0), -pi);
  EXPECT_EQ(math::atan2(infinite, -infinite), 3 * pi / 4);
  EXPECT_EQ(math::atan(infinite), pi / 2);
}

// The largest error, in units of the last place, at points from `least` to `most`.
double largest_error(double (*ours)(double), long double (*reference)(long double), double least,
                     double most) {
  engine::Random random(1);
  long double largest = 0;
  for (int count = 0; count < 20'000; ++count) {
    const double x = std::lerp(least, most, random.fraction());
    const long double right = reference(x);
    const long double error = std::ldexp(std::abs(ours(x) - right), 52 - std::ilogb(right));
    if (!(error <= largest)) largest = std::isnan(error) ? HUGE_VALL : error;
  }
  return static_cast<double>(largest);
}

TEST(Math, TheErrorIsHardlyOverHalfAUnit) {
  if (std::numeric_limits<long double>::digits < 64) GTEST_SKIP() << "long double is too short";
  constexpr double bound = 0.505;
  for (const double size : {0.01, 1.0, 700.0}) {
    EXPECT_LT(largest_error(math::exp, std::exp, -size, size), bound);
    EXPECT_LT(largest_error(math::expm1, std::expm1, -size, size), bound);
    EXPECT_LT(largest_error(math::sinh, std::sinh, -size, size), bound);
    EXPECT_LT(largest_error(math::cosh, std::cosh, -size, size), bound);
    EXPECT_LT(largest_error(math::tanh, std::tanh, -size, size), bound);
    EXPECT_LT(largest_error(math::atan, std::atan, -size, size), bound);
    EXPECT_LT(largest_error(math::log1p, std::log1p, 0, size), bound);
    EXPECT_LT(largest_error(math::log, std::log, 0.99, 1 + size), bound);
    EXPECT_LT(largest_error(math::log2, std::log2, 0, size), bound);
    EXPECT_LT(largest_error(math::log10, std::log10, 0, size), bound);
    EXPECT_LT(largest_error(math::cbrt, std::cbrt, -size, size), bound);
  }
  for (const double size : {0.02, 7.0, 1e6, 1e15, 1e300}) {
    EXPECT_LT(largest_error(math::sin, std::sin, -size, size), bound);
    EXPECT_LT(largest_error(math::cos, std::cos, -size, size), bound);
    EXPECT_LT(largest_error(math::tan, std::tan, -size, size), bound);
  }
  EXPECT_LT(largest_error(math::asin, std::asin, -1, 1), bound);
  EXPECT_LT(largest_error(math::acos, std::acos, -1, 1), bound);
  EXPECT_LT(largest_error([](double x) { return math::pow(x, 150.3); },
                          [](long double x) { return std::pow(x, 150.3); }, 0.01, 100),
            bound);
}

}  // namespace
}  // namespace conatus::math_test
