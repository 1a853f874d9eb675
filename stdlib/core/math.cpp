// Arithmetic functions.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "runtime/action/call.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

template <double (*Operation)(double)>
Term unary(Call& call) {
  return Term(Operation(call.number(0)));
}

double round_half_up(double value) { return std::floor(value + 0.5); }

std::vector<double> numbers_of(const Call& call, std::size_t fewest) {
  std::vector<double> numbers;
  for (const Term& item : call.list(0)) {
    call.require(item.is_number(), 0, "a list of numbers");
    numbers.push_back(item.number());
  }
  meter::tick(numbers.size());
  call.require(numbers.size() >= fewest, 0, "at least one number");
  return numbers;
}

double total(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}
double mean_of(const std::vector<double>& numbers) {
  return total(numbers) / static_cast<double>(numbers.size());
}

Term sum(Call& call) { return Term(total(numbers_of(call, 0))); }
Term mean(Call& call) { return Term(mean_of(numbers_of(call, 0))); }

template <bool Greatest>
Term extreme(Call& call) {
  if (call.size() == 2) {
    const double first = call.number(0);
    const double second = call.number(1);
    if (std::isnan(second)) return Term(second);
    return Term(Greatest ? std::max(first, second) : std::min(first, second));
  }
  const std::vector<double> numbers = numbers_of(call, 1);
  return Term(Greatest ? std::ranges::max(numbers) : std::ranges::min(numbers));
}

Term median(Call& call) {
  std::vector<double> numbers = numbers_of(call, 1);
  std::ranges::sort(numbers, [](double left, double right) {
    return std::is_lt(std::strong_order(left, right));
  });
  const std::size_t middle = numbers.size() / 2;
  return Term(numbers.size() % 2 == 1 ? numbers[middle]
                                      : (numbers[middle - 1] + numbers[middle]) / 2);
}

Term deviation(Call& call) {
  std::vector<double> numbers = numbers_of(call, 0);
  const double centre = mean_of(numbers);
  for (double& number : numbers) number = (number - centre) * (number - centre);
  return Term(std::sqrt(total(numbers) / (static_cast<double>(numbers.size()) - 1)));
}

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
      Rounds to the nearest whole number, halves upwards.
      > .print(math.round(2.5), " ", math.round(-2.5))
      3 -2)");
  library.function("math.sqrt(+Number)", unary<std::sqrt>, R"(
      The square root.
      > .print(math.sqrt(81))
      9)");
  library.function("math.log(+Number)", unary<std::log>, R"(
      The natural logarithm.
      > .print(math.log(math.e))
      1)");
  library.function("math.sin(+Radians)", unary<std::sin>, R"(
      The sine.
      > .print(math.sin(math.pi / 2))
      1)");
  library.function("math.cos(+Radians)", unary<std::cos>, R"(
      The cosine.
      > .print(math.cos(math.pi))
      -1)");
  library.function("math.tan(+Radians)", unary<std::tan>, R"(
      The tangent.
      > .printf("%.3f", math.tan(math.pi / 4))
      1.000)");
  library.function("math.asin(+Number)", unary<std::asin>, R"(
      The arc sine, in radians.
      > .print(math.asin(1) * 180 / math.pi)
      90)");
  library.function("math.acos(+Number)", unary<std::acos>, R"(
      The arc cosine, in radians.
      > .print(math.acos(-1) * 180 / math.pi)
      180)");
  library.function("math.atan(+Number)", unary<std::atan>, R"(
      The arc tangent, in radians.
      > .print(math.atan(1) * 180 / math.pi)
      45)");
  library.function("math.pi", [](Call& /*call*/) { return Term(std::numbers::pi); }, R"(
      The ratio of a circle's circumference to its diameter.
      > .print(math.pi)
      3.141592653589793)");
  library.function("math.e", [](Call& /*call*/) { return Term(std::numbers::e); }, R"(
      The base of natural logarithms.
      > .print(math.e)
      2.718281828459045)");
  library.function("math.min(+First[, +Second])", extreme<false>, R"(
      The less of two numbers, or the least in a list.
      > .print(math.min(3, 8), " ", math.min([5, 2, 9]))
      3 2)");
  library.function("math.max(+First[, +Second])", extreme<true>, R"(
      The greater of two numbers, or the greatest in a list.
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
      The standard deviation of a sample.
      > .print(math.std_dev([2, 4, 6]))
      2)");
}

}  // namespace conatus::engine::core
