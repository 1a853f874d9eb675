// The vocabulary of Marco Gillies and Daniel Ballin, "A Model of Interpersonal Attitude and Posture
// Generation" (2003): two axes of attitude, and the six types of posture that display them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace conatus::posture {

enum Axis : std::uint8_t { affiliation, status };
inline constexpr std::array<std::string_view, 2> axis_names = {"affiliation", "status"};
using Attitude = std::array<double, axis_names.size()>;

struct PostureType {
  std::string_view name;
  Axis axis;
  double sign;  // Which end of the axis it displays.
};

// In the order that breaks ties for the dominant type.
inline constexpr std::array<PostureType, 6> posture_types = {{{"close", affiliation, 1},
                                                              {"distant", affiliation, -1},
                                                              {"space_filling", status, 1},
                                                              {"shrinking", status, -1},
                                                              {"relaxation", status, 1},
                                                              {"nervousness", status, -1}}};
// A number for each of them.
using PerType = std::array<double, posture_types.size()>;

}  // namespace conatus::posture
