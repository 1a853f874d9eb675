// Findings, as an editor underlines them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tools/lsp/answers.h"

namespace conatus::engine::lsp {
namespace {

int severity_code(syntax::Severity severity) {
  if (severity == syntax::Severity::error) return 1;
  return severity == syntax::Severity::warning ? 2 : 3;
}

bool is_in_users_file(const syntax::Span& span) {
  return span.file != nullptr && !span.file->path().empty();
}

Json to_diagnostic(const Workspace& workspace, const check::Finding& finding) {
  const syntax::Diagnostic& diagnostic = finding.diagnostic;
  const Client& client = workspace.client();
  const bool has_place = is_in_users_file(diagnostic.span);
  std::string message = diagnostic.message;
  if (!has_place && diagnostic.span.file != nullptr)
    message.insert(0, syntax::describe(diagnostic.span) + ": ");
  for (const std::string& help : diagnostic.help) message += "\nhelp: " + help;
  for (const std::string& note : diagnostic.notes) message += "\nnote: " + note;
  Json related = Json::array();
  for (const syntax::Mark& mark : diagnostic.marks) {
    if (!is_in_users_file(mark.span)) continue;
    if (client.shows_related_places) {
      related.push_back({{"location", location_of(workspace, mark.span)}, {"message", mark.text}});
    } else {
      message += fmt::format("\nnote: {}:{}: {}", mark.span.file->path().filename().string(),
                             mark.span.file->position(mark.span.begin).line, mark.text);
    }
  }
  const Json top = {{"line", 0}, {"character", 0}};
  Json answer = {{"range", has_place ? range_of(diagnostic.span, client.units)
                                     : Json{{"start", top}, {"end", top}}},
                 {"severity", severity_code(diagnostic.severity)},
                 {"code", finding.name},
                 {"source", "conatus"},
                 {"message", message}};
  if (client.shows_related_places) answer["relatedInformation"] = related;
  return answer;
}

}  // namespace

std::map<std::string, Json> diagnostics(Workspace& workspace) {
  std::map<std::string, Json> by_uri;
  std::set<std::string> seen;  // Two projects may share a file.
  std::set<const check::Analysis*> analyses;
  for (auto& [uri, document] : workspace.documents()) {
    by_uri.try_emplace(uri, Json::array());
    if (!document.library.empty()) continue;
    const check::Analysis& analysis = workspace.analyse(document);
    if (!analyses.insert(&analysis).second) continue;
    for (const check::Finding& finding : analysis.findings) {
      // One that has no place of its own goes at the top of the document.
      const syntax::Span& span = finding.diagnostic.span;
      const std::string target = is_in_users_file(span) ? workspace.uri_of(*span.file) : uri;
      // An open file hears only from its own analysis, which knows its surroundings best.
      Document* const other = workspace.find(target);
      if (other != nullptr && &workspace.analyse(*other) != &analysis) continue;
      Json diagnostic = to_diagnostic(workspace, finding);
      if (seen.insert(target + to_text(diagnostic)).second)
        by_uri[target].push_back(std::move(diagnostic));
    }
  }
  return by_uri;
}

}  // namespace conatus::engine::lsp
