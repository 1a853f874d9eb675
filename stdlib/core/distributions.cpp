// random.normal and its family. Each is exact, and none uses the C library's approximations.
#include <cmath>
#include <numeric>
#include <vector>

#include "runtime/math/elementary.h"
#include "runtime/native/call.h"
#include "stdlib/core/core.h"
#include "stdlib/core/positions.h"

namespace conatus::engine::core {
namespace {

constexpr double largest_count = 1e15;

// No expression here has two draws, since compilers may evaluate its parts in any order.
class Sampler {
 public:
  explicit Sampler(const Call& call) : stream_(&call.caller().random()) {}

  // In [0, 1).
  double uniform() { return stream_->fraction(); }
  double exponential() { return 0 - math::log(1 - uniform()); }

  // Marsaglia's polar method.
  double normal() {
    for (;;) {
      const double x = (2 * uniform()) - 1;
      const double y = (2 * uniform()) - 1;
      const double square = (x * x) + (y * y);
      if (square > 0 && square < 1) return x * std::sqrt(-2 * math::log(square) / square);
    }
  }

  double gamma(double shape) {
    return shape >= 1 ? large_gamma(shape) : math::exp(log_of_gamma(shape));
  }

  double beta(double alpha, double beta) {
    const double first = log_of_gamma(alpha);
    const double excess = log_of_gamma(beta) - first;
    if (std::isnan(excess)) return uniform() * (alpha + beta) < alpha ? 1 : 0;
    return 1 / (1 + math::exp(excess));
  }

  // The middle one of many uniform draws has a beta distribution, and halves the problem.
  double binomial(double trials, double chance) {
    double successes = 0;
    while (trials > few && chance > 0 && chance < 1) {
      const double rank = std::floor((trials + 1) / 2);
      const double middle = beta(rank, trials + 1 - rank);
      if (middle < chance) {
        successes += rank;
        trials -= rank;
        chance = (chance - middle) / (1 - middle);
      } else {
        trials = rank - 1;
        chance /= middle;
      }
    }
    if (trials > few) return chance > 0 ? successes + trials : successes;
    for (int left = static_cast<int>(trials); left > 0; --left)
      successes += uniform() < chance ? 1 : 0;
    return successes;
  }

  // Counts arrivals until the time `mean`, and skips most of them by the gamma time that they take.
  double poisson(double mean) {
    double arrivals = 0;
    while (mean > few) {
      const double skipped = std::floor(mean * 7 / 8);
      const double time = large_gamma(skipped);
      if (time > mean) return arrivals + binomial(skipped - 1, mean / time);
      arrivals += skipped;
      mean -= time;
    }
    const double bound = math::exp(-mean);
    double product = uniform();
    while (product > bound) {
      product *= uniform();
      ++arrivals;
    }
    return arrivals;
  }

 private:
  static constexpr double few = 20;

  // Marsaglia and Tsang's method, for a shape of at least 1.
  double large_gamma(double shape) {
    const double centre = shape - (1.0 / 3);
    const double spread = 1 / std::sqrt(9 * centre);
    for (;;) {
      const double x = normal();
      const double root = 1 + (spread * x);
      if (root <= 0) continue;
      const double cube = root * root * root;
      if (-exponential() < (x * x / 2) + (centre * (1 - cube + math::log(cube))))
        return centre * cube;
    }
  }

  // With a small shape, the number itself may be too small for a double.
  double log_of_gamma(double shape) {
    if (shape >= 1) return math::log(large_gamma(shape));
    const double boosted = math::log(large_gamma(shape + 1));
    return boosted - (exponential() / shape);
  }

