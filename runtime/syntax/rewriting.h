// What a tool needs to write a source file anew, beside its trees.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

// Those of an AgentSpeak file. Only spaces and comments lie between them.
[[nodiscard]] std::vector<Span> tokens_of(const SourceFile& file);

// The kind that `text` has most of: "\n", "\r\n" or "\r".
[[nodiscard]] std::string_view usual_line_end(std::string_view text);

// `file` was decoded from `bytes`. Gives `text` with the same encoding, byte order mark and line
// ends, and with the file's stray bytes back in the places of their U+FFFD. Gives nothing if the
// file's own text would not come out as the same bytes.
[[nodiscard]] std::optional<std::string> encoded_like(const SourceFile& file,
                                                      std::string_view bytes,
                                                      std::string_view text);

}  // namespace conatus::engine::syntax
