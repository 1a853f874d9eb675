// The files of an environment in a child process. Its reads cannot be seen, so they are taken to
// be the files that its command names, and those that its scripts name.
#pragma once

#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "tools/command/inputs.h"
#include "tools/sweep/request.h"

namespace conatus::engine::sweeps {

// In place of the digest of a file that the environment writes.
inline constexpr std::string_view written_mark = "written";

class PeerFiles {
 public:
  // Before the run starts.
  PeerFiles(const cli::SweepRequest& request, Session& session);

  // After it has ended. A file that changed meanwhile is an output, unless it is a script.
  void add_to(std::vector<cli::Input>& inputs, Session& session) const;

 private:
  struct File {
    bool is_script = false;
    cli::Revision revision;
    std::string digest;
  };

  void add(const std::filesystem::path& given, bool is_program = false);
  void add_named_in(const std::filesystem::path& script);
  void add_module(const std::filesystem::path& folder, std::string name,
                  const std::filesystem::path& extension);

  const cli::SweepRequest* request_;
  std::filesystem::path folder_;
  std::map<std::filesystem::path, File> files_;
  std::vector<std::filesystem::path> unread_scripts_;
};

}  // namespace conatus::engine::sweeps
