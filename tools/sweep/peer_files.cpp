#include "tools/sweep/peer_files.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <set>

#include "stdlib/data/sheet.h"

namespace conatus::engine::sweeps {
namespace {

namespace fs = std::filesystem;

bool has_script_extension(const fs::path& path) {
  constexpr auto extensions =
      std::to_array<std::string_view>({".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".rb",
                                       ".pl", ".lua", ".r", ".jl", ".php", ".java", ".jar"});
  return std::ranges::count(extensions, data::lower_case(path.extension().string())) > 0;
}

// Its words, and what it has in quotes, where a name may have spaces.
std::set<std::string> possible_names(const std::string& text) {
  std::set<std::string> names =
      absl::StrSplit(text, absl::ByAnyChar(" \t\r\n\"'`=,;:&|<>()[]{}"), absl::SkipEmpty());
  for (const auto& quoted : absl::StrSplit(text, absl::ByAnyChar("\"'\n"), absl::SkipEmpty()))
    names.emplace(quoted);
  return names;
}

}  // namespace

PeerFiles::PeerFiles(const cli::SweepRequest& request, Session& session)
    : request_(&request), folder_(fs::absolute(session.stage().folder() / ".")) {
  const std::optional<syntax::Project>& project = session.project();
  if (!project || !project->environment) return;
  const syntax::Node& call = *project->environment;
  if (call.text != "process" || call.children.empty()) return;
  const std::vector<syntax::Node>& words = call.children[0].children;
  for (const syntax::Node& word : words) {
    add(folder_ / word.text, &word == words.data());
    for (const std::string& name : possible_names(word.text)) {
      add(folder_ / name);
      if (&word != words.data()) add_module(folder_, name, ".py");  // As after python -m.
    }
  }
  while (!unread_scripts_.empty()) {
    for (const fs::path& script : std::exchange(unread_scripts_, {})) add_named_in(script);
  }
}

void PeerFiles::add(const fs::path& given, bool is_program) {
  constexpr std::uintmax_t largest_script = 1'000'000;
  const fs::path path = given.lexically_normal();
  const cli::Revision revision = cli::revision_of(path);
  if (!revision || revision->second == 0 || files_.contains(path)) return;
  std::error_code ignored;
  if (fs::equivalent(path, request_->out, ignored) || fs::equivalent(path, request_->plot, ignored))
    return;
  const bool is_script = is_program || has_script_extension(path);
  files_[path] = {is_script, revision, cli::digest_of(path)};
  if (is_script && revision->second <= largest_script) unread_scripts_.push_back(path);
}

void PeerFiles::add_named_in(const fs::path& script) {
  std::ifstream file(script, std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  if (text.find('\0') != std::string::npos) return;
  for (const std::string& name : possible_names(text)) {
    if (name.starts_with("/proc/") || name.starts_with("/sys/")) continue;
    for (const fs::path& folder : {folder_, script.parent_path()}) {
      add(folder / name);
      if (script.has_extension()) add_module(folder, name, script.extension());
    }
  }
}

// An import leaves out the extension, may have dots between folders, and may name a whole folder.
void PeerFiles::add_module(const fs::path& folder, std::string name, const fs::path& extension) {
  if (name.find('/') == std::string::npos) {
    name.erase(0, name.find_first_not_of('.'));
    std::ranges::replace(name, '.', '/');
  }
  if (name.find_first_not_of("./") == std::string::npos || name.starts_with('/')) return;
  add(folder / (name + extension.string()));
  std::error_code problem;
  for (fs::directory_iterator entry(folder / name, problem);
       !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
    if (entry->path().extension() == extension) add(entry->path());
  }
}

void PeerFiles::add_to(std::vector<cli::Input>& inputs, Session& session) const {
  for (const auto& [path, file] : files_) {
    const bool is_output = !file.is_script && cli::revision_of(path) != file.revision;
    inputs.push_back(
        {cli::input_name(path, session), is_output ? std::string(written_mark) : file.digest});
  }
}

}  // namespace conatus::engine::sweeps
