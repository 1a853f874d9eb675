// The language server's answers, without its protocol. The files are also in the file system.
#include "bindings/web/native/bridge.h"
#include "tools/lsp/answers.h"

namespace conatus::web {
namespace {

namespace lsp = engine::lsp;

lsp::Workspace& workspace() {
  static lsp::Workspace open({}, {});
  return open;
}

template <auto Answer>
Json answer_at(const std::string& path, const Json& position) {
  lsp::Document* document = workspace().find(lsp::uri_of_path(path));
  return document != nullptr ? Answer(workspace(), *document, {{"position", position}}) : Json();
}

}  // namespace

void expose_editor() {
  workspace().set_client(
      {.hovers_in_markdown = true, .completes_in_markdown = true, .shows_related_places = true});
  expose("editor.open", [](const std::string& path, const std::string& text) {
    workspace().set_text(lsp::uri_of_path(path), text, 0);
  });
  expose("editor.close",
         [](const std::string& path) { workspace().close(lsp::uri_of_path(path)); });
  expose("editor.check", [] { return lsp::diagnostics(workspace()); });
  expose("editor.complete", answer_at<lsp::completion>);
  expose("editor.hover", answer_at<lsp::hover>);
}

}  // namespace conatus::web
