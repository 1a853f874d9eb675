#include "stdlib/posture/attitude.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/math/elementary.h"
#include "stdlib/posture/names.h"

namespace conatus::posture {
namespace {

// The most that `own` target can move for each unit by which the partner's attitude does.
double sensitivity(const Profile& own, const Profile& partner) {
  double largest = 0;
  for (const PerType& weights : own.other_weights) {
    // Only one end of each of the partner's axes shows at a time.
    Attitude high{};
    Attitude low{};
    for (std::size_t type = 0; type < posture_types.size(); ++type) {
      Attitude& end = posture_types[type].sign > 0 ? high : low;
      end[posture_types[type].axis] += std::abs(weights[type]) * partner.gains[type];
    }
    largest = std::max(largest, std::max(high[affiliation], low[affiliation]) +
                                    std::max(high[status], low[status]));
  }
  return largest;
}

}  // namespace

Disposition::Disposition(std::shared_ptr<const Profile> profile, double step, const Attitude& start)
    : profile_(std::move(profile)),
      sliders_(profile_->sliders),
      attitude_(start),
      damping_(-math::expm1(-step / profile_->time_constant)) {}

PerType Disposition::types() const {
  PerType values{};
  for (std::size_t type = 0; type < values.size(); ++type) {
    const double input = posture_types[type].sign * attitude_[posture_types[type].axis];
    if (input > 0) values[type] = std::min(profile_->gains[type] * input, 1.0);
  }
  return values;
}

std::string_view Disposition::dominant() const {
  const PerType values = types();
  const auto first = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
  return values[first] < profile_->neutral_below ? "neutral" : posture_types[first].name;
}

void Disposition::set(const std::string& slider, double value) {
  const auto found = std::ranges::find(sliders_, slider, &Slider::name);
  if (found == sliders_.end()) {
    throw Error(fmt::format("unknown slider {}; there are {}", slider,
                            fmt::join(names_of(sliders_), ", ")));
  }
  if (std::isnan(value) || std::abs(value) > 1)
    throw Error(fmt::format("{} needs a number from -1 to 1, but got {}", slider, value));
  found->value = value;
}

void Disposition::forget_partner() {
  for (std::size_t index = 0; index < sliders_.size(); ++index) {
    if (sliders_[index].is_about_partner) sliders_[index].value = profile_->sliders[index].value;
  }
}

bool Disposition::respond(const PerType& seen) {
  const Attitude before = attitude_;
  for (const Axis axis : {affiliation, status}) {
    double target =
        std::inner_product(seen.begin(), seen.end(), profile_->other_weights[axis].begin(), 0.0);
    for (const Slider& slider : sliders_) target += slider.weights[axis] * slider.value;
    attitude_[axis] += damping_ * (target - attitude_[axis]);
  }
  return attitude_ != before;
}

void Disposition::archive(Archive& state) {
  state(profile_, sliders_, attitude_, damping_);
  state.require(profile_ != nullptr && sliders_.size() == profile_->sliders.size());
}

bool run_steps(Disposition& first, Disposition* second, std::int64_t steps) {
  // A step that changes nothing is followed by more of the same, so a long pause costs little.
  bool is_moving = true;
  for (; is_moving && steps > 0; --steps) {
    const PerType shown = first.types();
    is_moving = first.respond(second != nullptr ? second->types() : PerType{});
    if (second != nullptr && second->respond(shown)) is_moving = true;
  }
  return is_moving;
}

double loop_gain(const Profile& first, const Profile& second) {
  const double there = sensitivity(first, second);
  const double back = sensitivity(second, first);
  return there == 0 || back == 0 ? 0 : there * back;  // The other may have overflowed.
}

}  // namespace conatus::posture
