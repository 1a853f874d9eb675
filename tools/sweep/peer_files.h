// The files of an environment in a child process. Its reads cannot be seen, so they are taken to
// be all the files under the project's folder, and those that its command names.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/command/inputs.h"
#include "tools/sweep/request.h"

namespace conatus::engine::sweeps {

// In place of the digest of a file that the environment writes.
inline constexpr std::string_view written_mark = "written";

// It has none if the project has another kind of environment.
class PeerFiles {
 public:
  // Before the first run starts.
  PeerFiles(const cli::SweepRequest& request, Session& session);

  // As they were at first.
  [[nodiscard]] std::vector<cli::Input> inputs() const;
  // The names of those that have been written or removed since the last call.
  [[nodiscard]] std::set<std::string> take_changed();
  [[nodiscard]] std::set<std::string> created() const;

 private:
  struct File {
    cli::Revision revision;
    std::string digest;
  };

  [[nodiscard]] std::set<std::string> find() const;

  const cli::SweepRequest* request_;
  Session* session_;
  std::filesystem::path folder_;
  std::map<std::string, File> files_;
};

}  // namespace conatus::engine::sweeps
