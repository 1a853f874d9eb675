// What a sweep's rows were made with. It is kept beside them, as JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/command/inputs.h"
#include "tools/sweep/request.h"

namespace conatus::engine::sweeps {

inline constexpr int stamp_version = 2;

struct Stamp {
  // All that could give a run another row, by subject: sources, plugins, settings and limits.
  std::map<std::string, std::string> facts;
  // The digest of each file that a run has read since it started. Version 1 has none.
  std::map<std::string, std::string> inputs;
  // The rows that the finished runs have in each table, by the file's seen_from_rows().
  std::map<std::string, std::uint64_t> tables;
  bool is_finished = false;
  int version = stamp_version;
};

// These two throw Error.
[[nodiscard]] Stamp stamp_of(const cli::SweepRequest& request, Session& session);
[[nodiscard]] Stamp read_stamp(const std::string& file, const std::string& text);
[[nodiscard]] std::string stamp_text(const Stamp& stamp);
// The subjects and files that are not as they were, with commas between them.
[[nodiscard]] std::string changes_since(const Stamp& old, const Stamp& now, Session& session);
// Adds a run's inputs, or else gives the name of one that is not what this machine has, or what
// earlier runs read.
[[nodiscard]] std::optional<std::string> add_inputs(Stamp& stamp,
                                                    const std::vector<cli::Input>& inputs,
                                                    Session& session);

// From the folder of --out, so that it holds if both are moved.
[[nodiscard]] std::string seen_from_rows(const cli::SweepRequest& request,
                                         const std::filesystem::path& path);
// Without its warnings. Throws Error.
[[nodiscard]] std::string read_quietly(Session& session, const std::string& name);

}  // namespace conatus::engine::sweeps
