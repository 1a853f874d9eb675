#include "tools/lsp/client.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>

namespace conatus::engine::lsp {
namespace {

// In the order of Units.
constexpr std::array<std::string_view, 3> unit_names = {"utf-8", "utf-16", "utf-32"};

class Capabilities {
 public:
  explicit Capabilities(const Json& parameters) : parameters_(&parameters) {}

  // Null if the editor left it out.
  [[nodiscard]] const Json& at(const std::string& path) const {
    static const Json none;
    const Json::json_pointer pointer("/capabilities/" + path);
    return parameters_->contains(pointer) ? parameters_->at(pointer) : none;
  }

  [[nodiscard]] bool has(const std::string& path) const { return at(path) == true; }

  // The editor lists what it likes best first. Gives that one's index among `ours`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& path,
                                                  std::span<const std::string_view> ours) const {
    for (const Json& each : at(path)) {
      if (!each.is_string()) continue;
      const auto found = std::ranges::find(ours, each.get_ref<const std::string&>());
      if (found != ours.end()) return static_cast<std::size_t>(found - ours.begin());
    }
    return std::nullopt;
  }

  [[nodiscard]] bool prefers_markdown(const std::string& path) const {
    return choice(path, std::array<std::string_view, 2>{"markdown", "plaintext"}) == std::size_t{0};
  }

 private:
  const Json* parameters_;
};

}  // namespace

Client Client::from(const Json& parameters) {
  const Capabilities given(parameters);
  const std::optional<std::size_t> units = given.choice("general/positionEncodings", unit_names);
  return {
      .units = units ? static_cast<Units>(*units) : Units::utf16,
      .hovers_in_markdown = given.prefers_markdown("textDocument/hover/contentFormat"),
      .completes_in_markdown =
          given.prefers_markdown("textDocument/completion/completionItem/documentationFormat"),
      .takes_snippets = given.has("textDocument/completion/completionItem/snippetSupport"),
      .nests_symbols = given.has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
      // An editor that lists its kinds promises to cope with others.
      .takes_any_symbol_kind =
          given.at("textDocument/documentSymbol/symbolKind/valueSet").is_array(),
      .shows_related_places = given.has("textDocument/publishDiagnostics/relatedInformation"),
      .takes_versions = given.has("textDocument/publishDiagnostics/versionSupport"),
      .can_watch_files = given.has("workspace/didChangeWatchedFiles/dynamicRegistration")};
}

std::string_view name_of(Units units) { return unit_names.at(static_cast<std::size_t>(units)); }

}  // namespace conatus::engine::lsp
