// An agent's attitude and posture on the run's clock.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stdlib/posture/attitude.h"
#include "stdlib/posture/variation.h"

namespace conatus::posture {

class Character;

void archive(Archive& state, std::weak_ptr<Character>& character);

// It has no timer: it takes the steps that are due whenever it is used. Each of a pair runs its own
// copy of both sides of the loop. So looking changes nothing shared, and neither depends on when
// the other is scheduled. Times are in seconds, and do not go back.
class Character : public std::enable_shared_from_this<Character> {
 public:
  struct Partner {
    std::string name;
    Disposition disposition;
    std::weak_ptr<Character> character;

    void archive(Archive& state) { state(name, disposition, character); }
  };

  // To be restored.
  Character() = default;
  Character(std::string name, const std::shared_ptr<const Profile>& profile, double step,
            std::uint64_t seed, double now);

  // The rest are as of the last call of this. A loop that never settles takes long over a long
  // time, so it tells `count_steps` of its work. If that throws, the next call goes on from there.
  void advance_to(double now, const std::function<void(std::size_t)>& count_steps = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Disposition& disposition() const { return own_; }
  [[nodiscard]] const std::optional<Partner>& partner() const { return partner_; }
  [[nodiscard]] std::vector<Quaternion> joints();

  // These change the partner too, so only serial actions may call them.
  void set(const std::string& slider, double value);
  // Changes nothing, and gives false, if either has a partner.
  [[nodiscard]] bool pair_with(Character& other);
  void part();

  void archive(Archive& state);

 private:
  [[nodiscard]] std::int64_t steps_at(double time) const;
  // Null if there is none.
  [[nodiscard]] std::shared_ptr<Character> advanced_partner();
  void show_to(Character& other);
  void drop_partner();

  std::string name_;
  double step_ = 0;
  double now_ = 0;
  std::int64_t steps_taken_ = 0;
  Disposition own_;
  std::optional<Partner> partner_;
  Variation variation_;
};

}  // namespace conatus::posture
