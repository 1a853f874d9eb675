// JaCaMo's project files, and what a .mas2j file says about CArtAgO.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "runtime/syntax/project.h"

namespace conatus::engine::syntax {

[[nodiscard]] bool is_jacamo_file(const std::filesystem::path& path);
// Gives nothing only if it does not parse.
[[nodiscard]] std::optional<Project> read_jacamo_file(const SourceFile& file,
                                                      const Encoding& encoding, SourceFiles& files,
                                                      Diagnostics& diagnostics,
                                                      const FileReader& reader);
void check_jacamo_syntax(const SourceFile& file, Diagnostics& diagnostics);

// CArtAgO's environment and architecture only say that the project has artifacts. Gives whether
// `name` is such a class.
bool takes_cartago_class(Project& project, std::string_view name);
void set_environment(Project& project, Node call, Diagnostics& diagnostics);

// `what` is such as "this role".
[[nodiscard]] Diagnostic needs_organisation(Span span, std::string_view what);
[[nodiscard]] Diagnostic needs_remote_workspace(Span span, std::string_view what);

}  // namespace conatus::engine::syntax
