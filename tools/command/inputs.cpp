#include "tools/command/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "runtime/platform/file.h"
#include "stdlib/core/files.h"
#include "stdlib/core/regex.h"

namespace conatus::engine::cli {
namespace {

constexpr std::string_view listing_mark = "names ";

std::string digest_of_names(const std::filesystem::path& folder,
                            std::span<const std::filesystem::path> files) {
  std::uint64_t hash = 0;
  for (const std::filesystem::path& file : files) {
    if (!is_sweep_output(file))
      hash += scramble(stable_hash(file.lexically_relative(folder).generic_string()));
  }
  return fmt::format("{}{:016x}", listing_mark, hash);
}

}  // namespace

// A file that shares no folder with the project, such as /data/map.csv, does not move with it.
std::string input_name(const std::filesystem::path& path, Session& session) {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::absolute(session.environment_host().folder() / ".").lexically_normal();
  const fs::path whole = fs::absolute(path).lexically_normal();
  const fs::path root = whole.root_path();
  const bool is_near = std::distance(whole.begin(), std::ranges::mismatch(whole, folder).in1) >
                       std::distance(root.begin(), root.end());
  return (is_near ? whole.lexically_relative(folder) : whole).generic_string();
}

// In blocks, since a data file may be large.
std::string digest_of(const std::filesystem::path& path) {
  if (!revision_of(path)) return "absent";
  std::ifstream file(path, std::ios::binary);
  if (!file) return "unreadable";
  std::string block(1U << 16U, '\0');
  std::uint64_t hash = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    const auto size = static_cast<std::size_t>(file.gcount());
    hash = scramble(hash) ^ stable_hash(std::string_view(block).substr(0, size));
  }
  return fmt::format("{:016x}", hash);
}

bool is_sweep_output(const std::filesystem::path& path) {
  const std::string name = path.generic_string();
  return name.ends_with(".sweep") || name.ends_with(".sweep.lock") ||
         name.ends_with(".unfinished") || name.ends_with(".part") || revision_of(name + ".sweep") ||
         revision_of(name + ".sweep.lock");
}

bool is_same_here(const Input& input, Session& session) {
  if (const std::size_t end = input.name.find("/{");
      end != std::string::npos && input.digest.starts_with(listing_mark)) {
    const std::filesystem::path folder =
        session.environment_host().folder() / input.name.substr(0, end);
    const std::string pattern = input.name.substr(end + 2, input.name.size() - end - 3);
    return digest_of_names(folder, core::files_under(folder, pattern)) == input.digest;
  }
  const std::filesystem::path path = session.environment_host().folder() / input.name;
  return digest_of(path.lexically_normal()) == input.digest;
}

Revision revision_of(const std::filesystem::path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) return std::nullopt;
  return std::pair(platform::written_at(path), size);
}

InputLog::InputLog(Session& session) : session_(&session) {
  session.system().programs().loader().set_watcher(this);
}

void InputLog::reading(const std::filesystem::path& path) {
  const std::string name = input_name(path, *session_);
  const Revision revision = revision_of(path);
  const std::scoped_lock lock(mutex_);
  if (written_.contains(name)) return;
  const auto [entry, is_new] = read_.try_emplace(name, revision);
  if (is_new || std::exchange(entry->second, revision) != revision)
    new_.push_back({name, digest_of(path)});
}

void InputLog::listing(const std::filesystem::path& folder, std::string_view pattern,
                       std::span<const std::filesystem::path> files) {
  std::string digest = digest_of_names(folder, files);
  const std::scoped_lock lock(mutex_);
  listings_[{std::filesystem::path(input_name(folder / ".", *session_)) / "",
             std::string(pattern)}] = std::move(digest);
}

void InputLog::wrote(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  written_.insert(input_name(path, *session_));
}

std::vector<Input> InputLog::take() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [listing, digest] : std::exchange(listings_, {})) {
    const std::string folder = listing.first.generic_string();
    const auto is_listed = [&](const std::string& name) {
      return (folder == "./" || name.starts_with(folder)) &&
             core::matches_whole(std::filesystem::path(name).filename().string(), listing.second);
    };
    if (std::ranges::none_of(written_, is_listed))
      new_.push_back({fmt::format("{}{{{}}}", folder, listing.second), digest});
  }
  return std::exchange(new_, {});
}

}  // namespace conatus::engine::cli
