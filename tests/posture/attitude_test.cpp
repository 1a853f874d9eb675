#include "stdlib/posture/attitude.h"

#include <cmath>
#include <random>

#include "tests/posture/support.h"

namespace conatus::posture {
namespace {

struct Couple {
  Couple(const std::string& one, const std::string& other)
      : first(profile_from(one), 0.1), second(profile_from(other), 0.1) {}

  std::array<double, 2> affiliations_after(int steps) {
    run_steps(first, &second, steps);
    return {first.attitude()[affiliation], second.attitude()[affiliation]};
  }
  [[nodiscard]] double gain() const { return loop_gain(first.profile(), second.profile()); }

  Disposition first;
  Disposition second;
};

auto are(double first, double second) {
  return ElementsAre(DoubleNear(first, 1e-6), DoubleNear(second, 1e-6));
}

constexpr const char* undamped = "time_constant = 1e-6\n";

TEST(Attitude, MutualLikingStepByStep) {
  Couple couple(reciprocating(0.4, 0.5), reciprocating(0.2, 0.5));
  EXPECT_THAT(couple.affiliations_after(1), are(0.038065, 0.019033));
  EXPECT_THAT(couple.affiliations_after(1), are(0.073413, 0.038065));
  EXPECT_THAT(couple.affiliations_after(8), are(0.283883, 0.179129));
  EXPECT_THAT(couple.affiliations_after(590), are(0.666667, 0.533333));
  EXPECT_EQ(couple.gain(), 0.25);
}

TEST(Attitude, AChaseCyclesUnlessItIsDamped) {
  Couple direct(undamped + reciprocating(0.3, 1.5), undamped + reciprocating(0, -1.5));
  EXPECT_EQ(direct.gain(), 2.25);
  direct.affiliations_after(6);
  for (int lap = 0; lap < 3; ++lap) {
    EXPECT_THAT(direct.affiliations_after(1), are(-1.2, -1.5));
    EXPECT_THAT(direct.affiliations_after(1), are(-1.2, 1.5));
    EXPECT_THAT(direct.affiliations_after(1), are(1.8, 1.5));
    EXPECT_THAT(direct.affiliations_after(1), are(1.8, -1.5));
  }
  Couple damped(reciprocating(0.3, 1.5), reciprocating(0, -1.5));
  EXPECT_THAT(damped.affiliations_after(600), are(0.092308, -0.138462));
}

TEST(Attitude, OneAloneFollowsItsSlidersThroughAnyPause) {
  Disposition alone(
      profile_from(reciprocating(0.4, 2) + "extra_sliders.mood = -1\nstatus.self.mood = 3\n"), 0.1);
  run_steps(alone, nullptr, INT64_MAX);
  EXPECT_THAT(alone.attitude(), are(0.4, -3));
  EXPECT_THAT(alone.types(), Pointwise(DoubleNear(1e-9), PerType{0.4, 0, 0, 1, 0, 1}));
}

TEST(Attitude, TheDominantTypeIsTheFirstOfTheLargest) {
  const auto dominant = [](const std::string& text) {
    Disposition alone(profile_from(undamped + text), 0.1);
    run_steps(alone, nullptr, 1);
    return alone.dominant();
  };
  EXPECT_EQ(dominant("sliders = { liking = 0.099 }"), "neutral");
  EXPECT_EQ(dominant("sliders = { liking = 0.1 }"), "close");
  EXPECT_EQ(dominant("sliders = { liking = 0.1 }\nneutral_below = 0.2"), "neutral");
  EXPECT_EQ(dominant("sliders = { liking = -1, confidence = 1 }"), "distant");
  EXPECT_EQ(dominant("sliders = { confidence = 1 }"), "space_filling");
  EXPECT_EQ(dominant("sliders = { confidence = -1 }\ngains.nervousness = 1.1"), "nervousness");
}

TEST(Attitude, LoopGainUsesThePartnersGainsAndTheLargerAxis) {
  // 0.5 * 2 + max(0.1 + 0.2, 0.3 + 0.4 * 0.5) one way, and 0.25 * 3 the other.
  const Couple couple(
      "gains.relaxation = 3\naffiliation.other.close = 0.1\nstatus.other = { close = 0.7, distant "
      "= -0.5, space_filling = 0.1, relaxation = 0.2, shrinking = -0.3, nervousness = 0.4 }",
      "gains = { distant = 2, nervousness = 0.5 }\naffiliation.other.relaxation = 0.25");
  EXPECT_DOUBLE_EQ(couple.gain(), 1.5 * 0.75);
  EXPECT_EQ(Couple("status.other.close = 1e300", "gains.close = 1e300").gain(), 0);
}

TEST(Attitude, BelowALoopGainOfOneThereIsOneRestingPoint) {
  std::mt19937 bits(1);
  const auto fraction = [&] { return static_cast<double>(bits()) / 0x1p32; };
  const auto random_profile = [&] {
    const auto profile = std::make_shared<Profile>();
    for (Slider& slider : profile->sliders) slider.value = (2 * fraction()) - 1;
    for (double& gain : profile->gains) gain = fraction();
    for (PerType& weights : profile->other_weights) {
      for (double& weight : weights) weight = (2 * fraction()) - 1;
    }
    return profile;
  };
  int checked = 0;
  while (checked < 200) {
    const auto one = random_profile();
    const auto other = random_profile();
    if (loop_gain(*one, *other) >= 0.99) continue;
    ++checked;
    Disposition damped(one, 0.1);
    Disposition damped_partner(other, 0.1);
    run_steps(damped, &damped_partner, 100'000);
    // A step of 100 time constants is undamped. This pair also starts somewhere else.
    Disposition direct(one, 100);
    Disposition direct_partner(other, 100);
    direct.respond({1, 0, 0, 1, 0, 1});
    run_steps(direct, &direct_partner, 10'000);
    EXPECT_THAT(direct.attitude(), Pointwise(DoubleNear(1e-9), damped.attitude()));
  }
}

}  // namespace
}  // namespace conatus::posture
