// Help on the name under the pointer.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/lsp/answers.h"
#include "tools/lsp/words.h"
#include "tools/manual/topic.h"

namespace conatus::engine::lsp {
namespace {

// For a clause that does not parse.
std::optional<manual::Topic> topic_by_text(const check::Analysis& analysis, std::string_view text,
                                           std::size_t offset) {
  if (!cursor_context(text, offset).is_code) return std::nullopt;
  while (offset < text.size() && is_in_name(text[offset])) ++offset;
  std::string_view name = text.substr(0, offset).substr(name_start(text, offset));
  if (name.ends_with('.')) name.remove_suffix(1);
  if (const Action* action = analysis.library->find_action(name))
    return manual::Topic(manual::TopicKind::action, action->signature, action->help);
  if (const Function* function = analysis.library->find_function(name))
    return manual::Topic(manual::TopicKind::function, function->signature, function->help);
  for (const std::span<const check::KnownName> names : {analysis.operations, analysis.percepts}) {
    for (const check::KnownName& each : names)
      if (each.prefix + each.name == name) return manual::Topic(manual::TopicKind::action, each);
  }
  return std::nullopt;
}

// The line of a definition, with the comment and the label above it.
std::string excerpt(const syntax::Span& span) {
  const auto line = [&](std::uint32_t number) {
    return std::string(absl::StripAsciiWhitespace(std::string(span.file->line(number))));
  };
  const std::uint32_t own = span.file->position(span.begin).line;
  std::string text = line(own);
  for (std::uint32_t number = own - 1; number > 0; --number) {
    const std::string above = line(number);
    if (!above.starts_with("//") && !above.starts_with('@')) break;
    text.insert(0, above + "\n");
  }
  return text;
}

std::string excerpts_of(const std::vector<syntax::Span>& definitions) {
  constexpr std::size_t most = 5;
  std::vector<std::string> excerpts;
  for (const syntax::Span& span : definitions) {
    if (excerpts.size() == most) {
      excerpts.push_back(fmt::format("// and {} more", definitions.size() - most));
      break;
    }
    if (span.file != nullptr) excerpts.push_back(excerpt(span));
  }
  return fmt::format("{}", fmt::join(excerpts, "\n"));
}

std::optional<manual::Topic> topic_of(const check::Occurrence& occurrence) {
  if (occurrence.known != nullptr)
    return manual::Topic(manual::TopicKind::action, *occurrence.known);
  if (occurrence.signature == nullptr) return std::nullopt;
  const bool is_function = occurrence.subject == check::Subject::function;
  return manual::Topic(is_function ? manual::TopicKind::function : manual::TopicKind::action,
                       *occurrence.signature, occurrence.help);
}

}  // namespace

Json hover(Workspace& workspace, Document& document, const Json& parameters) {
  const Client& client = workspace.client();
  const check::Occurrence* occurrence = occurrence_at(workspace, document, parameters);
  const std::optional<manual::Topic> topic =
      occurrence != nullptr
          ? topic_of(*occurrence)
          : topic_by_text(*document.analysis, document.text,
                          offset_of(document.text, parameters.at("position"), client.units));
  std::string help;
  if (topic) {
    help = client.hovers_in_markdown
               ? manual::code_block(topic->signature) + "\n" + manual::as_markdown(*topic)
               : manual::as_text(*topic);
  } else if (occurrence != nullptr && occurrence->subject != check::Subject::include) {
    help = excerpts_of(occurrence->definitions);
    if (client.hovers_in_markdown && !help.empty()) help = manual::code_block(help);
  }
  if (help.empty()) return nullptr;
  Json answer = {
      {"contents",
       {{"kind", client.hovers_in_markdown ? "markdown" : "plaintext"}, {"value", help}}}};
  if (occurrence != nullptr) answer["range"] = range_of(occurrence->span, client.units);
  return answer;
}

}  // namespace conatus::engine::lsp
