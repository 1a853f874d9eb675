// Comments such as "// conatus: ignore unused-plan, hidden-plan -- the reason".
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"

namespace conatus::engine::check {
namespace {

constexpr std::string_view comment_marker = "conatus:";

// The words between the marker and the reason. Nothing if it is an ordinary comment.
std::optional<std::vector<syntax::Span>> instruction_in(syntax::Span comment) {
  std::string_view text = text_at(comment);
  if (text.starts_with("/*") && text.ends_with("*/")) text.remove_suffix(2);
  std::size_t offset = text.find_first_not_of("/* \t");
  if (offset == std::string_view::npos || !text.substr(offset).starts_with(comment_marker))
    return std::nullopt;
  text = text.substr(0, text.find("--"));
  constexpr std::string_view separators = ", \t\n";
  std::vector<syntax::Span> words;
  offset = text.find_first_not_of(separators, offset + comment_marker.size());
  while (offset != std::string_view::npos) {
    const std::size_t end = std::min(text.find_first_of(separators, offset), text.size());
    words.push_back({comment.file, comment.begin + static_cast<std::uint32_t>(offset),
                     comment.begin + static_cast<std::uint32_t>(end)});
    offset = text.find_first_not_of(separators, end);
  }
  return words;
}

syntax::Span line_around(const syntax::SourceFile& file, std::size_t offset) {
  const std::string_view line = file.line(file.position(static_cast<std::uint32_t>(offset)).line);
  const auto begin = static_cast<std::uint32_t>(line.data() - file.text().data());
  return {&file, begin, begin + static_cast<std::uint32_t>(line.size())};
}

// The plan or sub-plan that starts at `offset`.
const Node* clause_starting_at(const Node& clause, std::size_t offset) {
  if (clause.span.begin == offset) return &clause;
  if (clause.kind != Kind::plan) return nullptr;
  for (const Node& sub_plan : std::span(clause.children).subspan(syntax::plan_parts))
    if (const Node* found = clause_starting_at(sub_plan, offset)) return found;
  return nullptr;
}

// After code, a comment is about its line. Otherwise it is about the clause or line that follows.
syntax::Span reach_of(const Source& source, std::size_t index) {
  const std::string_view text = source.file->text();
  const std::vector<syntax::Span>& comments = source.margins.comments;
  constexpr std::string_view blank = " \t\n";
  const syntax::Span line = line_around(*source.file, comments[index].begin);
  if (text.find_first_not_of(blank, line.begin) < comments[index].begin) return line;
  std::size_t next = text.find_first_not_of(blank, comments[index].end);
  for (const syntax::Span other : std::span(comments).subspan(index + 1)) {
    if (other.begin != next) break;
    next = text.find_first_not_of(blank, other.end);
  }
  if (next == std::string_view::npos) return line;
  syntax::Span reach = line_around(*source.file, next);
  const auto after = source.clauses.upper_bound(static_cast<std::uint32_t>(next));
  if (after == source.clauses.begin()) return reach;
  if (const Node* clause = clause_starting_at(std::prev(after)->second->node, next)) {
    each_node(*clause, [&](const Node& node) {
      if (node.kind == Kind::plan || &node == clause)
        reach.end = std::max(reach.end, node.span.end);
    });
  }
  return reach;
}

void obey_comment(const Source& source, std::size_t index, Findings& findings) {
  const syntax::Span comment = source.margins.comments[index];
  const std::optional<std::vector<syntax::Span>> words = instruction_in(comment);
  if (!words) return;
  const std::string_view verb = words->empty() ? "" : text_at(words->front());
  if (words->size() < 2 || (verb != "ignore" && verb != "ignore-file")) {
    return findings.add(
        Check::bad_comment,
        syntax::warning(comment, "this comment silences nothing",
                        "write conatus: ignore NAME, or conatus: ignore-file NAME"));
  }
  const syntax::Span reach =
      verb == "ignore"
          ? reach_of(source, index)
          : syntax::Span{source.file, 0, static_cast<std::uint32_t>(source.file->text().size())};
  for (const syntax::Span word : std::span(*words).subspan(1)) {
    const auto* const found = std::ranges::find(finding_names, text_at(word));
    if (found != finding_names.end()) {
      findings.silence(static_cast<Check>(found - finding_names.begin()), reach);
      continue;
    }
    const std::vector<std::string> names(finding_names.begin(), finding_names.end());
    findings.add(
        Check::bad_comment,
        syntax::warning(word, fmt::format("no finding is named {}", text_at(word)),
                        syntax::did_you_mean(text_at(word), names,
                                             "docs/check.md lists them; a reason goes after --")));
  }
}

void obey_comments(const Source& source, Findings& findings) {
  for (std::size_t index = 0; index < source.margins.comments.size(); ++index)
    obey_comment(source, index, findings);
}

}  // namespace

void read_comments(const Model& model, Findings& findings) {
  for (const Source& source : model.sources) obey_comments(source, findings);
  if (model.project_file != nullptr)
    obey_comments({model.project_file, read_margins(*model.project_file)}, findings);
}

}  // namespace conatus::engine::check
