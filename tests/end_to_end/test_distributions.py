"""random.normal and its family."""

import bisect
import math
import statistics

from support import CommandTest

DRAWS = 20000


def poisson(mean):
    return lambda k: math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))


def binomial(n, p):
    return lambda k: k <= n and math.exp(
        math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) + k * math.log(p)
        + (n - k) * math.log(1 - p))


class Distributions(CommandTest):
    def draws(self, call, count=DRAWS):
        result = self.run_source(f"!g. +!g <- for (.range(_, 1, {count})) {{ .print({call}) }}.",
                                 "--seed=1", "--strict")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return [line[4:] for line in result.stdout.splitlines()]

    def numbers(self, call, count=DRAWS):
        return sorted(map(float, self.draws(call, count)))

    def assert_fits(self, gaps):
        """Kolmogorov and Smirnov's test, at one in a thousand."""
        self.assertLess(max(map(abs, gaps)), 1.95 / math.sqrt(DRAWS))

    def test_continuous_ones_have_their_distribution(self):
        for call, below in {
            "uniform(-2, 6)": lambda x: (x + 2) / 8,
            "normal(170, 10)": statistics.NormalDist(170, 10).cdf,
            "lognormal(1, 0.5)": lambda x: statistics.NormalDist(1, 0.5).cdf(math.log(x)),
            "exponential(30)": lambda x: 1 - math.exp(-x / 30),
            "gamma(2, 3)": lambda x: 1 - math.exp(-x / 3) * (1 + x / 3),
            "gamma(0.5, 2)": lambda x: math.erf(math.sqrt(x / 2)),
            "beta(2, 3)": lambda x: 6 * x**2 - 8 * x**3 + 3 * x**4,
            "beta(0.5, 0.5)": lambda x: 2 / math.pi * math.asin(math.sqrt(x)),
            "beta(0.05, 1)": lambda x: x**0.05,
        }.items():
            with self.subTest(call):
                self.assert_fits(below(x) - rank / DRAWS
                                 for rank, x in enumerate(self.numbers("random." + call)))

    def test_counts_have_their_distribution(self):
        for call, chance in {
            "poisson(0.3)": poisson(0.3), "poisson(25)": poisson(25), "poisson(900)": poisson(900),
            "binomial(10, 0.3)": binomial(10, 0.3), "binomial(21, 0.9)": binomial(21, 0.9),
            "binomial(100000, 0.001)": binomial(100000, 0.001),
            "integer(0, 5)": lambda k: (k <= 5) / 6,
            "choice([0, 1, 2, 3], [5, 0, 3, 2])": lambda k: [0.5, 0, 0.3, 0.2][k],
            "choice([0, 1, 2])": lambda k: 1 / 3,
        }.items():
            with self.subTest(call):
                drawn = self.numbers("random." + call)
                self.assertTrue(all(x == int(x) >= 0 and chance(int(x)) for x in drawn))
                self.assert_fits(sum(map(chance, range(k + 1))) - bisect.bisect(drawn, k) / DRAWS
                                 for k in range(int(drawn[-1]) + 1))

    def test_extremes(self):
        for call, value in {"normal(3, 0)": 3, "uniform(2, 2)": 2, "poisson(0)": 0,
                            "binomial(1e15, 1)": 1e15, "binomial(1e15, 0)": 0, "exponential(0)": 0,
                            "binomial(0, 0.5)": 0, "lognormal(0, 0)": 1}.items():
            self.assertEqual(set(self.numbers("random." + call, 20)), {value}, call)
        for call in ("poisson(1e15)", "binomial(1e15, 1 - 1e-9)"):
            self.assertAlmostEqual(self.numbers("random." + call, 9)[4] / 1e15, 1, 6)
        self.assertEqual(set(self.numbers("random.beta(1e-320, 1e-320)", 50)), {0, 1})

    def test_its_own_exponential_function_is_accurate(self):
        for power in (-700, -20.5, -1e-9, 0.3, 1, 55.5, 709):
            drawn = self.numbers(f"random.lognormal({power}, 0)", 1)[0]
            self.assertAlmostEqual(drawn / math.exp(power), 1, delta=5e-16)

    def test_the_numbers_are_the_same_on_every_platform(self):
        calls = ("normal(0, 1)", "lognormal(0, 1)", "exponential(1)", "gamma(0.7, 1)", "beta(2, 5)",
                 "poisson(1000)", "binomial(1000, 0.3)")
        self.assertEqual(self.draws(", \" \", ".join("random." + each for each in calls), 1), [
            "-1.3660857748823838 0.783074189778259 1.1904190262397454 0.8302636424708535 "
            "0.2134866578212861 1033 318"])

    def test_an_agent_is_not_disturbed_by_the_draws_of_another(self):
        self.write("b.asl", "!g. +!g <- for (.range(_, 1, 99)) { _ = random.normal(0, 1) }.")
        alone = self.draws("random.normal(0, 1)", 5)
        together = self.conatus("run", "b.asl", "a.asl", "--seed=1").stdout
        self.assertEqual(together.replace("[a] ", "").split(), alone)

    def test_a_wrong_argument_is_named(self):
        for call, expected in {
            "normal(0, -1)": "not negative for Deviation",
            "normal(1 / 0, 1)": "finite number for Mean",
            "binomial(2.5, 0.5)": "for Count", "binomial(2, 1.5)": "from 0 to 1 for Chance",
            "gamma(0, 1)": "above zero for Shape", "uniform(2, 1)": "not below Least for Most",
            "choice([])": "not empty for List", "choice([a, b], [1])": "a weight for each item",
            "choice([a], [0])": "sum above zero", "choice([a], [-1])": "not negative for Weights",
            "poisson(x)": "a number for Mean",
        }.items():
            result = self.run_source(f"!g. +!g <- .print(random.{call}).", "--strict")
            self.assertEqual(result.returncode, 1, call)
            self.assertIn(expected, result.stderr)
