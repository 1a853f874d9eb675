#include "stdlib/posture/repertoire.h"

#include <fmt/format.h>

#include <algorithm>

#include "stdlib/data/arguments.h"
#include "stdlib/posture/names.h"

namespace conatus::posture {
namespace {

using data::Field;

// What a rotation can be given for: a joint, or a left one and its mirror image.
struct Target {
  std::string name;
  std::size_t joint = 0;
  std::optional<std::size_t> mirrored;
};

Vector read_vector(const Field& field, double limit = Field::largest) {
  const std::vector<Field>& items = field.items(3);
  return {items[0].number(-limit, limit), items[1].number(-limit, limit),
          items[2].number(-limit, limit)};
}

Vector read_degrees(const Field& field) { return read_vector(field, 360); }

Joint read_joint(const Field& field, const std::vector<Joint>& earlier) {
  field.allow_only({"parent", "offset", "bone", "rest"});
  Joint joint{.name = new_name(field)};
  if (const Field* parent = field.find("parent"))
    joint.parent = index_of_text(*parent, names_of(earlier), "earlier joint");
  if (const Field* offset = field.find("offset")) joint.offset = read_vector(*offset);
  if (const Field* bone = field.find("bone")) joint.bone = read_vector(*bone);
  if (const Field* rest = field.find("rest")) joint.rest = from_degrees(read_degrees(*rest));
  return joint;
}

std::vector<Target> read_targets(const Field* pairs, const std::vector<std::string>& joints) {
  std::vector<Target> targets;
  targets.reserve(joints.size());
  for (const std::string& joint : joints) targets.push_back({joint, targets.size()});
  if (pairs == nullptr) return targets;
  for (const Field& pair : data::entries_up_to(*pairs, most_names)) {
    if (std::ranges::count(joints, pair.key()) > 0)
      pair.refuse(fmt::format("the pair {} has the name of a joint", pair.key()));
    const std::vector<Field>& sides = pair.items(2);
    targets.push_back({pair.key(), index_of_text(sides[0], joints, "joint"),
                       index_of_text(sides[1], joints, "joint")});
  }
  return targets;
}

void add_move(const Field& field, Joint& joint, std::size_t posture, const Vector& degrees) {
  if (!joint.moves.empty() && joint.moves.back().posture == posture)
    field.refuse(fmt::format("this posture moves {} twice", joint.name));
  const Quaternion orientation = from_degrees(degrees);
  if (is_half_turn(joint.rest, orientation)) {
    field.refuse(
        fmt::format("{} is 180 degrees from rest, so its axis is ambiguous; use less", joint.name));
  }
  joint.moves.push_back({posture, orientation});
}

void add_posture(const Field& field, const std::vector<Target>& targets, Repertoire& repertoire) {
  field.allow_only({"type", "rotations"});
  const std::size_t posture = repertoire.postures.size();
  repertoire.postures.push_back(
      {new_name(field), index_of_text(field["type"], names_of(posture_types), "posture type")});
  const std::vector<std::string> names = names_of(targets);
  for (const Field& rotation : field["rotations"].entries()) {
    const Target& target = targets[index_of_key(rotation, names, "joint")];
    const auto [x, y, z] = read_degrees(rotation);
    add_move(rotation, repertoire.joints[target.joint], posture, {x, y, z});
    if (target.mirrored)
      add_move(rotation, repertoire.joints[*target.mirrored], posture, {x, -y, -z});
  }
}

}  // namespace

Repertoire read_repertoire(const Field& file) {
  file.require_version(1);
  file.allow_only({"version", "heading", "joints", "pairs", "postures"});
  Repertoire repertoire;
  if (const Field* heading = file.find("heading")) repertoire.heading = heading->number(-180, 180);
  for (const Field& joint : data::entries_up_to(file["joints"], most_names))
    repertoire.joints.push_back(read_joint(joint, repertoire.joints));
  const std::vector<Target> targets = read_targets(file.find("pairs"), names_of(repertoire.joints));
  for (const Field& posture : data::entries_up_to(file["postures"], most_names))
    add_posture(posture, targets, repertoire);
  return repertoire;
}

std::vector<Quaternion> pose(const Repertoire& repertoire, const PerType& types,
                             std::span<const double> shares) {
  std::vector<Quaternion> orientations;
  std::vector<Contribution> contributions;
  for (const Joint& joint : repertoire.joints) {
    contributions.clear();
    for (const auto& [posture, orientation] : joint.moves) {
      contributions.push_back(
          {types[repertoire.postures[posture].type] * shares[posture], orientation});
    }
    orientations.push_back(blend(joint.rest, contributions));
  }
  return orientations;
}

void Repertoire::archive(Archive& state) {
  state.version(1);
  state(heading, joints, postures);
  for (const BasicPosture& each : postures) state.require(each.type < posture_types.size());
  for (std::size_t index = 0; const Joint& joint : joints) {
    state.require(!joint.parent || *joint.parent < index);
    for (const Joint::Move& move : joint.moves) state.require(move.posture < postures.size());
    ++index;
  }
}

}  // namespace conatus::posture
