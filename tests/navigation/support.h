// What the navigation tests have in common.
#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

#include "stdlib/navigation/recordings.h"
#include "tests/interface/host.h"

namespace conatus::navigation {

using test::error_of;
using test::Host;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::StartsWith;

inline const std::string header =
    "trajectory,step,x,y,heading,target_x,target_y,target_heading,action\n";

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  double operator()() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  std::size_t below(std::size_t bound) { return engine_() % bound; }

 private:
  std::mt19937_64 engine_;
};

// A clone that does one thing wherever it is. Its goal is 1.25 m, and its range 20 m.
inline std::string always_recorded(const std::string& action) {
  return header + "1,0,20,0,180,0,0,0," + action + "\n1,1,1,0,180,0,0,0,\n";
}

inline Clone always(const std::string& action) {
  return read_recordings("always.csv", always_recorded(action));
}

inline std::vector<double> parts_of(const State& state) {
  return {state.rho, state.theta, state.alpha};
}

inline auto is_near(const std::vector<double>& expected) {
  return Pointwise(DoubleNear(1e-6), expected);
}

}  // namespace conatus::navigation
