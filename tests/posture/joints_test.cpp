#include <algorithm>
#include <cmath>
#include <random>

#include "stdlib/posture/terms.h"
#include "stdlib/posture/variation.h"
#include "tests/posture/support.h"

namespace conatus::posture {
namespace {

double distance_between(const Quaternion& p, const Quaternion& q) {
  const auto apart = [&](double sign) {
    return std::hypot(p.w - (sign * q.w),
                      std::hypot(p.x - (sign * q.x), p.y - (sign * q.y), p.z - (sign * q.z)));
  };
  return std::min(apart(1), apart(-1));
}

Quaternion opposite(const Quaternion& q) { return {-q.w, -q.x, -q.y, -q.z}; }

Quaternion blended_by_action(const Quaternion& rest, const std::vector<Contribution>& parts) {
  std::vector<Value> terms;
  terms.reserve(parts.size());
  for (const Contribution& part : parts)
    terms.push_back(literal("w", part.weight, term_for(part.orientation)));
  test::Host host;
  const Value result =
      Value::parse(host.result_of("posture.blend(" + term_for(rest).to_source() + ", " +
                                  Value(terms).to_source() + ", Q); .print(Q)"));
  return {result[0].number(), result[1].number(), result[2].number(), result[3].number()};
}

TEST(Blend, GivesTheKnownResults) {
  const auto check = [](const Quaternion& rest, const std::vector<Contribution>& parts,
                        const Quaternion& expected) {
    EXPECT_LT(distance_between(blended_by_action(rest, parts), expected), 1e-6);
  };
  const Quaternion quarter = from_degrees({90, 0, 0});
  check({}, {{0.5, quarter}}, {0.923880, 0.382683, 0, 0});
  check({}, {{1, from_degrees({30, 0, 0})}, {1, opposite(from_degrees({60, 0, 0}))}},
        {0.923880, 0.382683, 0, 0});
  check({}, {{0.5, quarter}, {0.5, from_degrees({0, 90, 0})}}, {0.849710, 0.372822, 0.372822, 0});
  const double along = std::sqrt(0.375);
  const double across = std::sqrt(0.125);
  check(from_degrees({0, 0, 90}), {{0.5, {along, across, across, along}}},
        {0.683013, 0.183013, 0.183013, 0.683013});
  check(quarter, {}, quarter);
  check(quarter, {{0, {}}, {1, quarter}}, quarter);
  check({}, {{1e308, quarter}, {1e308, quarter}}, quarter);
}

TEST(Blend, IgnoresOrderAndSignAndStaysWithinItsParts) {
  std::mt19937 bits(1);
  const auto fraction = [&] { return static_cast<double>(bits()) / 0x1p32; };
  const auto rotation = [&] {
    return from_degrees({(fraction() * 400) - 200, (fraction() * 400) - 200, fraction() * 200});
  };
  for (std::size_t trial = 0; trial < 2000; ++trial) {
    const Quaternion rest = rotation();
    std::vector<Contribution> parts(1 + (trial % 4));
    double furthest = 0;
    for (Contribution& part : parts) {
      part = {fraction(), rotation()};
      furthest = std::max(furthest, distance_between(rest, part.orientation));
    }
    const Quaternion result = blend(rest, parts);
    EXPECT_NEAR(distance_between(result, {0, 0, 0, 0}), 1, 1e-12);
    EXPECT_LE(distance_between(rest, result), furthest + 1e-12);
    std::ranges::reverse(parts);
    parts[0].orientation = opposite(parts[0].orientation);
    EXPECT_LT(distance_between(blend(rest, parts), result), 1e-12);
  }
}

TEST(Blend, NamesWhatIsWrong) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"[1,0,0], []", "Rest needs a quaternion [W,X,Y,Z], but got [1,0,0]"},
           {"[1,0,0,x], []", "Rest needs a quaternion"},
           {"[0,0,0,0], []", "Rest needs a quaternion of length 1"},
           {"[1,0,0,0], [w(1,[1,0,0,0]), 3]", "item 2 of Postures needs w(Weight, Quaternion)"},
           {"[1,0,0,0], [w(-1,[1,0,0,0])]", "item 1 of Postures needs a weight from 0 up"},
           {"[1,0,0,0], [w(1,[0,1,0,0])]", "180 degrees from Rest"}}) {
    EXPECT_THAT(test::Host().result_of("posture.blend(" + arguments + ", _)"), HasSubstr(message));
  }
}

