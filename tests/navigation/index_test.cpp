#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "stdlib/knn/angle.h"
#include "tests/navigation/support.h"

namespace conatus::navigation {
namespace {

using knn::Kind;

// A random table. Coarse ones are full of ties, and angles crowd the wrap and go beyond it.
struct RandomTable {
  explicit RandomTable(std::uint64_t seed) : dice(seed), coarseness(seed % 3) {
    constexpr std::array weights = {0.0, 0.0136, 1.0, 1.0, 1.0, 7.5};
    columns.resize(1 + dice.below(5));
    for (knn::Column& column : columns)
      column = {static_cast<Kind>(dice.below(3)), weights.at(dice.below(weights.size()))};
    rows = 1 + dice.below(seed % 5 == 0 ? 30 : 1500);
    for (std::size_t row = 0; row < rows; ++row)
      for (const knn::Column& column : columns) values.push_back(draw(column.kind));
  }

  double draw(Kind kind) {
    if (kind == Kind::categorical) return static_cast<double>(dice.below(1 + dice.below(6)));
    if (kind == Kind::linear) return coarseness > 0 ? std::floor(dice() * 6) / 10 : dice() * 3;
    const double turns = 360 * (static_cast<double>(dice.below(5)) - 2);
    const double angle = dice.below(2) == 0 ? 170 + (dice() * 20) : dice() * 360;
    const double grain = coarseness == 1 ? 5 : 45;
    return turns + (coarseness > 0 ? grain * std::round(angle / grain) : angle);
  }

  std::vector<double> query() {
    std::vector<double> drawn;
    drawn.reserve(columns.size());
    for (const knn::Column& column : columns)
      drawn.push_back(dice.below(8) == 0 ? knn::any : draw(column.kind));
    return drawn;
  }

  // As the manual gives it.
  [[nodiscard]] double distance(const std::vector<double>& from, std::size_t row) const {
    double sum = 0;
    for (std::size_t each = 0; each < columns.size(); ++each) {
      const double gap = from[each] - values[(row * columns.size()) + each];
      const std::array terms = {std::abs(gap), (1 - std::cos(gap * std::numbers::pi / 180)) / 2,
                                gap != 0 ? 1.0 : 0.0};
      if (!std::isnan(gap))
        sum += columns[each].weight * terms.at(static_cast<std::size_t>(columns[each].kind));
    }
    return sum;
  }

  Dice dice;
  std::uint64_t coarseness;
  std::vector<knn::Column> columns;
  std::size_t rows = 0;
  std::vector<double> values;
};

TEST(Index, ReturnsExactlyWhatAScanDoes) {
  int tied_cuts = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    RandomTable table(seed);
    const knn::Index index(table.columns, table.values);
    for (int trial = 0; trial < 40; ++trial) {
      const std::vector<double> query = table.query();
      const std::size_t count = 1 + table.dice.below(trial % 4 == 0 ? 60 : 3);
      knn::Filter allows;
      if (trial % 3 == 0) allows = [](std::size_t row) { return row % 7 > 4; };
      std::vector<knn::Neighbour> expected = index.scan(query, count + 1, allows);
      if (expected.size() > count) {
        tied_cuts += expected[count].distance == expected[count - 1].distance ? 1 : 0;
        expected.pop_back();
      }
      ASSERT_EQ(index.nearest(query, count, allows), expected) << seed << ", " << trial;
    }
  }
  EXPECT_GT(tied_cuts, 3000);  // Or the test would say little about ties.
}

TEST(Index, TheScanFollowsTheFormulaAndPrefersEarlierRows) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    RandomTable table(seed);
    const knn::Index index(table.columns, table.values);
    const std::vector<double> query = table.query();
    std::vector<knn::Neighbour> all = index.scan(query, table.rows + 5);
    ASSERT_EQ(all.size(), table.rows);
    for (const auto& [distance, row] : all) ASSERT_NEAR(distance, table.distance(query, row), 1e-9);
    std::ranges::sort(all, {}, &knn::Neighbour::row);
    std::ranges::stable_sort(all, {}, &knn::Neighbour::distance);
    all.resize(std::min<std::size_t>(table.rows, 9));
    ASSERT_EQ(index.scan(query, 9), all) << seed;
  }
}

