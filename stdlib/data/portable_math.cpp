#include "stdlib/data/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace conatus::data {
namespace {

// Their sum is ln 2. The first has so few bits that its product with an exponent is exact.
constexpr double ln2_high = 0x1.62e42feep-1;  // NOLINT(modernize-use-std-numbers)
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

}  // namespace

// ln x = 2 (s + s^3/3 + s^5/5 + ...), where s = (x - 1) / (x + 1).
double portable_log(double number) {
  int exponent = 0;
  double mantissa = std::frexp(number, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double tail = 0;
  for (int odd = 23; odd >= 3; odd -= 2) tail = (tail + (1.0 / odd)) * (ratio * ratio);
  return (exponent * ln2_high) + ((2 * ratio) + ((2 * ratio * tail) + (exponent * ln2_low)));
}

// e^x = 2^k e^r, where r is small enough for Taylor's series.
double portable_exp(double power) {
  if (std::isnan(power)) return power;
  power = std::clamp(power, -800.0, 800.0);
  const double doublings = std::floor((power / std::numbers::ln2) + 0.5);
  const double rest = (power - (doublings * ln2_high)) - (doublings * ln2_low);
  double sum = 1;
  for (int order = 14; order >= 1; --order) sum = 1 + (sum * rest / order);
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace conatus::data
