// The files that a run reads once it has started: later sources, and data.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "embed/session.h"

namespace conatus::engine::cli {

// A file, or the names in a folder. Those are named as in data/{PATTERN}.
struct Input {
  std::string name;  // From the project's folder, so that it holds for a copy of the project.
  std::string digest;
};

[[nodiscard]] std::string input_name(const std::filesystem::path& path, Session& session);
// A hash of its bytes, or "absent".
[[nodiscard]] std::string digest_of(const std::filesystem::path& path);
// Whether it is a sweep's rows, or a file that a sweep keeps beside them.
[[nodiscard]] bool is_sweep_output(const std::filesystem::path& path);
// Whether the file is the same in this copy of the project.
[[nodiscard]] bool is_same_here(const Input& input, Session& session);

// When it was last written, and its size. Nothing if there is no such file.
using Revision = std::optional<std::pair<std::int64_t, std::uintmax_t>>;
[[nodiscard]] Revision revision_of(const std::filesystem::path& path);

// Watches a prepared session. What the run itself has written is no input.
class InputLog final : public syntax::FileWatcher {
 public:
  explicit InputLog(Session& session);
  ~InputLog() override { session_->system().programs().loader().set_watcher(nullptr); }

  void reading(const std::filesystem::path& path) override;
  void listing(const std::filesystem::path& folder, std::string_view pattern,
               std::span<const std::filesystem::path> files) override;
  void wrote(const std::filesystem::path& path) override;

  // Those since the last call. A file comes again only if it has changed.
  [[nodiscard]] std::vector<Input> take();

 private:
  Session* session_;
  std::mutex mutex_;
  std::map<std::string, Revision> read_;
  std::set<std::string> written_;
  std::vector<Input> new_;
  // The latest digest of each, by folder and pattern, since a plan may be waiting for a file.
  std::map<std::pair<std::filesystem::path, std::string>, std::string> listings_;
};

}  // namespace conatus::engine::cli
