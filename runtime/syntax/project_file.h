// Parses a .mas2j file.
#pragma once

#include <optional>

#include "runtime/syntax/project.h"

namespace conatus::engine::syntax {

// Gives nothing only if the file does not parse. A project that needs Java does.
[[nodiscard]] std::optional<Project> read_project_file(const SourceFile& file,
                                                       Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
