#include "tools/manual/topic.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace conatus::engine::manual {
namespace {

std::string_view kind_prefix(const Topic& topic) {
  constexpr std::array prefixes = {"",
                                   "A function. ",
                                   "An environment. ",
                                   "An operation. ",
                                   "An action of the world. ",
                                   "A percept. "};
  return prefixes.at(static_cast<std::size_t>(topic.kind));
}

// Back quotes mark code in a summary. Nothing else in it is markup.
std::string escape_markdown(std::string_view text) {
  std::string escaped;
  bool is_code = false;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char character = text[offset];
    const bool is_quote = character == '`' && (is_code || text.rfind('`') != offset);
    if (is_quote) is_code = !is_code;
    const bool is_markup = std::string_view("\\<*[`&").find(character) != std::string_view::npos;
    if (is_markup && !is_quote && !is_code) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

// Lines of up to 100 columns, unless a word is longer. All but the first are indented by `hang`
// too.
std::string fill(const std::string& text, std::string_view indent, std::string_view hang = "") {
  constexpr std::size_t width = 100;
  std::string lines;
  std::string line;
  for (const absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    if (!line.empty() && line.size() + 1 + word.size() > width)
      lines += std::exchange(line, "") + "\n";
    if (line.empty()) {
      line.append(indent).append(lines.empty() ? "" : hang);
    } else {
      line += ' ';
    }
    line.append(word.data(), word.size());
  }
  return line.empty() ? lines : lines + line + "\n";
}

}  // namespace

Topic::Topic(TopicKind its_kind, const Signature& its_signature, std::string_view help)
    : kind(its_kind), name(its_signature.name()), signature(its_signature.text()) {
  read_help(std::string(help));
}

Topic::Topic(TopicKind its_kind, const check::KnownName& known)
    : kind(its_kind), name(known.prefix + known.name), signature(known.prefix + known.signature) {
  read_help(known.help);
}

void Topic::read_help(const std::string& text) {
  for (const absl::string_view written : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const std::string line(absl::StripAsciiWhitespace(written));
    if (line.starts_with("> ")) {
      example.push_back(line.substr(2));
    } else if (!example.empty()) {
      example.push_back("// prints: " + line);
    } else if (line.starts_with("- ") && !summary.empty()) {
      details.push_back(line);
    } else {
      std::string& paragraph = details.empty() ? summary : details.back();
      paragraph.append(paragraph.empty() ? "" : " ").append(line);
    }
  }
}

std::vector<Topic> topics_of(const Library& library) {
  std::vector<Topic> topics;
  for (const auto& [name, action] : library.actions())
    topics.emplace_back(TopicKind::action, action->signature, action->help);
  for (const auto& [name, function] : library.functions())
    topics.emplace_back(TopicKind::function, function->signature, function->help);
  std::ranges::stable_sort(topics, {}, &Topic::name);
  return topics;
}

std::string as_text(const Topic& topic) {
  std::string text =
      topic.signature + "\n" + fill(std::string(kind_prefix(topic)) + topic.summary, "  ");
  for (const std::string& detail : topic.details) text += fill(detail, "  ", "  ");
  if (!topic.example.empty()) text += fmt::format("\n    {}\n", fmt::join(topic.example, "\n    "));
  return text;
}

std::string as_markdown(const Topic& topic) {
  std::string text = fill(std::string(kind_prefix(topic)) + escape_markdown(topic.summary), "");
  if (!topic.details.empty()) text += "\n";
  for (const std::string& detail : topic.details) text += fill(escape_markdown(detail), "", "  ");
  if (!topic.example.empty())
    text += "\n" + code_block(fmt::format("{}", fmt::join(topic.example, "\n")));
  return text;
}

std::string code_block(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{0}agentspeak\n{1}\n{0}\n", fence, code);
}

}  // namespace conatus::engine::manual
