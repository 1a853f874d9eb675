// Every constant of the model. Each room has its own.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "conatus/archive.h"
#include "stdlib/seating/affinity.h"
#include "stdlib/seating/property.h"

namespace conatus::seating {

// How a party chooses. By dominance, it either follows a leader or votes on proposals.
enum class Pattern : std::uint8_t { dominance, leader, random };

// The seventh factor, a friend, has a weight that depends on the party's size.
inline constexpr std::array<std::string_view, 6> factor_names = {
    "spacing", "view", "weather", "entrance", "neighbours", "access"};
using Factors = std::array<double, factor_names.size()>;

// What a comparison with a bound allows for.
inline constexpr double rounding = 1e-9;

// Plans and parties count in whole milliseconds.
[[nodiscard]] inline double milliseconds(double seconds) { return std::round(seconds * 1000); }

// Times are in seconds, and lengths in metres.
struct Settings {
  Affinities affinities = published_affinities;
  double exact_fit = 1;
  double loose_fit = 0.5;

  double beta = 0;
  Factors weights = {1, 1, 1, 1, 1, 1};
  double friend_weight_alone = 6;
  double friend_weight_group = 2;
  double weather = 0.5;
  double spacing_range = 3;
  double neighbour_range = 6;
  double personal_space = 1.2;

  Pattern pattern = Pattern::dominance;
  double leader_dominance = 0.7;
  double leader_margin = 0.2;
  double wear = 0.25;
  double majority = 0.5;
  double speaking_extroversion = 0.5;

  double scan_time = 2;
  double decision_time = 1;
  double round_time = 3;
  double limit_base = 2;
  double limit_per_member = 3;
  double waiting_time = 60;
  double holding_time = 60;
  double glance_time = 1;
  double walking_speed = 1.2;

  [[nodiscard]] static std::vector<std::string_view> keys();
  // A copy with those of `given`'s parts that are settings.
  [[nodiscard]] Settings with(const Property& given) const;
  // Takes those in which `now` differs from `old`.
  void follow(const Settings& old, const Settings& now);
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;

  [[nodiscard]] bool is_extended() const { return beta > 0; }
  void archive(Archive& state);
};

}  // namespace conatus::seating
