#include "stdlib/posture/terms.h"

#include <algorithm>
#include <cmath>

#include "runtime/math/elementary.h"
#include "stdlib/data/arguments.h"

namespace conatus::posture {
namespace {

bool is_finite_number(const Value& term) {
  return term.kind() == Value::Kind::number && std::isfinite(term.number());
}

Value vector_term(const Vector& vector) { return Value::list({vector[0], vector[1], vector[2]}); }

}  // namespace

Quaternion quaternion_from(const Value& term, const std::string& what) {
  if (term.kind() != Value::Kind::list || term.tail() != nullptr || term.items().size() != 4 ||
      !std::ranges::all_of(term.items(), is_finite_number))
    data::refuse_field(what, "a quaternion [W,X,Y,Z]", term);
  const Quaternion given = {term[0].number(), term[1].number(), term[2].number(), term[3].number()};
  const double length = math::hypot(math::hypot(given.w, given.x), math::hypot(given.y, given.z));
  // Enough for numbers that were rounded to two places.
  if (std::abs(length - 1) > 0.02) data::refuse_field(what, "a quaternion of length 1", term);
  return {given.w / length, given.x / length, given.y / length, given.z / length};
}

Contribution contribution_from(const Value& term, const Quaternion& rest, const std::string& what) {
  if (!term.is("w", 2)) data::refuse_field(what, "w(Weight, Quaternion)", term);
  if (!is_finite_number(term[0]) || term[0].number() < 0)
    data::refuse_field(what, "a weight from 0 up", term[0]);
  const Quaternion orientation = quaternion_from(term[1], what);
  if (is_half_turn(rest, orientation))
    throw Error(what + " is 180 degrees from Rest, so its axis is ambiguous");
  return {term[0].number(), orientation};
}

Value term_for(const Quaternion& rotation) {
  return Value::list({rotation.w, rotation.x, rotation.y, rotation.z});
}

Value pose_term(const Repertoire& repertoire, std::span<const Quaternion> orientations) {
  std::vector<Value> joints;
  joints.reserve(orientations.size());
  for (std::size_t index = 0; index < orientations.size(); ++index) {
    joints.push_back(literal("joint", literal("name", Atom{repertoire.joints[index].name}),
                             literal("rotation", term_for(orientations[index]))));
  }
  return Value::list(std::move(joints));
}

Value skeleton_term(const Repertoire& repertoire) {
  std::vector<Value> joints;
  for (const Joint& joint : repertoire.joints) {
    std::vector<Value> fields;
    fields.push_back(literal("name", Atom{joint.name}));
    if (joint.parent)
      fields.push_back(literal("parent", Atom{repertoire.joints[*joint.parent].name}));
    fields.push_back(literal("offset", vector_term(joint.offset)));
    fields.push_back(literal("bone", vector_term(joint.bone)));
    joints.push_back(Value::structure("joint", std::move(fields)));
  }
  return Value::list(std::move(joints));
}

}  // namespace conatus::posture
