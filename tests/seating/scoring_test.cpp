// Table scores, features from geometry, and the location factors.
#include <array>

#include "tests/seating/cafe.h"

namespace conatus::test {
namespace {

void expect_best(Cafe& cafe, const std::string& who, int size, const std::string& table,
                 double value) {
  const Value best =
      cafe.ask("seating.rank(cafe, [" + who + "], " + std::to_string(size) + ", [X | _])");
  EXPECT_EQ(best[0].text(), table) << who;
  EXPECT_NEAR(best[1].number(), value, 1e-6) << who;
}

double value_of(Cafe& cafe, const std::string& table, const std::string& who, int size) {
  return cafe
      .ask("seating.rank(cafe, [" + who + "], " + std::to_string(size) +
           ", Ranking) & .member(value(" + table + ", X), Ranking)")
      .number();
}

// Skips the choice.
void seat_at(Cafe& cafe, const std::string& agent, const std::string& table) {
  cafe.add(agent, "!sit. +!sit <- seating.party.enter(cafe, " + agent + ", [" + agent +
                      "], []); seating.party.claim(" + table +
                      "); seating.party.settle; seating.party.take_chair([0, 0], _, _).");
  cafe.run();
}

TEST(Affinity, MatchesTheWorkedExample) {
  Cafe cafe;
  const auto score = [&](const std::string& arguments) {
    return cafe.ask("seating.affinity(" + arguments + ", X)").number();
  };
  EXPECT_NEAR(score("[0.5, 0.9, 0.1], [0.5, 0.8, 0.5, 0]"), 0.164750, 1e-6);
  EXPECT_NEAR(score("selfconscious, [0.5, 0.8, 0, 0]"), 0.110583, 1e-6);
  EXPECT_NEAR(score("selfconscious, [1, 1, 1, 1]"), 0.285833, 1e-6);
  EXPECT_NEAR(score("[1, 1, 1], [1, 1, 1, 1]"), 0.491667, 1e-6);
  EXPECT_NEAR(score("neutral, [1, 1, 1, 1]"), 0.4 * 0.491667, 1e-6);
}

TEST(Features, ComeFromGeometry) {
  Cafe cafe;
  const std::vector<std::pair<std::string, std::array<double, 4>>> expected = {
      {"t1", {0.75, 0.3162, 0.3162, 0}}, {"t2", {0.75, 0.5883, 0.5883, 0}},
      {"t3", {0.75, 1, 1, 0}},           {"t4", {0, 0.4650, 0.5262, 0}},
      {"t5", {0.75, 0.6260, 0.9806, 0}}, {"b1", {0.75, 0, 0.5883, 1}},
      {"b2", {0.75, 0, 0.4385, 1}}};
  for (const auto& [table, features] : expected) {
    const Value found = cafe.ask("seating.table(cafe, " + table + ", _, X, _)");
    for (std::size_t index = 0; index < features.size(); ++index)
      EXPECT_NEAR(found[index].number(), features.at(index), 1e-4) << table;
  }
}

TEST(Features, AuthoredOnesWinAndZeroDenominatorsGiveZero) {
  const auto features = [](const std::string& room) {
    return Cafe(room).ask("seating.table(cafe, t, _, X, _)").to_string();
  };
  const std::string room = "size(8, 8), entrance(0, 4), table(t, [position(2, 4), seats(1)";
  EXPECT_EQ(features(room + "])"), "[0.5,1,1,0]");
  EXPECT_EQ(features(room + "]), corner(-1, -1)"), "[0.25,1,1,0]");
  EXPECT_EQ(features(room + "]), counter(2, 4)"), "[0.5,0,1,0]");
  EXPECT_EQ(features(room + ", perimeter(0.1), distance(0.3)])"), "[0.1,0.3,0.3,0]");
  EXPECT_EQ(features(room + ", bar(true), privacy(0.2)])"), "[0.5,0.2,1,1]");
  EXPECT_EQ(features("size(0, 0), entrance(0, 0), table(t, [position(0, 0), seats(1)])"),
            "[0,0,0,0]");
}

TEST(Ranking, InTheEmptyCafe) {
  Cafe cafe;
  expect_best(cafe, "profile(selfconscious)", 1, "b1", 0.133946);
  expect_best(cafe, "profile(private)", 1, "t3", 0.128750);
  expect_best(cafe, "profile(barfly)", 1, "b1", 0.092881);
  expect_best(cafe, "profile(selfconscious)", 2, "t5", 0.222359);
  expect_best(cafe, "profile(selfconscious)", 4, "t3", 0.256875);
  EXPECT_EQ(cafe.ask("seating.rank(cafe, [], 5, X)").to_string(), "[]");
}

TEST(Ranking, LeavesOutAnOccupiedTable) {
  Cafe cafe;
  seat_at(cafe, "sam", "t3");
  expect_best(cafe, "profile(selfconscious)", 4, "t2", 0.176603);
  expect_best(cafe, "profile(private), friends([sam])", 1, "b1", 0.121432);
}

TEST(Ranking, KeepsWorthlessTablesInTheirOrder) {
  EXPECT_EQ(Cafe().ask("seating.rank(cafe, [profile([0, 0, 0])], 4, X)").to_string(),
            "[value(t2,0),value(t3,0),value(t4,0),value(b2,0)]");
}

TEST(Ranking, AFriendOpensATableInExtendedMode) {
  Cafe cafe(reference_cafe, "beta(0.2)");
  seat_at(cafe, "sam", "t2");
  expect_best(cafe, "profile(selfconscious)", 1, "b1", 0.201918);
  expect_best(cafe, "profile(selfconscious), friends([sam])", 1, "t2", 0.358464);
  EXPECT_GT(value_of(cafe, "t2", "friends([sam])", 3), 0);
  EXPECT_THAT(cafe.query("owner",
                         "seating.rank(cafe, [friends([sam])], 4, Ranking) & "
                         ".member(value(t2, _), Ranking)"),
              IsEmpty());
}

TEST(LocationFactors, EachAlone) {
  const auto factor = [](const std::string& weights, const std::string& table) {
    Cafe cafe(R"(size(10, 10), entrance(0, 0), weather(0.9), beta(1), friend_weight_alone(0),
                 table(near, [position(3, 0), seats(1), view(overview), access(0.25)]),
                 table(out, [position(3, -1.5), seats(1), outdoors(true), view(window)]),
                 table(far, [position(6, 0), seats(1)]))",
              "weights(" + weights + ")");
    seat_at(cafe, "sam", "far");
    return value_of(cafe, table, "profile([0, 0, 0])", 1);
  };
  EXPECT_DOUBLE_EQ(factor("1, 0, 0, 0, 0, 0", "near"), 0.5);
  EXPECT_DOUBLE_EQ(factor("0, 1, 0, 0, 0, 0", "near"), 0.5);
  EXPECT_DOUBLE_EQ(factor("0, 1, 0, 0, 0, 0", "out"), 1);
  EXPECT_NEAR(factor("0, 0, 1, 0, 0, 0", "near"), 0.1, 1e-12);
  EXPECT_DOUBLE_EQ(factor("0, 0, 1, 0, 0, 0", "out"), 0.9);
  EXPECT_DOUBLE_EQ(factor("0, 0, 0, 1, 0, 0", "near"), 0.5);
  EXPECT_DOUBLE_EQ(factor("0, 0, 0, 0, 1, 0", "near"), 0.5);
  EXPECT_DOUBLE_EQ(factor("0, 0, 0, 0, 0, 1", "near"), 0.25);
  EXPECT_DOUBLE_EQ(factor("0, 0, 0, 0, 0, 0", "near"), 0);
}

TEST(LocationFactors, AFriendWeighsLessToAGroup) {
  Cafe cafe("size(4, 4), entrance(0, 0), table(t, [position(2, 2), seats(4)])", "beta(1)");
  seat_at(cafe, "sam", "t");
  // With no other table, spacing and neighbours are 1; so is access, and weather is 0.5.
  EXPECT_DOUBLE_EQ(value_of(cafe, "t", "profile([0, 0, 0]), friends([sam])", 1), (3.5 + 6) / 12);
  EXPECT_DOUBLE_EQ(value_of(cafe, "t", "profile([0, 0, 0]), friends([sam])", 2), (3.5 + 2) / 8);
}

TEST(Settings, ChangeTheScore) {
  Cafe cafe(reference_cafe, "loose_fit(1), bar_affinity(0, 0, 0, 0.6)");
  expect_best(cafe, "profile(private)", 1, "t3", 0.2575);
  expect_best(cafe, "profile([0, 0, 1])", 1, "b1", 0.05);
}

}  // namespace
}  // namespace conatus::test
