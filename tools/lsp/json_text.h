// Reads and writes the JSON of an editor's messages, whatever their strings hold.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace conatus::engine::lsp {

using Json = nlohmann::json;

// Bytes that are not UTF-8, as in a file's name, are replaced.
[[nodiscard]] std::string to_text(const Json& json);

// Half of a surrogate pair, which an editor's text may hold, becomes U+FFFD. So do bytes that are
// not UTF-8. The result is discarded if `text` is not JSON.
[[nodiscard]] Json from_text(std::string_view text);

}  // namespace conatus::engine::lsp
