// Help on the name under the pointer.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/lsp/answers.h"
#include "tools/lsp/words.h"
#include "tools/manual/topic.h"

namespace conatus::engine::lsp {
namespace {

std::string help_of(const manual::Topic& topic) {
  return manual::code_block(topic.signature) + "\n" + manual::as_markdown(topic);
}

// For a clause that does not parse.
std::string help_by_text(const Library& library, std::string_view text, std::size_t offset) {
  if (!cursor_context(text, offset).is_code) return "";
  while (offset < text.size() && is_in_name(text[offset])) ++offset;
  std::string_view name = text.substr(0, offset).substr(name_start(text, offset));
  if (name.ends_with('.')) name.remove_suffix(1);
  if (const Action* action = library.find_action(name))
    return help_of({manual::TopicKind::action, action->signature, action->help});
  if (const Function* function = library.find_function(name))
    return help_of({manual::TopicKind::function, function->signature, function->help});
  return "";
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

std::string help_by_definitions(const std::vector<syntax::Span>& definitions) {
  constexpr std::size_t most = 5;
  std::vector<std::string> excerpts;
  for (const syntax::Span& span : definitions) {
    if (excerpts.size() == most) {
      excerpts.push_back(fmt::format("// and {} more", definitions.size() - most));
      break;
    }
    if (span.file != nullptr) excerpts.push_back(excerpt(span));
  }
  return excerpts.empty() ? "" : manual::code_block(fmt::format("{}", fmt::join(excerpts, "\n")));
}

std::string help_of(const check::Occurrence& occurrence) {
  if (const check::KnownOperation* operation = occurrence.operation)
    return manual::code_block(operation->signature) + "\n" + operation->help + "\n";
  if (occurrence.signature != nullptr) {
    const bool is_function = occurrence.subject == check::Subject::function;
    return help_of({is_function ? manual::TopicKind::function : manual::TopicKind::action,
                    *occurrence.signature, occurrence.help});
  }
  return occurrence.subject == check::Subject::include
             ? ""
             : help_by_definitions(occurrence.definitions);
}

}  // namespace

Json hover(Workspace& workspace, Document& document, const Json& parameters) {
  const check::Occurrence* occurrence = occurrence_at(workspace, document, parameters);
  const std::string help = occurrence != nullptr
                               ? help_of(*occurrence)
                               : help_by_text(*document.analysis->library, document.text,
                                              offset_of(document.text, parameters.at("position")));
  if (help.empty()) return nullptr;
  Json answer = {{"contents", {{"kind", "markdown"}, {"value", help}}}};
  if (occurrence != nullptr) answer["range"] = range_of(occurrence->span);
  return answer;
}

}  // namespace conatus::engine::lsp