TEST(Index, AnglesWrapToTheHalfOpenRange) {
  EXPECT_EQ(knn::wrap(-180), 180);
  EXPECT_EQ(knn::wrap(540), 180);
  EXPECT_EQ(knn::wrap(181), -179);
  EXPECT_FALSE(std::signbit(knn::wrap(-360)));
}

const std::string weather =
    "knn.table([linear(heat, 0.1), angular(wind), categorical(sky, 0.5)],"
    " [row([20, 350, clear], sail), row([20, 10, clear], swim), row([10, 180, grey], read),"
    "  row([21, 10, \"clear\"], swim)], T); ";

TEST(Knn, FindsNeighboursAndVotes) {
  Host host;
  const auto result = [&](const std::string& body) { return host.result_of(weather + body); };
  EXPECT_EQ(result("knn.nearest(T, [15, 180, fog], 1, N); .print(N)"), "[neighbour(read,1,2)]");
  EXPECT_EQ(result("knn.nearest(T, [_, _, \"grey\"], 2, N); .print(N)"),
            "[neighbour(read,0,2),neighbour(sail,0.5,0)]");
  EXPECT_EQ(result("knn.nearest(T, [0, 0, grey], 99, N); .print(.length(N))"), "4");
  // Rows 0 and 1 tie across the wrap, until row 3 votes too.
  EXPECT_EQ(result("for (.range(K, 1, 3)) { knn.vote(T, [20, 360, clear], K, L); .print(L) }"),
            "sail; sail; swim");
  EXPECT_EQ(result("knn.vote(T, [100000, 10, clear], 3, L); .print(L)"), "swim");
}

TEST(Knn, LoadsATableFromAFile) {
  Host host;
  host.add_source("days.csv",
                  "My days\nPlan;Wind;Day;Heat;Sky\nsail;350;1;20,5;Clear\nread;90;2;9;3\n");
  const std::string load =
      R"(knn.load("days.csv", [linear(heat), angular(wind), categorical(sky)], plan, T); )";
  EXPECT_EQ(host.result_of(load + "knn.nearest(T, [20, -10, clear], 1, N); .print(N)"),
            "[neighbour(\"sail\",0.5,0)]");
  EXPECT_EQ(host.result_of(load + "knn.vote(T, [_, _, 3], 1, L); .print(L)"), "read");
  EXPECT_THAT(host.result_of(R"(knn.load("days.csv", [linear(sky)], plan, T))"),
              HasSubstr("days.csv:3: sky needs a finite number, but is \"Clear\""));
}

TEST(Knn, BadArgumentsNameTheField) {
  Host host;
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"knn.table([], [row([], a)], T)", "Columns needs at least one column"},
           {"knn.table([linear(x)], [], T)", "Rows needs at least one row"},
           {"knn.table([round(x)], [row([1], a)], T)", "a column needs linear, angular or"},
           {"knn.table([linear(x, -1)], [row([1], a)], T)",
            "the weight of x needs a number from 0"},
           {"knn.table([linear(x)], [[1, a]], T)", "row 0 needs row([x], Label), but got [1,a]"},
           {"knn.table([linear(x)], [row([1], _)], T)", "row 0 needs a label, but is unbound"},
           {"knn.table([linear(x)], [row([1], a), row([b], a)], T)", "x in row 1 needs a number"},
           {weather + "knn.vote(T, [1, 2], 1, L)", "Query needs [heat, wind, sky], but got [1,2]"},
           {weather + "knn.vote(T, [1, north, a], 1, L)", "wind needs a number"},
           {weather + "knn.vote(T, [1, 2, f(x)], 1, L)", "sky needs an atom, a string or a number"},
           {weather + "knn.vote(T, [1, 2, a], 0, L)", "K needs a whole number from 1"},
           {"knn.vote(days, [1], 1, L)", "Table needs a table from knn.table or knn.load"}})
    EXPECT_THAT(host.result_of(body), HasSubstr(message));
}

}  // namespace
}  // namespace conatus::navigation
