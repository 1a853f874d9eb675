#include <algorithm>

#include "stdlib/navigation/training.h"
#include "tests/navigation/support.h"

namespace conatus::navigation {
namespace {

using enum Action;

Clone five_samples() {
  return Clone::from_recordings("five.csv",
                                {{{2, 0, 180}, forward, forward},
                                 {{4, 90, -90}, forward, forward_left},
                                 {{4, 80, -60}, left, left},
                                 {{5, 100, -80}, left, left},
                                 {{10, -170, 10}, forward, right}},
                                {1, 2});
}

std::vector<double> distances(const Clone& clone, const State& state, Action previous) {
  std::vector<double> by_row(clone.samples().size());
  for (const auto& [distance, row] :
       clone.index().nearest(clone.query_for(state, previous), by_row.size()))
    by_row[row] = distance;
  return by_row;
}

// Such as "3 left, 1 forward".
std::string actions_in(const Run& run) {
  std::vector<std::string> stretches;
  for (auto first = run.frames.begin(); first->action != none;) {
    const auto next = std::find_if(first, run.frames.end(),
                                   [&](const Frame& each) { return each.action != first->action; });
    stretches.push_back(fmt::format("{} {}", next - first, motion_of(first->action).name));
    first = next;
  }
  return fmt::format("{}", fmt::join(stretches, ", "));
}

TEST(State, IsTheSameInAnyFrame) {
  EXPECT_THAT(parts_of(state_of({{1, 5}, -90}, {{1, 2}, 0})), is_near({3, 90, -90}));
  EXPECT_THAT(parts_of(state_of({{-2, 2}, 0}, {{1, 2}, 90})), is_near({3, 90, -90}));
  EXPECT_EQ(facing_error({3, 90, -90}), 0);
  EXPECT_EQ(facing_error({3, 0, 170}), 10);
}

TEST(State, AStepTurnsAndThenMoves) {
  const Pose pose = after({{1, 1}, 86}, backward_left, {});
  EXPECT_THAT((std::vector{pose.position.x, pose.position.y, pose.heading}),
              is_near({1, 0.95, 90}));
  EXPECT_EQ(after({{}, -178}, right, {}).heading, 178);
}

TEST(Clone, TakesItsConstantsFromTheRecordings) {
  const Clone clone = five_samples();
  EXPECT_THAT((std::vector{clone.origin().rho_max, clone.origin().lambda, clone.settings.goal}),
              is_near({10, 0.0136, 1.75}));
}

TEST(Clone, ChoosesAsTheTestVectorsSay) {
  Clone clone = five_samples();
  EXPECT_THAT(distances(clone, {4, 90, -90}, forward),
              is_near({1.2, 0, 0.088183, 0.128792, 1.773648}));
  EXPECT_EQ(clone.choose({4, 90, -90}, forward), forward_left);
  EXPECT_NEAR(distances(clone, {9, 170, 0}, none)[4], 0.137750, 1e-6);
  EXPECT_EQ(clone.choose({9, 170, 0}, none), right);
  for (const std::size_t k : {3U, 50U}) {
    clone.settings.k = k;
    EXPECT_EQ(clone.choose({4, 90, -90}, forward), left);
  }
}

TEST(Clone, TiesGoToTheEarlierSampleAndThenTheEarlierAction) {
  Clone clone =
      Clone::from_recordings("", {{{3, 170, 0}, none, right}, {{3, -170, 0}, none, backward}}, {1});
  EXPECT_EQ(clone.choose({3, 180, 0}, none), right);
  clone.settings.k = 2;
  EXPECT_EQ(clone.choose({3, 180, 0}, none), backward);
}

TEST(Clone, ThePrintedMetricPutsEqualAnglesFarthestApart) {
  Clone clone = five_samples();
  clone.settings.printed_metric = true;
  EXPECT_NEAR(distances(clone, {4, 90, -90}, forward)[1], 2, 1e-6);
}

TEST(Clone, ArrivesNearInFrontAndFacing) {
  const Clone clone = five_samples();
  EXPECT_TRUE(clone.has_arrived({1.75, 60, -165}));
  EXPECT_FALSE(clone.has_arrived({1.76, 0, 180}));
  EXPECT_FALSE(clone.has_arrived({1, -61, 119}));
  EXPECT_FALSE(clone.has_arrived({1, 0, 134}));
}

TEST(Guards, EndAStallWithSamplesThatMoveForward) {
  Clone clone = Clone::from_recordings(
      "", {{{5, 0, 0}, left, left}, {{20, 0, 0}, left, backward}, {{20, 0, 0}, left, forward}},
      {1});
  clone.settings.step_metres = 0.04;  // So that the escape leaves the anchor where it is.
  clone.settings.step_limit = 140;
  EXPECT_EQ(actions_in(simulate(clone, {5, 0, 0})),
            "60 left, 10 forward, 50 left, 10 forward, 10 left");
  clone.settings.guards = false;
  EXPECT_EQ(actions_in(simulate(clone, {5, 0, 0})), "140 left");
}

TEST(Guards, AStallWithNoWayForwardTimesOut) {
  const auto run = simulate(always("left"), {5, 0, 0});
  EXPECT_EQ(actions_in(run), "1000 left");
  EXPECT_FALSE(run.has_arrived);
}

TEST(Guards, HeadForTheTargetWhileOutOfRange) {
  Clone clone = always("backward");
  clone.settings.step_limit = 31;
  EXPECT_EQ(actions_in(simulate(clone, {20.99, 0, 131})), "10 left, 21 forward");
  EXPECT_EQ(actions_in(simulate(clone, {20.12, 0, -165})).substr(0, 30),
            "2 right, 3 forward, 1 backward");
  clone.settings.guards = false;
  EXPECT_EQ(actions_in(simulate(clone, {21, 0, 131})), "31 backward");
}

TEST(Obstacles, ADetourTurnsAwayFromTheCentre) {
  const auto first_action = [](const Disc& disc) {
    return simulate(always("forward"), {10, 0, 180}, {{disc}}).frames.front().action;
  };
  EXPECT_EQ(first_action({{9, 0}, 0.5}), left);
  EXPECT_EQ(first_action({{9, 0.79}, 0.5}), left);
  EXPECT_EQ(first_action({{9, -0.79}, 0.5}), right);
  EXPECT_EQ(first_action({{9, -0.81}, 0.5}), forward);
  EXPECT_EQ(first_action({{8.21, 0}, 0.5}), left);
  EXPECT_EQ(first_action({{8.19, 0}, 0.5}), forward);
  EXPECT_EQ(first_action({{10.1, 0}, 0.5}), forward);
}

TEST(Obstacles, ADetourKeepsItsSideAndLastsTenForwardSteps) {
  const Clone clone = always("forward_right");
  const Pose agent{{10, 0}, 180};
  Memory memory;
  const auto next = [&](const std::vector<Disc>& discs) {
    return steer(clone, agent, {}, discs, memory);
  };
  EXPECT_EQ(next({{{9, 0.2}, 0.5}}), left);
  EXPECT_EQ(next({}), forward);
  EXPECT_EQ(next({{{9, -0.2}, 0.5}}), left);
  EXPECT_EQ(memory.previous, forward_right);
  for (int step = 0; step < 10; ++step) EXPECT_EQ(next({}), forward);
  EXPECT_EQ(next({}), forward_right);
}

TEST(Obstacles, OnlyMovesAreOverruled) {
  const auto first_action = [](const char* action, const Disc& disc) {
    return simulate(always(action), {10, 0, 180}, {{disc}}).frames.front().action;
  };
  EXPECT_EQ(first_action("backward_left", {{10.89, 0}, 0.5}), forward);
  EXPECT_EQ(first_action("backward_left", {{10.91, 0}, 0.5}), backward_left);
  EXPECT_EQ(first_action("right", {{9, 0}, 0.5}), right);
}

TEST(Simulation, ReportsIntrusionsAndCollisions) {
  Clone clone = always("forward");
  const Scene scene{{{{5, 0}, 0.5}}};
  EXPECT_FALSE(simulate(clone, {10, 0, 180}, scene).has_collided);
  clone.settings.avoidance = false;
  const auto through_disc = simulate(clone, {10, 0, 180}, scene);
  EXPECT_TRUE(through_disc.has_collided && through_disc.has_arrived && !through_disc.has_intruded);
  EXPECT_TRUE(simulate(clone, {10, 180, 0}).has_intruded);
}

TEST(Simulation, TheTargetWalksUntilTheAgentIsNear) {
  Clone clone = always("left");
  clone.settings.step_limit = 20;
  const Scene scene{.target_speed = 0.3, .target_turn = 10, .target_waits = 3};
  const Pose target = simulate(clone, {5, 90, 0}, scene).frames.back().target;
  EXPECT_NEAR(target.heading, 10, 1e-9);
  EXPECT_NEAR(distance_between(target.position, {}), 0.3, 0.001);
  EXPECT_EQ(simulate(clone, {2.9, 90, 0}, scene).frames.back().target.position.x, 0);
}

TEST(Simulation, EvaluatesFromAGrid) {
  Clone clone = always("left");
  clone.settings.step_limit = 1;
  const auto runs = evaluate(clone);
  ASSERT_EQ(runs.size(), 324);
  const auto start = [&](std::size_t run) {
    return parts_of(state_of(runs[run].frames[0].agent, {}));
  };
  EXPECT_THAT(start(1), is_near({5, -160, -120}));
  EXPECT_THAT(start(90), is_near({7.5, -120, -160}));
  EXPECT_THAT(start(323), is_near({12.5, 160, 160}));
}

TEST(Training, GeneralisationAppendsOnlyRunsThatArrive) {
  Clone clone = always("forward");
  clone.settings.round_runs = 2;
  // From 4.02 m facing the target, and then from 9 m facing away.
  const std::vector<double> draws = {0.002, 0.5, 0, 0.5, 0.5, 0.5};
  std::size_t next = 0;
  const Clone trained = generalised(clone, [&] { return draws.at(next++); });
  const std::vector<Sample>& samples = trained.samples();
  ASSERT_EQ(samples.size(), 1 + 56);
  EXPECT_EQ(std::ranges::count_if(samples, &Sample::is_generated), 56);
  EXPECT_THAT(parts_of(samples[1].state), is_near({4.02, 0, 180}));
  EXPECT_EQ(samples[1].previous, none);
  EXPECT_EQ(samples[2].previous, forward);
  EXPECT_EQ(trained.origin().lambda, clone.origin().lambda);
  EXPECT_EQ(clone.samples().size(), 1);
}

TEST(Training, QuantisationKeepsTheMeanOfEachGroup) {
  const Clone clone = Clone::from_recordings("",
                                             {{{9.1, 21, -1}, left, left, true},
                                              {{2, 0, 0}, left, left, true},
                                              {{9.4, 39, -19}, left, left},
                                              {{9.1, 21, -1}, left, right},
                                              {{9.1, 21, -1}, right, left},
                                              {{9.1, 19, -1}, left, left},
                                              {{9.1, 21, 0}, left, left}},
                                             {1});
  const Clone smaller = quantised(clone);
  ASSERT_EQ(smaller.samples().size(), 6);
  EXPECT_THAT(parts_of(smaller.samples()[0].state), is_near({9.25, 30, -10}));
  EXPECT_FALSE(smaller.samples()[0].is_generated);
  EXPECT_TRUE(smaller.samples()[1].is_generated);
  EXPECT_EQ(smaller.origin().rho_max, 9.4);
}

}  // namespace
}  // namespace conatus::navigation