  Random* stream_;
};

double finite_argument(const Call& call, std::size_t index) {
  const double number = call.number(index);
  call.require(std::isfinite(number), index, "a finite number");
  return number;
}

double not_negative(const Call& call, std::size_t index) {
  const double number = finite_argument(call, index);
  call.require(number >= 0, index, "a number that is not negative");
  return number;
}

double above_zero(const Call& call, std::size_t index) {
  const double number = finite_argument(call, index);
  call.require(number > 0, index, "a number above zero");
  return number;
}

double whole_argument(const Call& call, std::size_t index, double least) {
  const double number = call.number(index);
  call.require(number == std::floor(number) && number >= least && number <= largest_count, index,
               least == 0 ? "a whole number from 0 to 1e15" : "a whole number from -1e15 to 1e15");
  return number;
}

Term draw_uniform(Call& call) {
  const double least = finite_argument(call, 0);
  const double most = finite_argument(call, 1);
  call.require(most >= least && std::isfinite(most - least), 1, "a number that is not below Least");
  return Term(least + ((most - least) * Sampler(call).uniform()));
}

Term draw_integer(Call& call) {
  const double least = whole_argument(call, 0, -largest_count);
  const double most = whole_argument(call, 1, -largest_count);
  call.require(most >= least, 1, "a number that is not below Least");
  return Term(least + std::floor((most - least + 1) * Sampler(call).uniform()));
}

Term draw_normal(Call& call) {
  const double mean = finite_argument(call, 0);
  const double deviation = not_negative(call, 1);
  return Term(mean + (deviation * Sampler(call).normal()));
}

Term draw_lognormal(Call& call) { return Term(math::exp(draw_normal(call).number())); }

Term draw_exponential(Call& call) {
  const double mean = not_negative(call, 0);
  return Term(mean * Sampler(call).exponential());
}

Term draw_poisson(Call& call) {
  const double mean = call.number(0);
  call.require(mean >= 0 && mean <= largest_count, 0, "a number from 0 to 1e15");
  return Term(Sampler(call).poisson(mean));
}

Term draw_binomial(Call& call) {
  const double trials = whole_argument(call, 0, 0);
  const double chance = call.number(1);
  call.require(chance >= 0 && chance <= 1, 1, "a number from 0 to 1");
  return Term(Sampler(call).binomial(trials, chance));
}

Term draw_beta(Call& call) {
  const double alpha = above_zero(call, 0);
  return Term(Sampler(call).beta(alpha, above_zero(call, 1)));
}

Term draw_gamma(Call& call) {
  const double shape = above_zero(call, 0);
  const double scale = above_zero(call, 1);
  return Term(scale * Sampler(call).gamma(shape));
}

std::size_t draw_weighted_index(const Call& call, std::size_t count) {
  std::vector<double> totals;
  for (const Term& weight : call.items(1)) {
    call.require(weight.is_number() && weight.number() >= 0, 1,
                 "a list of numbers that are not negative");
    totals.push_back(weight.number());
  }
  call.require(totals.size() == count, 1, "a weight for each item");
  std::partial_sum(totals.begin(), totals.end(), totals.begin());
  call.require(std::isnormal(totals.back()), 1, "weights with a finite sum above zero");
  const double drawn = totals.back() * Sampler(call).uniform();
  return static_cast<std::size_t>(std::ranges::upper_bound(totals, drawn) - totals.begin());
}

Term draw_choice(Call& call) {
  call.require(call[0].is_pair(), 0, "a list that is not empty");
  const std::size_t count = list_length(call, call[0]);
  const std::size_t index =
      call.size() > 1 ? draw_weighted_index(call, count) : call.caller().random().below(count);
  return list_from(call, call[0], std::min(index, count - 1))[0].value();
}

}  // namespace

void install_distributions(Library& library) {
  const auto declare = [&](const char* signature, Library::Apply draw, std::string_view help) {
    library.function(signature, draw, help, {.has_effects = true});
  };
  declare("random.uniform(+Least, +Most)", draw_uniform, R"(
      A number from Least up to, but not including, Most. All are equally likely.
      > .printf("%.2f", random.uniform(10, 20))
      10.78)");
  declare("random.integer(+Least, +Most)", draw_integer, R"(
      A whole number from Least to Most, both included. All are equally likely.
      > .print(random.integer(1, 6))
      1)");
  declare("random.normal(+Mean, +Deviation)", draw_normal, R"(
      A number from the normal distribution with that mean and standard deviation.
      > .printf("%.2f", random.normal(170, 10))
      168.78)");
  declare("random.lognormal(+Mu, +Sigma)", draw_lognormal, R"(
      A number whose logarithm is normal, with the mean Mu and the standard deviation Sigma.
      > .printf("%.2f", random.lognormal(0, 0.5))
      0.94)");
  declare("random.exponential(+Mean)", draw_exponential, R"(
      A random time until the next event, if the mean time between events is Mean.
      > .printf("%.2f", random.exponential(30))
      2.44)");
  declare("random.poisson(+Mean)", draw_poisson, R"(
      A random number of events in a period, if such a period has Mean events on average.
      > .print(random.poisson(4))
      3)");
  declare("random.binomial(+Count, +Chance)", draw_binomial, R"(
      The number of successes in Count trials, each with that Chance.
      > .print(random.binomial(100, 0.3))
      30)");
  declare("random.beta(+Alpha, +Beta)", draw_beta, R"(
      A number from 0 to 1, from the beta distribution. Its mean is Alpha / (Alpha + Beta).
      > .printf("%.2f", random.beta(2, 5))
      0.23)");
  declare("random.gamma(+Shape, +Scale)", draw_gamma, R"(
      A number from the gamma distribution. Its mean is Shape times Scale.
      > .printf("%.2f", random.gamma(2, 3))
      4.54)");
  declare("random.choice(+List[, +Weights])", draw_choice, R"(
      A random item of List. Weights is a list with a number for each item, and an item's chance is
      in proportion to its number. With no Weights, all are equally likely.
      > .print(random.choice([bus, car, bicycle], [5, 3, 2]))
      bus)");
}

}  // namespace conatus::engine::core
