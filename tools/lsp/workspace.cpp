#include "tools/lsp/workspace.h"

#include <fmt/format.h>

#include "runtime/syntax/decode.h"
#include "runtime/syntax/rewriting.h"
#include "stdlib/data/files.h"
#include "tools/check/folders.h"
#include "tools/lsp/library_copies.h"
#include "tools/lsp/places.h"

namespace conatus::engine::lsp {
namespace {

namespace fs = std::filesystem;

}  // namespace

const check::FileIndex* Document::index(const check::Analysis& in) const {
  for (const check::FileIndex& each : in.files) {
    if (each.file->path().empty() && each.file->name() == library) return &each;
  }
  return in.find(path);
}

void Workspace::set_text(const std::string& uri, std::string_view text, std::int64_t version) {
  const auto [entry, is_new] = documents_.try_emplace(uri);
  Document& document = entry->second;
  if (is_new) {
    const std::optional<fs::path> path = path_of_uri(uri);
    document.path =
        path ? data::real_path(*path)
             : fs::path(fmt::format(
                   "/untitled/untitled{}{}", ++untitled_,
                   syntax::is_project_file(uri) ? fs::path(uri).extension().string() : ".asl"));
    document.library = library_copied_to(document.path);
  }
  document.text = syntax::decode_source("", {}, std::string(text)).take_text();
  document.line_end = syntax::usual_line_end(text);
  // Decoding drops the mark, but an editor that sends one counts it in the first line's columns.
  document.has_byte_order_mark = text.starts_with("\uFEFF");
  if (document.has_byte_order_mark) document.text.insert(0, zero_width_space);
  document.version = version;
  forget_analyses();
}

void Workspace::close(const std::string& uri) {
  documents_.erase(uri);
  forget_analyses();
}

void Workspace::forget_analyses() {
  for (auto& [uri, document] : documents_) document.is_analysed = false;
}

Document* Workspace::find(const std::string& uri) {
  const auto found = documents_.find(uri);
  return found != documents_.end() ? &found->second : nullptr;
}

const check::Analysis& Workspace::analyse(Document& document) {
  if (!document.library.empty()) {
    // A library is best seen from a project that includes it.
    for (auto& [uri, each] : documents_) {
      if (!document.is_analysed && each.library.empty()) analyse(each);
    }
  }
  if (document.is_analysed) return *document.analysis;
  check::Request request{.paths = {document.path}, .encoding = encoding_, .plugins = plugins_};
  for (const auto& [uri, each] : documents_) request.unsaved[each.path] = each.text;
  const auto analysis = std::make_shared<const check::Analysis>(check::analyse(request));
  document.analysis = analysis;
  document.is_analysed = true;
  // It serves the other open files that it reached, unless they may have a project that it lacks.
  // Without a project, the document itself is the first file.
  const bool has_project =
      !analysis->files.empty() && document.index(*analysis) != analysis->files.data();
  for (auto& [uri, each] : documents_) {
    if (each.is_analysed || each.index(*analysis) == nullptr) continue;
    if (!has_project && each.library.empty() && !check::projects_above(each.path).empty()) continue;
    each.analysis = analysis;
    each.is_analysed = true;
  }
  return *analysis;
}

std::string Workspace::uri_of(const syntax::SourceFile& file) const {
  const fs::path path = file.path().empty() ? copy_to_cache(file) : data::real_path(file.path());
  for (const auto& [uri, document] : documents_) {
    if (document.path == path) return uri;
  }
  return uri_of_path(path);
}

}  // namespace conatus::engine::lsp
