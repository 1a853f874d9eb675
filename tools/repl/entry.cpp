#include "tools/repl/entry.h"

#include <algorithm>
#include <initializer_list>

namespace conatus::engine::repl {
namespace {

struct Outline {
  std::string code;   // Without comments.
  std::string outer;  // The same, without what is inside brackets and quotes.
  bool is_open = false;
};

// Of the quoted text that `rest` starts with, or all of its line if it is not closed.
std::size_t quoted_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0] && rest[at] != '\n')
    at += rest[at] == '\\' ? 2U : 1U;
  return std::min(at + 1, rest.size());
}

Outline outline_of(std::string_view rest) {
  Outline outline;
  int depth = 0;
  while (!rest.empty()) {
    if (rest.starts_with("//")) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      continue;
    }
    if (rest.starts_with("/*")) {
      const std::size_t end = rest.find("*/", 2);
      outline.is_open = end == std::string_view::npos;
      rest.remove_prefix(outline.is_open ? rest.size() : end + 2);
      outline.code += ' ';
      continue;
    }
    const char first = rest[0];
    const std::size_t length = first == '"' || first == '\'' ? quoted_length(rest) : 1;
    if (first == ')' || first == ']' || first == '}') --depth;
    if (depth <= 0) outline.outer += first;
    if (first == '(' || first == '[' || first == '{') ++depth;
    outline.code += rest.substr(0, length);
    rest.remove_prefix(length);
  }
  outline.is_open = outline.is_open || depth > 0;
  return outline;
}

Entry::Kind kind_of(std::string outer) {
  using enum Entry::Kind;
  for (std::size_t at = 0; (at = outer.find("::", at)) != std::string::npos;) outer.erase(at, 2);
  const auto starts = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs,
                               [&](std::string_view sign) { return outer.starts_with(sign); });
  };
  const auto has = [&](std::string_view sign) { return outer.find(sign) != std::string::npos; };
  if (outer.empty()) return nothing;
  if (starts({"{"})) return directive;
  if (starts({"@", "^", "+!", "-!", "+?", "-?"})) return plan;
  if (has(":-")) return rule;
  if (starts({"+", "-"}) && (has("<-") || has(":"))) return plan;
  if (has(";") || starts({"!", "-+", "++", "--", "+>", "+<", "+{", "-{"})) return body;
  if (starts({"if(", "if (", "for(", "for (", "while(", "while ("})) return body;
  const bool is_signed = starts({"+", "-"}) && outer.find_first_of("=<>") == std::string::npos;
  return is_signed ? belief : query;
}

}  // namespace

std::string trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(spaces) + 1));
}

Entry classify(std::string_view typed) {
  if (const std::string text = trimmed(typed); text.starts_with(':') && !text.starts_with("::"))
    return {Entry::Kind::command, text};
  const Outline outline = outline_of(typed);
  Entry entry = {kind_of(trimmed(outline.outer)), trimmed(outline.code), !outline.is_open};
  if (entry.text.ends_with('.')) {
    entry.text.pop_back();
  } else if (entry.kind == Entry::Kind::plan || entry.kind == Entry::Kind::rule ||
             (!entry.text.empty() &&
              std::string_view("&|;,").find(entry.text.back()) != std::string_view::npos)) {
    entry.is_complete = false;
  }
  return entry;
}

}  // namespace conatus::engine::repl
