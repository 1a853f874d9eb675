#include "tools/trace/trace_filter.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "embed/tracer.h"
#include "runtime/platform/file.h"

namespace conatus::engine::cli {
namespace {

// The tracer's own, and those of all our libraries, whether or not the project includes them.
std::vector<std::string> built_in_kinds() {
  constexpr const char* of_libraries =
      "approach_ended approach_started approach_step approach_surveyed artifact artifact_observer "
      "artifact_property artifact_signal attention auction chair_taken grid grid_cell grid_piece "
      "meeting posture posture_begin posture_end room_entered room_left room_opened seat_auction "
      "series sociability space state table_answered table_awaited table_given_up table_lost "
      "table_proposed table_released table_reserved table_voted utterance world";
  std::vector<std::string> kinds = absl::StrSplit(of_libraries, ' ');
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
  const std::vector<std::string> built_in = built_in_kinds();
  if (written.contains(kind) || std::ranges::count(built_in, kind) > 0) return;
  const auto slip_among = [&](const auto& names) {
    std::vector<std::string> close;
    std::ranges::copy_if(names, std::back_inserter(close),
                         [&](const std::string& name) { return is_slip_for(kind, name); });
    return syntax::nearest_name(kind, close);
  };
  std::optional<std::string> nearest = slip_among(built_in);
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
