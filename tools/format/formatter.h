// Formats AgentSpeak, and proves that the result means the same before it gives it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/syntax/decode.h"

namespace conatus::engine::formatting {

// Both give nothing if `diagnostics` gains an error.
[[nodiscard]] std::optional<std::string> formatted_text(const syntax::SourceFile& file,
                                                        syntax::Diagnostics& diagnostics);
// `file` was decoded from `bytes` with `encoding`. The result is encoded as they are.
[[nodiscard]] std::optional<std::string> formatted_bytes(const syntax::SourceFile& file,
                                                         std::string_view bytes,
                                                         const syntax::Encoding& encoding,
                                                         syntax::Diagnostics& diagnostics);

// Whether both parse, and have the same tokens, the same comments and the same trees.
[[nodiscard]] bool means_the_same(const syntax::SourceFile& one, const syntax::SourceFile& other);

struct Edit {
  syntax::Span span;
  std::string text;
};

// What turns a file into its `formatted` text. No edit touches a name, a string or the words
// of a comment.
[[nodiscard]] std::vector<Edit> edits_between(const syntax::SourceFile& file,
                                              std::string formatted);

}  // namespace conatus::engine::formatting
