// Definitions, references and the outline.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/lsp/answers.h"

namespace conatus::engine::lsp {
namespace {

enum class SymbolKind : std::uint8_t { method = 6, property = 7, function = 12, event = 24 };

SymbolKind symbol_kind(syntax::ClauseKind kind, const Client& client) {
  if (kind == syntax::ClauseKind::plan) return SymbolKind::method;
  if (kind == syntax::ClauseKind::goal)
    return client.takes_any_symbol_kind ? SymbolKind::event : SymbolKind::method;
  return kind == syntax::ClauseKind::belief ? SymbolKind::property : SymbolKind::function;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&line);
  return line;
}

Json to_symbols(const std::vector<check::OutlineEntry>& entries, const Client& client) {
  Json symbols = Json::array();
  for (const check::OutlineEntry& entry : entries) {
    std::string name = on_one_line(text_of(entry.head));
    if (entry.kind == syntax::ClauseKind::goal && !name.starts_with('!')) name.insert(0, "!");
    Json symbol = {{"name", name},
                   {"kind", symbol_kind(entry.kind, client)},
                   {"range", range_of(entry.span, client.units)},
                   {"selectionRange", range_of(entry.head, client.units)},
                   {"children", to_symbols(entry.sub_plans, client)}};
    if (entry.kind == syntax::ClauseKind::plan) {
      // The context tells one goal's plans apart.
      const std::string_view rest = text_of({entry.span.file, entry.head.end, entry.span.end});
      const std::string context = on_one_line(rest.substr(0, rest.find("<-")));
      if (context.starts_with(':')) symbol["detail"] = context;
    }
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

// The older form of the protocol has one list, in which a symbol names the one that holds it.
void flatten_symbols(const Json& symbols, const Json& uri, const std::string& parent, Json& list) {
  for (const Json& each : symbols) {
    std::string name = each.at("name");
    if (each.contains("detail")) name += " " + each["detail"].get<std::string>();
    list.push_back({{"name", name},
                    {"kind", each.at("kind")},
                    {"location", {{"uri", uri}, {"range", each.at("range")}}}});
    if (!parent.empty()) list.back()["containerName"] = parent;
    flatten_symbols(each.at("children"), uri, name, list);
  }
}

}  // namespace

const check::Occurrence* occurrence_at(Workspace& workspace, Document& document,
                                       const Json& parameters) {
  const std::uint32_t offset =
      offset_of(document.text, parameters.at("position"), workspace.client().units);
  const check::FileIndex* index = document.index(workspace.analyse(document));
  return index != nullptr ? index->at(offset) : nullptr;
}

Json location_of(const Workspace& workspace, const syntax::Span& span) {
  return {{"uri", workspace.uri_of(*span.file)},
          {"range", range_of(span, workspace.client().units)}};
}

Json definition(Workspace& workspace, Document& document, const Json& parameters) {
  Json locations = Json::array();
  const check::Occurrence* occurrence = occurrence_at(workspace, document, parameters);
  if (occurrence == nullptr) return locations;
  if (occurrence->defines) locations.push_back(location_of(workspace, occurrence->span));
  for (const syntax::Span& span : occurrence->definitions) {
    if (span.file != nullptr) locations.push_back(location_of(workspace, span));
  }
  return locations;
}

Json references(Workspace& workspace, Document& document, const Json& parameters) {
  Json locations = Json::array();
  const check::Occurrence* occurrence = occurrence_at(workspace, document, parameters);
  if (occurrence == nullptr) return locations;
  const bool wants_definitions = parameters.at("context").value("includeDeclaration", true);
  for (const check::Occurrence* each : document.analysis->references(*occurrence)) {
    if (wants_definitions || !each->defines)
      locations.push_back(location_of(workspace, each->span));
  }
  return locations;
}

Json outline(Workspace& workspace, Document& document, const Json& parameters) {
  const check::FileIndex* index = document.index(workspace.analyse(document));
  Json list = Json::array();
  if (index == nullptr) return list;
  Json nested = to_symbols(index->clauses, workspace.client());
  if (workspace.client().nests_symbols) return nested;
  flatten_symbols(nested, parameters.at("textDocument").at("uri"), "", list);
  return list;
}

}  // namespace conatus::engine::lsp
