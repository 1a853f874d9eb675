#include "tools/check/folders.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/decode.h"
#include "runtime/term/text.h"

namespace conatus::engine::check {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

struct Listing {
  std::vector<fs::path> files;
  std::vector<fs::path> folders;
};

Listing list_folder(const fs::path& folder, std::size_t& entries_left, std::error_code& problem) {
  Listing listing;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, problem);
       !problem && entry != fs::directory_iterator() && entries_left > 0;
       entry.increment(problem), --entries_left) {
    const fs::path path = (folder / entry->path().filename()).lexically_normal();
    std::error_code ignored;
    if (path.filename().string().starts_with('.')) continue;
    if (entry->is_regular_file(ignored)) listing.files.push_back(path);
    if (entry->is_directory(ignored) && !entry->is_symlink(ignored))
      listing.folders.push_back(path);
  }
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders);
  return listing;
}

void add_outside_words(std::string_view text, Outside& outside) {
  add_words(text, outside.words);
  for (auto at = text.find("+!"); at != std::string_view::npos; at = text.find("+!", at + 2))
    outside.plans.emplace(first_word(text.substr(at + 2)));
  for (auto open = text.find('"'); open != std::string_view::npos;) {
    const std::size_t close = text.find_first_of("\"\n", open + 1);
    if (close == std::string_view::npos) break;
    add_words(text.substr(open, close - open), outside.quoted);
    open = text.find('"', close + 1);
  }
}

// The package's declaration counts, since sources need not be in a folder of its name.
std::string java_class_name(const fs::path& path, std::string_view text) {
  constexpr std::string_view keyword = "package ";
  std::size_t start = text.starts_with(keyword) ? 0 : text.find(fmt::format("\n{}", keyword));
  if (start == std::string_view::npos) return path.stem().string();
  start = text.find(keyword, start) + keyword.size();
  const std::string_view package = text.substr(start, text.find_first_of(";\n", start) - start);
  return fmt::format("{}.{}", package, path.stem().string());
}

}  // namespace

bool is_agent_file(const fs::path& path) { return extension_of(path) == ".asl"; }

bool is_generated(const fs::path& folder) {
  std::error_code ignored;
  return folder.filename() == "node_modules" || fs::exists(folder / "CMakeCache.txt", ignored) ||
         (folder.filename() == "build" &&
          fs::exists(folder.parent_path() / "build.gradle", ignored));
}

std::vector<fs::path> files_in(const fs::path& folder, const Search& search,
                               syntax::Diagnostics* problems) {
  std::vector<fs::path> files;
  std::deque<fs::path> pending = {folder};
  std::size_t entries_left = search.most_entries;
  for (bool is_top = true; !pending.empty(); is_top = false, pending.pop_front()) {
    std::error_code problem;
    const Listing listing = list_folder(pending.front(), entries_left, problem);
    if (problem && problems != nullptr) {
      problems->push_back(syntax::error(
          {},
          fmt::format("cannot read {}: {}", pending.front().generic_string(), problem.message())));
    }
    if (!is_top && !search.enters_other_projects &&
        std::ranges::any_of(listing.files, is_project_file)) {
      continue;
    }
    std::ranges::copy(listing.files, std::back_inserter(files));
    if (search.is_recursive)
      std::ranges::remove_copy_if(listing.folders, std::back_inserter(pending), is_generated);
  }
  return files;
}

std::vector<fs::path> sources_in(const fs::path& folder, syntax::Diagnostics& problems) {
  std::vector<fs::path> files = files_in(folder, {}, &problems);
  std::erase_if(
      files, [](const fs::path& each) { return !is_project_file(each) && !is_agent_file(each); });
  if (files.empty()) {
    problems.push_back(
        syntax::error({}, folder.generic_string() + " holds no .mas2j, .jcm or .asl file"));
  }
  return files;
}

std::vector<fs::path> projects_above(const fs::path& file) {
  constexpr int highest = 4;
  std::vector<fs::path> projects;
  fs::path folder = file.parent_path().lexically_normal();
  for (int level = 0; level <= highest; ++level) {
    std::ranges::copy_if(files_in(folder, {.is_recursive = false}), std::back_inserter(projects),
                         is_project_file);
    folder = (folder / "..").lexically_normal();
  }
  return projects;
}

Outside read_outside(const std::vector<fs::path>& files) {
  constexpr std::string_view languages =
      " .java .kt .c .cc .cpp .cxx .h .hpp .py .js .mjs .ts .rs .go .cs .lua .rb .gd .sh .bb ";
  constexpr std::uintmax_t most_bytes = 4'000'000;
  Outside outside;
  std::uintmax_t bytes = 0;
  for (const fs::path& path : files) {
    const std::string extension = extension_of(path);
    if (languages.find(fmt::format(" {} ", extension)) == std::string_view::npos) continue;
    std::error_code problem;
    const std::uintmax_t size = fs::file_size(path, problem);
    if (problem || size > most_bytes - bytes) continue;
    bytes += size;
    syntax::SourceFiles kept;
    syntax::Diagnostics ignored;
    const syntax::SourceFile* file = syntax::read_source(path, {}, {}, kept, ignored);
    if (file == nullptr) continue;
    add_outside_words(file->text(), outside);
    if (extension == ".java" || extension == ".kt")
      outside.java_classes.insert(java_class_name(path, file->text()));
  }
  return outside;
}

}  // namespace conatus::engine::check
