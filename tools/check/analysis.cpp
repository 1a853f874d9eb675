#include "tools/check/analysis.h"

#include "runtime/syntax/decode.h"
#include "stdlib/core/core.h"

namespace conatus::engine::check {

const Occurrence* FileIndex::at(std::uint32_t offset) const {
  for (const Occurrence& each : occurrences)
    if (each.span.begin <= offset && offset <= each.span.end) return &each;
  return nullptr;
}

const FileIndex* Analysis::find(const std::filesystem::path& path) const {
  for (const FileIndex& each : files)
    if (each.file->path() == path) return &each;
  return nullptr;
}

std::vector<const Occurrence*> Analysis::references(const Occurrence& occurrence) const {
  std::vector<const Occurrence*> found;
  for (const FileIndex& file : files)
    for (const Occurrence& each : file.occurrences)
      if (each.subject == occurrence.subject && each.name == occurrence.name)
        found.push_back(&each);
  return found;
}

Analysis analyse(const Request& request) {
  const auto storage = std::make_shared<std::pair<Library, syntax::SourceFiles>>();
  auto& [library, files] = *storage;
  core::install(library);
  Analysis analysis{.library = &library, .storage = storage};
  syntax::Diagnostics diagnostics;
  for (const std::filesystem::path& path : request.paths) {
    const auto text = request.unsaved.find(path);
    const syntax::SourceFile* file =
        text == request.unsaved.end()
            ? syntax::read_source(path, {}, files, diagnostics)
            : &syntax::add_source(path.string(), path, text->second, files, diagnostics);
    if (file == nullptr) continue;
    syntax::Loader(files).load(*file, "", [](auto, auto&&) {}, diagnostics);
    analysis.files.push_back({file});
  }
  for (syntax::Diagnostic& each : diagnostics)
    analysis.findings.push_back({"load", std::move(each)});
  return analysis;
}

}  // namespace conatus::engine::check
