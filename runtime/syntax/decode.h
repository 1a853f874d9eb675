// Turns the bytes of a file into text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

// That of the files which are not UTF-8 outside their comments, and have no byte order mark.
class Encoding {
 public:
  // There are no such files.
  Encoding() = default;
  // Throws Error if ICU has no converter of that name.
  explicit Encoding(std::string name);

  // Whether a file's stray bytes are all in its comments.
  using CommentTest = bool (*)(const SourceFile& file);
  // For files that have other comments than AgentSpeak's.
  [[nodiscard]] Encoding with_comments(CommentTest test) const;
  [[nodiscard]] bool are_strays_harmless(const SourceFile& file) const;

  // Empty if none was named.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  CommentTest comment_test_ = nullptr;
};

// Accepts any kind of line end. Stray bytes are only noted, since it is for the file's reader to
// say whether they are in a comment.
[[nodiscard]] SourceFile decode_source(std::string name, std::filesystem::path path,
                                       std::string bytes, const Encoding& encoding = {});

// A host's own files, such as those of a pack, which come before the disk's. It gives nothing for
// a file that it does not have, and may throw. It may be empty.
using FileReader = std::function<std::optional<std::string>(const std::filesystem::path& path)>;

// Gives null, and an error at `origin`, if the file cannot be read, is too large or is not text.
const SourceFile* read_source(const std::filesystem::path& path, const Encoding& encoding,
                              Span origin, SourceFiles& files, Diagnostics& diagnostics,
                              const FileReader& reader = {});

// `offset` is one of the file's stray bytes.
[[nodiscard]] Diagnostic stray_bytes_error(const SourceFile& file, std::uint32_t offset);

}  // namespace conatus::engine::syntax
