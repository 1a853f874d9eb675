// What an environment declares of itself: artifacts their operations, and a world its vocabulary.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "embed/session.h"
#include "stdlib/venue/vocabulary.h"
#include "tools/check/analysis.h"

namespace conatus::engine::check {

inline constexpr std::string_view world_space = "world";

// Those of the workspaces themselves, and of each kind of artifact that has been declared.
[[nodiscard]] std::vector<KnownName> operations_of(Session& session);
[[nodiscard]] std::vector<KnownName> known_names(std::span<const world::VocabularyEntry> entries);

}  // namespace conatus::engine::check
