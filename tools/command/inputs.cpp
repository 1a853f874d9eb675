#include "tools/command/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace conatus::engine::cli {

// A file that shares no folder with the project, such as /data/map.csv, does not move with it.
std::string input_name(const std::filesystem::path& path, Session& session) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::absolute(session.stage().folder() / ".").lexically_normal();
  const fs::path whole = fs::absolute(path).lexically_normal();
  const bool is_near = std::distance(whole.begin(), std::ranges::mismatch(whole, folder).in1) > 1;
  return (is_near ? whole.lexically_relative(folder) : whole).string();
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

void InputLog::wrote(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  written_.insert(input_name(path, *session_));
}

std::vector<Input> InputLog::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(new_, {});
}

}  // namespace conatus::engine::cli