TEST(Pose, WeighsEachPostureByItsTypeAndShareAndMirrorsPairs) {
  const std::vector<double> shares = {0.75, 0.25, 1};
  const auto joints = pose(repertoire_from(small_repertoire), {0.8, 0, 1, 1, 1, 1}, shares);
  EXPECT_LT(distance_between(joints.at(0), from_degrees({24, 0, 0})), 1e-12);
  EXPECT_LT(distance_between(joints.at(1), from_degrees({2, 4, 6})), 1e-12);
  EXPECT_LT(distance_between(joints.at(2), from_degrees({2, -4, -6})), 1e-12);
}

TEST(Pose, TurnsFromAJointsOwnRest) {
  const Repertoire repertoire = repertoire_from(R"(version = 1
    joints.neck.rest = [100, 0, 0]
    postures.nod = { type = "close", rotations.neck = [180, 0, 0] })");
  const std::vector<double> shares = {1};
  EXPECT_LT(distance_between(pose(repertoire, {0.5}, shares)[0], from_degrees({140, 0, 0})), 1e-12);
}

TEST(Variation, StartsInProportionToTheStyle) {
  EXPECT_THAT(Variation(profile_from("style.nod = 3"), 1, 50).shares_at(54.9),
              Pointwise(DoubleNear(1e-12), {0.75, 0.25, 1.0}));
  EXPECT_THAT(Variation(profile_from("style = { nod = 1e308, reach = 1e308 }"), 1, 0).shares_at(0),
              ElementsAre(0.5, 0.5, 1));
  EXPECT_THAT(Variation(profile_from("style = { nod = 0, turn = 0 }"), 1, 0).shares_at(99),
              ElementsAre(0, 1, 0));
  EXPECT_THAT(Variation(profile_from("variation.enabled = false"), 1, 0).shares_at(99),
              ElementsAre(0.5, 0.5, 1));
}

TEST(Variation, FadesLinearlyForASecondEveryFiveToFifteen) {
  Variation variation(profile_from(""), 7, 0);
  std::vector<double> starts = {0};
  std::vector<double> changes;
  double before = 0.5;
  for (int tick = 1; tick < 40'000; ++tick) {
    const std::vector<double> shares = variation.shares_at(tick / 20.0);
    ASSERT_NEAR(shares[0] + shares[1], 1, 1e-12);
    if (shares[0] != before) {
      if (changes.empty()) starts.push_back(tick / 20.0);
      changes.push_back(shares[0] - before);
    } else if (!changes.empty()) {
      ASSERT_EQ(changes.size(), 21U);  // The first and the last are parts of a tick.
      ASSERT_NEAR(changes[1], changes[19], 1e-9);
      changes.clear();
    }
    before = shares[0];
  }
  std::vector<double> gaps;
  for (std::size_t index = 1; index < starts.size(); ++index)
    gaps.push_back(starts[index] - starts[index - 1]);
  EXPECT_NEAR(std::ranges::min(gaps), 5.2, 0.25);
  EXPECT_NEAR(std::ranges::max(gaps), 14.8, 0.25);
}

TEST(Variation, DependsOnTheSeedAndNotOnWhenItIsAsked) {
  const auto profile = profile_from("");
  Variation watched(profile, 1, 0);
  for (int second = 0; second < 100; ++second) static_cast<void>(watched.shares_at(second));
  EXPECT_EQ(watched.shares_at(100), Variation(profile, 1, 0).shares_at(100));
  EXPECT_NE(watched.shares_at(100), Variation(profile, 2, 0).shares_at(100));
}

}  // namespace
}  // namespace conatus::posture
