// Rotations and skeletons as AgentSpeak terms.
#pragma once

#include <span>
#include <string>

#include "conatus/value.h"
#include "stdlib/posture/repertoire.h"
#include "stdlib/posture/rotation.h"

namespace conatus::posture {

// From [W,X,Y,Z], made of unit length. Throws Error, naming it as `what`.
[[nodiscard]] Quaternion quaternion_from(const Value& term, const std::string& what);
// From w(Weight, Quaternion).
[[nodiscard]] Contribution contribution_from(const Value& term, const Quaternion& rest,
                                             const std::string& what);

[[nodiscard]] Value term_for(const Quaternion& rotation);
// [joint(name(Name), rotation([W,X,Y,Z])), ...]
[[nodiscard]] Value pose_term(const Repertoire& repertoire,
                              std::span<const Quaternion> orientations);
// [joint(name(Name), parent(Name), offset([X,Y,Z]), bone([X,Y,Z])), ...], less a root's parent.
[[nodiscard]] Value skeleton_term(const Repertoire& repertoire);

}  // namespace conatus::posture
