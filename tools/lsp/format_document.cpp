// What `conatus fmt` would do to a document, as edits.
#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "runtime/syntax/project.h"
#include "tools/format/formatter.h"
#include "tools/lsp/answers.h"

namespace conatus::engine::lsp {

// The editor's settings for tabs are ignored, since there is one style.
Json format_document(Workspace& workspace, Document& document, const Json& /*parameters*/) {
  if (syntax::is_project_file(document.path) || !document.library.empty()) return nullptr;
  const syntax::SourceFile file("", {}, document.text);
  syntax::Diagnostics underlined_already;
  std::optional<std::string> text = formatting::formatted_text(file, underlined_already);
  if (!text) return nullptr;
  Json edits = Json::array();
  for (formatting::Edit& edit : formatting::edits_between(file, std::move(*text))) {
    if (document.has_byte_order_mark && edit.span.begin == 0)
      edit.span.begin = static_cast<std::uint32_t>(zero_width_space.size());
    if (text_of(edit.span) == edit.text) continue;
    edits.push_back(
        {{"range", range_of(edit.span, workspace.client().units)},
         {"newText", absl::StrReplaceAll(edit.text, {{"\n", std::string(document.line_end)}})}});
  }
  return edits;
}

}  // namespace conatus::engine::lsp
