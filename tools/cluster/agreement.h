// Makes sure that the ranks have loaded the same things, before any of them starts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/cluster/job.h"
#include "tools/command/project_request.h"

namespace conatus::engine::cluster {

// What a rank has loaded.
struct Loading {
  Session* session;
  const cli::ProjectRequest* request;
  std::string other_facts;  // Whatever else the ranks must share.
  const syntax::Diagnostics* diagnostics;
};

// Every rank calls this. It gives rank 0's seed, or nothing if the job cannot start. Then rank 0
// has either errors of its own, or a new one in `differences`.
[[nodiscard]] std::optional<std::uint64_t> agree(Job& job, const Loading& loading,
                                                 syntax::Diagnostics& differences);

// Instead of joining and agreeing, for a rank whose options are wrong. Gives whether it is the one
// to say so, as it is if there is no job.
[[nodiscard]] bool refuse_to_start(const std::string& reason);

}  // namespace conatus::engine::cluster
