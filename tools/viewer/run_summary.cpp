#include "tools/viewer/run_summary.h"

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>

namespace conatus::engine::viewer {
namespace {

constexpr std::size_t most_recent = 100;
constexpr std::size_t most_frames = 1'000'000;
constexpr std::size_t most_points = 400;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// Anybody may trace a record of any kind, so a field may be missing or of any type.
std::string field_text(const tracing::Record& record, const char* key) {
  const auto found = record.find(key);
  if (found == record.end()) return "";
  return found->is_string() ? found->get<std::string>() : tracing::text_of(*found);
}

// That of stage(order(1,ann,tea),served) is order(1,ann,tea).
std::string first_argument(const std::string& fact) {
  const std::size_t start = fact.find('(') + 1;
  int depth = 0;
  char quote = 0;
  for (std::size_t index = start; index < fact.size(); ++index) {
    const char each = fact[index];
    if (quote != 0) {
      if (each == '\\') ++index;
      if (each == quote) quote = 0;
    } else if (each == '\'' || each == '"') {
      quote = each;
    } else if (depth == 0 && (each == ',' || each == ')')) {
      return fact.substr(start, index - start);
    } else if (each == '(' || each == '[') {
      ++depth;
    } else if (each == ')' || each == ']') {
      --depth;
    }
  }
  return "";
}

}  // namespace

void RunSummary::add(const tracing::Record& record, const std::string& text) {
  const std::string kind = field_text(record, "kind");
  Kept kept{arrivals_++, text};
  if (kind == "world") {
    add_fact(field_text(record, "fact"), field_text(record, "holds") == "true", std::move(kept));
  } else if (is_among(kind, {"print", "problem", "auction", "seat_auction", "utterance"})) {
    std::deque<Kept>& recent = recent_[kind];
    recent.push_back(std::move(kept));
    if (recent.size() > most_recent) recent.pop_front();
  } else if (is_among(kind, {"metric", "parameter", "room_opened", "grid", "end"})) {
    latest_[kind][field_text(record, kind == "room_opened" ? "room" : "name")] = std::move(kept);
  } else if (kind == "space") {
    if (field_text(record, "whole") == "true") recent_[kind].clear();
    recent_[kind].push_back(std::move(kept));
    // Only an agent's own records could go on for so long with no whole one.
    if (recent_[kind].size() > most_frames) recent_[kind].pop_front();
  } else if (kind == "series") {
    add_point(field_text(record, "name"), std::move(kept));
  } else if (kind == "grid_cell") {
    const std::string cell = field_text(record, "x") + "," + field_text(record, "y");
    latest_[kind][cell] = std::move(kept);
    if (!record.contains("label")) forget(kind, cell);
  } else if (kind == "grid_piece") {
    // A piece that has an agent's name goes when the agent does.
    const std::string subject = "agent " + field_text(record, "name");
    latest_[subject][kind] = std::move(kept);
    if (!record.contains("x")) forget(subject, kind);
  } else if (kind.starts_with("artifact")) {
    add_about_artifact(record, kind, std::move(kept));
  } else {
    add_about_agent(record, kind, std::move(kept));
  }
}

// A long series is thinned rather than cut, so that its curve still shows the whole run.
void RunSummary::add_point(const std::string& series, Kept kept) {
  std::deque<Kept>& points = recent_["series " + series];
  if (points.size() == most_points)
    std::erase_if(points, [index = 0](const Kept& /*point*/) mutable { return index++ % 2 == 1; });
  points.push_back(std::move(kept));
}

void RunSummary::add_fact(const std::string& fact, bool holds, Kept kept) {
  const std::string name = fact.substr(0, fact.find('('));
  // The page draws nothing from these, and they are never taken back.
  if (is_among(name, {"stage", "owner"})) return;
  const std::string subject = "thing " + first_argument(fact);
  if (name == "job_ended") {
    const std::string crews = "thing step(" + first_argument(fact);
    latest_.erase(latest_.lower_bound(crews + ","), latest_.lower_bound(crews + "-"));
    latest_.erase(subject);
    return;
  }
  const std::string& aspect = is_among(name, {"object", "walk", "crew", "footprint"}) ? name : fact;
  if (holds) {
    latest_[subject][aspect] = std::move(kept);
  } else if (is_among(name, {"present", "object"})) {
    latest_.erase(subject);
  } else {
    forget(subject, aspect);
  }
}

void RunSummary::add_about_agent(const tracing::Record& record, const std::string& kind,
                                 Kept kept) {
  const std::string subject = "agent " + field_text(record, "agent");
  if (kind == "left") {
    latest_.erase(subject);
  } else if (kind == "room_left") {
    for (const char* aspect : {"room_entered", "table_reserved", "chair_taken"})
      forget(subject, aspect);
  } else if (is_among(kind, {"joined", "state", "action", "room_entered", "table_reserved",
                             "chair_taken", "posture_begin", "posture", "posture_end",
                             "approach_surveyed", "approach_step"})) {
    latest_[subject][kind] = std::move(kept);
  }
}

void RunSummary::add_about_artifact(const tracing::Record& record, const std::string& kind,
                                    Kept kept) {
  const bool is_whole = kind == "artifact";
  const std::string subject = "artifact " + field_text(record, is_whole ? "id" : "artifact");
  const std::string aspect = kind + " " + field_text(record, "id") + field_text(record, "observer");
  latest_[subject][aspect] = std::move(kept);
  if (is_whole && !record.contains("name")) latest_.erase(subject);
  if ((kind == "artifact_property" && !record.contains("property")) ||
      field_text(record, "holds") == "false")
    forget(subject, aspect);
}

void RunSummary::forget(const std::string& subject, const std::string& aspect) {
  const auto found = latest_.find(subject);
  if (found == latest_.end()) return;
  found->second.erase(aspect);
  if (found->second.empty()) latest_.erase(found);
}

std::vector<const RunSummary::Kept*> RunSummary::all_kept() const {
  std::vector<const Kept*> all;
  for (const auto& [subject, aspects] : latest_) {
    for (const auto& [aspect, kept] : aspects) all.push_back(&kept);
  }
  for (const auto& [kind, recent] : recent_) {
    for (const Kept& kept : recent) all.push_back(&kept);
  }
  return all;
}

std::size_t RunSummary::bytes() const {
  constexpr std::size_t of_keys_and_nodes = 200;
  std::size_t sum = 0;
  for (const Kept* kept : all_kept()) sum += kept->text.size() + of_keys_and_nodes;
  return sum;
}

std::vector<std::string> RunSummary::records() const {
  std::vector<const Kept*> all = all_kept();
  std::ranges::sort(all, {}, &Kept::arrival);
  std::vector<std::string> texts;
  texts.reserve(all.size());
  for (const Kept* kept : all) texts.push_back(kept->text);
  return texts;
}

}  // namespace conatus::engine::viewer
