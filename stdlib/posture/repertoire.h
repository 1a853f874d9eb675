// A skeleton and the library of basic postures that move it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stdlib/data/toml.h"
#include "stdlib/posture/rotation.h"
#include "stdlib/posture/types.h"

namespace conatus::posture {

struct Joint {
  struct Move {
    std::size_t posture = 0;
    Quaternion orientation;

    void archive(Archive& state) { state(posture, orientation); }
  };

  std::string name;
  std::optional<std::size_t> parent;  // An earlier joint.
  Vector offset{};                    // From the parent, in the parent's frame.
  Vector bone{};                      // To the end of the limb, in the joint's own frame.
  Quaternion rest;
  std::vector<Move> moves;

  void archive(Archive& state) { state(name, parent, offset, bone, rest, moves); }
};

struct BasicPosture {
  std::string name;
  std::size_t type = 0;

  void archive(Archive& state) { state(name, type); }
};

struct Repertoire {
  double heading = 20;  // How many degrees to the left of its partner a character faces.
  std::vector<Joint> joints;
  std::vector<BasicPosture> postures;

  void archive(Archive& state);
};

// Throws Error, naming the line and the field.
[[nodiscard]] Repertoire read_repertoire(const data::Field& file);
// Each joint's local orientation. `shares` has each basic posture's part of its type.
[[nodiscard]] std::vector<Quaternion> pose(const Repertoire& repertoire, const PerType& types,
                                           std::span<const double> shares);

}  // namespace conatus::posture
