// Profiles from text, and a system whose agents have the plan library.
#pragma once

#include <memory>
#include <string>

#include "stdlib/posture/profile.h"
#include "tests/interface/host.h"

namespace conatus::posture {

using test::error_of;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

inline constexpr const char* small_repertoire = R"(version = 1
[joints]
neck = {}
left = { parent = "neck" }
right = { parent = "neck" }
[pairs]
arms = ["left", "right"]
[postures]
nod = { type = "close", rotations = { neck = [40, 0, 0] } }
reach = { type = "close", rotations = { arms = [10, 20, 30] } }
turn = { type = "distant", rotations = { neck = [0, 60, 0] } }
)";

inline Repertoire repertoire_from(const std::string& text) {
  return read_repertoire(data::Field::parse("r.toml", text));
}

// `text` starts on line 2.
inline std::shared_ptr<const Profile> profile_from(const std::string& text) {
  return std::make_shared<Profile>(
      read_profile(data::Field::parse("p.toml", "version = 1\n" + text), [](const std::string&) {
        return std::make_shared<Repertoire>(repertoire_from(small_repertoire));
      }));
}

inline std::string reciprocating(double slider, double weight) {
  return "sliders = { friendliness = " + std::to_string(slider) +
         ", liking = " + std::to_string(slider) +
         " }\naffiliation.other = { close = " + std::to_string(weight) +
         ", distant = " + std::to_string(-weight) + " }\n";
}

struct Scene : test::Host {
  using Host::Host;

  void add_person(const std::string& name, const std::string& profile,
                  const std::string& source = "") {
    add_source(name + ".toml", "version = 1\n" + profile);
    add(name,
        R"({include("conatus/posture.asl")} posture::profile(")" + name + R"(.toml"). )" + source);
  }

  // The X of the first answer.
  double number(const std::string& agent, const std::string& formula) {
    return query(agent, formula).at(0).at("X").number();
  }

  bool holds(const std::string& agent, const std::string& formula) {
    return !query(agent, formula).empty();
  }
};

}  // namespace conatus::posture
