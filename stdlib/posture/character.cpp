#include "stdlib/posture/character.h"

#include <algorithm>
#include <utility>

namespace conatus::posture {

Character::Character(std::string name, const std::shared_ptr<const Profile>& profile, double step,
                     std::uint64_t seed, double now)
    : name_(std::move(name)),
      step_(step),
      now_(now),
      steps_taken_(steps_at(now)),
      own_(profile, step),
      variation_(profile, seed, now) {}

void Character::advance_to(double now, const std::function<void(std::size_t)>& count_steps) {
  constexpr std::int64_t stride = 10'000;
  const std::int64_t due = steps_at(now);
  Disposition* other = partner_ ? &partner_->disposition : nullptr;
  while (run_steps(own_, other, std::min(due - steps_taken_, stride)) &&
         due - steps_taken_ > stride) {
    steps_taken_ += stride;
    if (count_steps) count_steps(stride * (1 + (own_.sliders().size() / 16)));
  }
  steps_taken_ = due;
  now_ = now;
  if (partner_ && partner_->character.expired()) drop_partner();  // Its agent was killed.
}

std::vector<Quaternion> Character::joints() {
  return pose(*own_.profile().repertoire, own_.types(), variation_.shares_at(now_));
}

void Character::set(const std::string& slider, double value) {
  own_.set(slider, value);
  if (const auto other = advanced_partner()) show_to(*other);
}

bool Character::pair_with(Character& other) {
  other.advance_to(now_);
  if (partner_ || other.partner_) return false;
  show_to(other);
  other.show_to(*this);
  return true;
}

void Character::part() {
  if (const auto other = advanced_partner()) other->drop_partner();
  if (partner_) drop_partner();
}

// Steps are counted from the start of the run, so any two characters take them together. The margin
// is for 0.3 / 0.1, which is just under 3.
std::int64_t Character::steps_at(double time) const {
  return static_cast<std::int64_t>((time / step_) + 1e-6);
}

std::shared_ptr<Character> Character::advanced_partner() {
  std::shared_ptr<Character> other = partner_ ? partner_->character.lock() : nullptr;
  if (other) other->advance_to(now_);
  return other;
}

void Character::show_to(Character& other) { other.partner_ = {name_, own_, weak_from_this()}; }

void Character::drop_partner() {
  partner_.reset();
  own_.forget_partner();
}

void Character::archive(Archive& state) {
  state.version(1);
  state(name_, step_, now_, steps_taken_, own_, partner_, variation_);
  state.require(step_ > 0 && steps_taken_ >= 0);
}

void archive(Archive& state, std::weak_ptr<Character>& character) {
  character = state.pass(character.lock());
}

}  // namespace conatus::posture
