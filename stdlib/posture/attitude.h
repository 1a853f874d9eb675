// The feedback loop: attitudes show as posture types, and those move the partner's attitude.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "stdlib/posture/profile.h"
#include "stdlib/posture/types.h"

namespace conatus::posture {

// One side of the loop.
class Disposition {
 public:
  // To be restored.
  Disposition() = default;
  // `step` is in seconds.
  Disposition(std::shared_ptr<const Profile> profile, double step, const Attitude& start = {});

  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] const std::vector<Slider>& sliders() const { return sliders_; }
  [[nodiscard]] const Attitude& attitude() const { return attitude_; }
  [[nodiscard]] PerType types() const;
  // The largest type's name, or "neutral".
  [[nodiscard]] std::string_view dominant() const;

  // Throws Error for an unknown slider, or a value that is out of range.
  void set(const std::string& slider, double value);
  // Puts the sliders about the partner back to the profile's values.
  void forget_partner();
  // Takes one step towards the target. Gives whether the attitude moved.
  bool respond(const PerType& seen);

  void archive(Archive& state);

 private:
  std::shared_ptr<const Profile> profile_;
  std::vector<Slider> sliders_;
  Attitude attitude_{};
  double damping_ = 0;
};

// Both respond to what the other showed in the step before. `second` is null for one who is alone.
// Gives whether they may still be moving.
bool run_steps(Disposition& first, Disposition* second, std::int64_t steps);
// Below 1 the pair has one resting point, which it reaches from any start.
[[nodiscard]] double loop_gain(const Profile& first, const Profile& second);

}  // namespace conatus::posture
