// What makes one character differ from another.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "stdlib/data/toml.h"
#include "stdlib/posture/repertoire.h"
#include "stdlib/posture/types.h"

namespace conatus::posture {

struct Slider {
  std::string name;
  double value = 0;
  Attitude weights{};
  bool is_about_partner = false;

  void archive(Archive& state) { state(name, value, weights, is_about_partner); }
};

// When a character shifts to other postures of the same meaning, in seconds.
struct Rhythm {
  bool is_enabled = true;
  double shortest = 5;
  double longest = 15;
  double fade = 1;
};

struct Profile {
  std::vector<Slider> sliders = {{"friendliness", 0, {0.5, 0}},
                                 {"confidence", 0, {0, 0.5}},
                                 {"liking", 0, {0.5, 0}, true},
                                 {"superiority", 0, {0, 0.5}, true}};
  std::array<PerType, axis_names.size()> other_weights{};
  PerType gains = {1, 1, 1, 1, 1, 1};
  double time_constant = 1;
  double neutral_below = 0.05;
  Rhythm rhythm;
  std::shared_ptr<const Repertoire> repertoire;
  std::vector<double> style;  // A weight for each of its basic postures.

  void archive(Archive& state);
};

using RepertoireSource = std::function<std::shared_ptr<const Repertoire>(const std::string& file)>;

// Throws Error, naming the line and the field.
[[nodiscard]] Profile read_profile(const data::Field& file, const RepertoireSource& source);

}  // namespace conatus::posture
