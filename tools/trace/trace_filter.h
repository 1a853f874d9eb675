// Which events a trace keeps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "embed/session.h"

namespace conatus::engine::cli {

// An empty list lets everything through.
struct TraceFilter {
  std::vector<std::string> kinds;
  std::vector<std::string> skipped_kinds;
  std::vector<std::string> agents;  // Patterns, such as waiter*.

  [[nodiscard]] bool wants(std::string_view kind) const;
  // Throws Error for a name that looks misspelt. The session must have started.
  void check_spelling(Session& session) const;
};

[[nodiscard]] bool fits_pattern(const std::string& name, const std::string& pattern);

}  // namespace conatus::engine::cli
