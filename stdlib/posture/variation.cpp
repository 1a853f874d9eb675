#include "stdlib/posture/variation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace conatus::posture {

Variation::Variation(std::shared_ptr<const Profile> profile, std::uint64_t seed, double start)
    : profile_(std::move(profile)),
      random_(seed),
      old_shares_(shares_for(std::vector<double>(profile_->style.size(), 1))),
      new_shares_(old_shares_),
      last_shift_(start),
      next_shift_(start + draw_interval()) {}

std::vector<double> Variation::shares_at(double time) {
  const Rhythm& rhythm = profile_->rhythm;
  // After an age in which nobody has looked, only the last two shifts matter.
  if (time - next_shift_ > 1e5 * rhythm.longest) next_shift_ = time - (2 * rhythm.longest);
  while (rhythm.is_enabled && next_shift_ <= time) {
    std::vector<double> factors(new_shares_.size());
    for (double& factor : factors) factor = random_.draw();
    old_shares_ = std::exchange(new_shares_, shares_for(std::move(factors)));
    last_shift_ = std::exchange(next_shift_, next_shift_ + draw_interval());
  }
  std::vector<double> shares = new_shares_;
  if (const double elapsed = time - last_shift_; elapsed < rhythm.fade) {
    for (std::size_t index = 0; index < shares.size(); ++index)
      shares[index] = std::lerp(old_shares_[index], new_shares_[index], elapsed / rhythm.fade);
  }
  return shares;
}

double Variation::draw_interval() {
  return std::lerp(profile_->rhythm.shortest, profile_->rhythm.longest, random_.draw());
}

std::vector<double> Variation::shares_for(std::vector<double> factors) const {
  const std::vector<BasicPosture>& postures = profile_->repertoire->postures;
  const std::vector<double>& style = profile_->style;
  // Weights are taken relative to the largest of their type, so that no sum overflows.
  PerType largest{};
  for (std::size_t index = 0; index < style.size(); ++index)
    largest[postures[index].type] = std::max(largest[postures[index].type], style[index]);
  PerType totals{};
  for (std::size_t index = 0; index < style.size(); ++index) {
    factors[index] *= style[index] > 0 ? style[index] / largest[postures[index].type] : 0;
    totals[postures[index].type] += factors[index];
  }
  for (std::size_t index = 0; index < style.size(); ++index) {
    if (factors[index] > 0) factors[index] /= totals[postures[index].type];
  }
  return factors;
}

void Variation::archive(Archive& state) {
  state(profile_, random_, old_shares_, new_shares_, last_shift_, next_shift_);
  state.require(profile_ != nullptr && old_shares_.size() == profile_->style.size() &&
                new_shares_.size() == old_shares_.size());
}

}  // namespace conatus::posture
