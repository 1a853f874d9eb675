#include "tools/check/json_report.h"

#include <array>
#include <nlohmann/json.hpp>

namespace conatus::engine::check {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_version = 1;

void add_place(syntax::Span span, Json& object) {
  if (span.file == nullptr) return;
  const syntax::Position begin = span.file->position(span.begin);
  const syntax::Position end = span.file->position(span.end);
  object["file"] = span.file->name();
  object["line"] = begin.line;
  object["column"] = begin.column;
  object["end_line"] = end.line;
  object["end_column"] = end.column;
}

}  // namespace

std::string to_json(const std::vector<Finding>& findings) {
  constexpr std::array<const char*, 3> severities = {"note", "warning", "error"};
  Json report = {
      {"format", "conatus-check"}, {"version", report_version}, {"findings", Json::array()}};
  for (const auto& [name, diagnostic] : findings) {
    Json& entry = report["findings"].emplace_back();
    entry["name"] = name;
    entry["severity"] = severities.at(static_cast<std::size_t>(diagnostic.severity));
    entry["message"] = diagnostic.message;
    add_place(diagnostic.span, entry);
    entry["help"] = diagnostic.help;
    entry["notes"] = diagnostic.notes;
    entry["related"] = Json::array();
    for (const syntax::Mark& mark : diagnostic.marks) {
      if (mark.span.file == nullptr) continue;
      Json& related = entry["related"].emplace_back();
      related["message"] = mark.text;
      add_place(mark.span, related);
    }
  }
  // A file's name need not be UTF-8.
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace conatus::engine::check
