// What the editor has said that it understands. The server sends nothing beyond that.
#pragma once

#include <string_view>

#include "tools/lsp/places.h"

namespace conatus::engine::lsp {

// The defaults are those of an editor that says nothing.
struct Client {
  Units units = Units::utf16;
  bool hovers_in_markdown = false;
  bool completes_in_markdown = false;
  bool takes_snippets = false;
  bool nests_symbols = false;
  bool takes_any_symbol_kind = false;  // Rather than those of the protocol's first version.
  bool shows_related_places = false;
  bool takes_versions = false;  // On diagnostics.
  bool can_watch_files = false;

  // `parameters` are those of the request `initialize`.
  [[nodiscard]] static Client from(const Json& parameters);
};

[[nodiscard]] std::string_view name_of(Units units);

}  // namespace conatus::engine::lsp
