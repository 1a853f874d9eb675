#include "tools/trace/trace_filter.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "embed/tracer.h"
#include "runtime/platform/file.h"

namespace conatus::engine::cli {
namespace {

// The tracer's own, and those of the libraries that are not written in AgentSpeak.
std::vector<std::string> native_kinds() {
  std::vector<std::string> kinds = {"artifact",
                                    "artifact_observer",
                                    "artifact_property",
                                    "artifact_signal",
                                    "grid",
                                    "grid_cell",
                                    "grid_piece",
                                    "room_opened",
                                    "series",
                                    "space",
                                    "utterance",
                                    "world"};
  kinds.insert(kinds.end(), tracing::own_kinds.begin(), tracing::own_kinds.end());
  return kinds;
}

// The names before a bracket in the sources. Any of them might be a record's.
std::set<std::string> structure_names(const Session& session) {
  const auto is_in_name = [](char each) {
    return absl::ascii_isalnum(static_cast<unsigned char>(each)) || each == '_';
  };
  std::set<std::string> names;
  for (const syntax::SourceFile& file : session.files()) {
    const std::string_view text = file.text();
    for (std::size_t end = text.find('('); end != std::string_view::npos;
         end = text.find('(', end + 1)) {
      std::size_t start = end;
      while (start > 0 && is_in_name(text[start - 1])) --start;
      names.emplace(text.substr(start, end - start));
    }
  }
  return names;
}

// Whether they differ only in one stretch of two letters at most.
bool is_slip_for(std::string_view name, std::string_view meant) {
  for (; !name.empty() && meant.starts_with(name.front()); name.remove_prefix(1))
    meant.remove_prefix(1);
  for (; !name.empty() && meant.ends_with(name.back()); name.remove_suffix(1))
    meant.remove_suffix(1);
  return std::max(name.size(), meant.size()) <= 2;
}

// Native code may trace any kind, so only a near miss is refused.
void check_kind(const std::string& kind, const char* flag, const std::set<std::string>& written) {
  const std::vector<std::string> native = native_kinds();
  if (written.contains(kind) || std::ranges::count(native, kind) > 0) return;
  const auto slip_among = [&](const auto& names) {
    std::vector<std::string> close;
    std::ranges::copy_if(names, std::back_inserter(close),
                         [&](const std::string& name) { return is_slip_for(kind, name); });
    return syntax::nearest_name(kind, close);
  };
  std::optional<std::string> nearest = slip_among(native);
  if (!nearest) nearest = slip_among(written);
  if (!nearest) return;
  throw Error(fmt::format(
      "{0}: no source has events of the kind {1}; did you mean {2}? If they come from elsewhere, "
      "write {1}(...) in a comment of the project",
      flag, kind, *nearest));
}

bool may_create_agents(Session& session) {
  return session.has_users_code() ||
         std::ranges::any_of(session.files(), [](const syntax::SourceFile& file) {
           return std::ranges::any_of(std::array{".create_agent", ".clone", ".include"},
                                      [&](const char* action) {
                                        return file.text().find(action) != std::string_view::npos;
                                      });
         });
}

}  // namespace

bool TraceFilter::wants(std::string_view kind) const {
  return (kinds.empty() || std::ranges::count(kinds, kind) > 0) &&
         std::ranges::count(skipped_kinds, kind) == 0;
}

void TraceFilter::check_spelling(Session& session) const {
  if (!kinds.empty() || !skipped_kinds.empty()) {
    const std::set<std::string> written = structure_names(session);
    for (const std::string& kind : kinds) check_kind(kind, "--trace-kinds", written);
    for (const std::string& kind : skipped_kinds) check_kind(kind, "--trace-skip", written);
  }
  if (agents.empty() || may_create_agents(session)) return;
  std::vector<std::string> names;
  for (const Member& each : session.system().population().members())
    names.emplace_back(each.name().text());
  for (const std::string& pattern : agents) {
    const auto fits = [&](const std::string& name) { return fits_pattern(name, pattern); };
    if (std::ranges::any_of(names, fits)) continue;
    const std::optional<std::string> nearest = syntax::nearest_name(pattern, names);
    throw Error(fmt::format("--trace-agents: no agent is named {}{}", pattern,
                            nearest ? fmt::format("; did you mean {}?", *nearest) : ""));
  }
}

bool fits_pattern(const std::string& name, const std::string& pattern) {
  return platform::matches_wildcards(name, pattern);
}

}  // namespace conatus::engine::cli
