// Finds files named on other people's machines.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/syntax/diagnostic.h"

namespace conatus::engine::syntax {

// On Windows, /C:/bar is C:/bar.
[[nodiscard]] std::string_view path_in_url(std::string_view path);
// A path as written in a source, where a backslash separates folders too.
[[nodiscard]] std::filesystem::path portable_path(std::string_view written);
// Windows logs in to a server as soon as a path on it is looked at, even by the checker. So a
// file in `home` may name only its own server. For another, this gives false and an error.
[[nodiscard]] bool check_server(std::string_view written, const std::filesystem::path& home,
                                Span origin, Diagnostics& diagnostics);

// `written`, then the same with ".asl", in each folder.
[[nodiscard]] std::vector<std::filesystem::path> candidates_for(
    std::string_view written, std::span<const std::filesystem::path> folders);
// Gives the first of those that exists. Failing that, takes the one file
// that differs only in letter case, with a warning. Failing that, gives nothing and an error.
[[nodiscard]] std::optional<std::filesystem::path> find_source(
    std::string_view written, std::span<const std::filesystem::path> candidates, Span origin,
    Diagnostics& diagnostics);

// The error for something that only Java can provide, and why it does not.
[[nodiscard]] Diagnostic needs_java(Span span, std::string_view what, std::string_view but);
[[nodiscard]] bool is_about_java(const Diagnostic& diagnostic);
// Leaves one such error, which points at the others.
void merge_java_errors(Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
