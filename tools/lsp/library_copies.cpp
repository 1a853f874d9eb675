#include "tools/lsp/library_copies.h"

#include <cstdlib>

#include "conatus/value.h"
#include "runtime/syntax/decode.h"
#include "stdlib/data/files.h"

namespace conatus::engine::lsp {
namespace {

namespace fs = std::filesystem;

// Empty if the user has no cache.
fs::path library_cache() {
  for (const auto& [name, below] :
       {std::pair{"XDG_CACHE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", ".cache"}}) {
    const char* folder = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    if (folder != nullptr && fs::path(folder).is_absolute())
      return data::real_path(fs::path(folder) / below / "conatus" / CONATUS_VERSION);
  }
  return {};
}

}  // namespace

fs::path copy_to_cache(const syntax::SourceFile& library) {
  const fs::path cache = library_cache();
  if (cache.empty()) throw Error("set HOME or XDG_CACHE_HOME, to have somewhere to show libraries");
  fs::path path = cache / library.name();
  syntax::SourceFiles files;
  syntax::Diagnostics ignored;
  const syntax::SourceFile* copy = syntax::read_source(path, {}, {}, files, ignored);
  if (copy != nullptr && copy->text() == library.text()) return path;
  std::error_code problem;
  fs::create_directories(path.parent_path(), problem);
  fs::permissions(path, fs::perms::owner_write, fs::perm_options::add, problem);
  data::replace_file(path, library.text());
  // It is read-only, since an edit would not change the library.
  fs::permissions(path, fs::perms::owner_read, problem);
  return path;
}

std::string library_copied_to(const fs::path& real_path) {
  const std::string cache = library_cache().generic_string() + "/";
  const std::string path = real_path.generic_string();
  return cache != "/" && path.starts_with(cache) ? path.substr(cache.size()) : "";
}

}  // namespace conatus::engine::lsp
