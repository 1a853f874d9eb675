// Tells whether two sessions have loaded the same things.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/command/project_request.h"

namespace conatus::engine::cli {

struct Fingerprint {
  std::string subject;
  std::uint64_t hash;
};

// Of each source, plugin and Java file. Only contents count, since a copy may be in another folder.
[[nodiscard]] std::vector<Fingerprint> fingerprints_of(Session& session,
                                                       const ProjectRequest& request);

}  // namespace conatus::engine::cli
