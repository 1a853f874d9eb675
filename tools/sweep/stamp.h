// What a sweep's rows were made with. It is kept beside them, as JSON.
#pragma once

#include <map>
#include <string>

#include "tools/sweep/request.h"

namespace conatus::engine::sweeps {

struct Stamp {
  // All that could give a run another row, by subject: sources, plugins, settings and limits.
  std::map<std::string, std::string> facts;
  bool is_finished = false;
};

// These two throw Error.
[[nodiscard]] Stamp stamp_of(const cli::SweepRequest& request, Session& session);
[[nodiscard]] Stamp read_stamp(const std::string& file, const std::string& text);
[[nodiscard]] std::string stamp_text(const Stamp& stamp);
// The subjects in which they differ, with commas between them.
[[nodiscard]] std::string differences(const Stamp& one, const Stamp& other);

// Without its warnings. Throws Error.
[[nodiscard]] std::string read_quietly(Session& session, const std::string& name);

}  // namespace conatus::engine::sweeps
