#include "tools/command/inputs.h"

#include <fmt/format.h>

#include <fstream>

namespace conatus::engine::cli {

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

bool is_same_here(const Input& input, Session& session) {
  const std::filesystem::path path = session.stage().folder() / input.name;
  return digest_of(path.lexically_normal()) == input.digest;
}

Revision revision_of(const std::filesystem::path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) return std::nullopt;
  return std::pair(std::filesystem::last_write_time(path, problem), size);
}

InputLog::InputLog(Session& session)
    : loader_(&session.system().programs().loader()),
      folder_(std::filesystem::absolute(session.stage().folder() / ".").lexically_normal()) {
  loader_->set_watcher(this);
}

// A file that shares no folder with the project, such as /data/map.csv, does not move with it.
std::string InputLog::name_of_file(const std::filesystem::path& path) const {
  const std::filesystem::path whole = std::filesystem::absolute(path).lexically_normal();
  const auto shared = std::ranges::mismatch(whole, folder_).in1;
  const bool is_near = std::distance(whole.begin(), shared) > 1;
  return (is_near ? whole.lexically_relative(folder_) : whole).string();
}

void InputLog::reading(const std::filesystem::path& path) {
  const std::string name = name_of_file(path);
  const Revision revision = revision_of(path);
  const std::scoped_lock lock(mutex_);
  if (written_.contains(name)) return;
  const auto [entry, is_new] = read_.try_emplace(name, revision);
  if (is_new || std::exchange(entry->second, revision) != revision)
    new_.push_back({name, digest_of(path)});
}

void InputLog::wrote(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  written_.insert(name_of_file(path));
}

std::vector<Input> InputLog::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(new_, {});
}

}  // namespace conatus::engine::cli
