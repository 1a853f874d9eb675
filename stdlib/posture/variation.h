// Shifts a character between postures that mean the same.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "stdlib/data/random_stream.h"
#include "stdlib/posture/profile.h"

namespace conatus::posture {

// Times are in seconds. What it gives depends on the seed and the time, not on how often it is
// asked.
class Variation {
 public:
  // To be restored.
  Variation() = default;
  Variation(std::shared_ptr<const Profile> profile, std::uint64_t seed, double start);

  // Each basic posture's part of its type. Time must not go back.
  [[nodiscard]] std::vector<double> shares_at(double time);

  void archive(Archive& state);

 private:
  // In (0, 1].
  double draw_interval();
  [[nodiscard]] std::vector<double> shares_for(std::vector<double> factors) const;

  std::shared_ptr<const Profile> profile_;
  // The agent's own stream would make its other choices depend on who looks at its joints.
  data::RandomStream random_;
  std::vector<double> old_shares_;
  std::vector<double> new_shares_;
  double last_shift_ = 0;
  double next_shift_ = 0;
};

}  // namespace conatus::posture
