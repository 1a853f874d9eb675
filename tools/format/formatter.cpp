#include "tools/format/formatter.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/rewriting.h"
#include "runtime/syntax/syntax_errors.h"
#include "tools/check/syntax_only.h"
#include "tools/format/comment_lines.h"
#include "tools/format/printer.h"

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): these pointers are places in one text.
namespace conatus::engine::formatting {
namespace {

// Writes down all that a tree holds, except where its parts are in the file.
void describe_tree(const syntax::Node& node, std::string& text) {
  fmt::format_to(std::back_inserter(text), "{} {:d}{:d}{:d} {} {}:{}", static_cast<int>(node.kind),
                 node.negated, node.has_tail, node.stood_alone, node.number, node.text.size(),
                 node.text);
  for (const std::vector<syntax::Node>* parts :
       {&node.children, &node.qualifier, &node.annotations}) {
    text += '(';
    for (const syntax::Node& part : *parts) describe_tree(part, text);
    text += ')';
  }
}

// What the lexer and the parser make of a file.
struct Reading {
  explicit Reading(const syntax::SourceFile& source) : file(&source) {
    check::parse_clauses(source, diagnostics, [&](const syntax::WrittenClause& clause) {
      trees += static_cast<char>(clause.kind);
      describe_tree(clause.node, trees);
    });
    if (parses()) tokens = syntax::tokens_of(source);
  }

  [[nodiscard]] bool parses() const { return !syntax::has_errors(diagnostics); }

  const syntax::SourceFile* file;
  syntax::Diagnostics diagnostics;
  std::string trees;
  std::vector<syntax::Span> tokens;
};

// The names and the lines of comments, in the order of the text. Formatting changes none of them.
std::vector<std::string_view> pieces_of(std::string_view text,
                                        std::span<const syntax::Span> tokens) {
  std::vector<std::string_view> pieces;
  const auto add_comments = [&](std::string_view gap) {
    for (const std::string_view comment : comments_in(gap))
      std::ranges::copy(unindented_lines(comment), std::back_inserter(pieces));
  };
  std::uint32_t seen = 0;
  for (const syntax::Span& span : tokens) {
    add_comments(text.substr(seen, span.begin - seen));
    const std::string_view token = text.substr(span.begin, span.end - span.begin);
    if (is_name(token)) pieces.push_back(token);
    seen = span.end;
  }
  add_comments(text.substr(seen));
  return pieces;
}

// A comment may move past punctuation, but never past a name.
bool are_alike(const Reading& one, const Reading& other) {
  const auto token = [](const syntax::Span& span) {
    return span.file->text().substr(span.begin, span.end - span.begin);
  };
  return one.parses() && other.parses() && one.trees == other.trees &&
         std::ranges::equal(one.tokens, other.tokens, {}, token, token) &&
         pieces_of(one.file->text(), one.tokens) == pieces_of(other.file->text(), other.tokens);
}

std::string laid_out(const Reading& reading) {
  const std::string missing = syntax::missing_semicolon({}).message;
  std::set<const char*> unended_steps;
  for (const syntax::Diagnostic& each : reading.diagnostics)
    if (each.message == missing)
      unended_steps.insert(reading.file->text().data() + each.span.begin);
  std::vector<Word> words = words_of(*reading.file, reading.tokens);
  const std::vector<Separator> separators = lay_out(words, unended_steps);
  return print(words, separators, reading.file->text());
}

}  // namespace

std::optional<std::string> formatted_text(const syntax::SourceFile& file,
                                          syntax::Diagnostics& diagnostics) {
  const Reading original(file);
  if (!original.parses()) {
    std::ranges::copy(original.diagnostics, std::back_inserter(diagnostics));
    return std::nullopt;
  }
  std::string text = laid_out(original);
  if (text == file.text()) return text;
  // A comment that has moved may now line up with another. So the result is laid out again until
  // it stays as it is, which also proves that a second run changes nothing.
  constexpr int most_passes = 8;
  for (int pass = 0; pass < most_passes; ++pass) {
    const syntax::SourceFile result("", {}, std::move(text));
    const Reading reading(result);
    if (!are_alike(original, reading)) break;
    text = laid_out(reading);
    if (text == result.text()) return text;
  }
  diagnostics.push_back(
      syntax::error({}, fmt::format("cannot format {} safely, so it stays as it is", file.name()),
                    "this is a fault in conatus; please report it, with the file"));
  return std::nullopt;
}

std::optional<std::string> formatted_bytes(const syntax::SourceFile& file, std::string_view bytes,
                                           const syntax::Encoding& encoding,
                                           syntax::Diagnostics& diagnostics) {
  const std::optional<std::string> text = formatted_text(file, diagnostics);
  if (!text) return std::nullopt;
  if (*text == file.text()) return std::string(bytes);
  std::optional<std::string> encoded = syntax::encoded_like(file, bytes, *text);
  if (encoded && syntax::decode_source("", {}, *encoded, encoding).text() == *text) return encoded;
  diagnostics.push_back(syntax::error(
      {},
      fmt::format("cannot format {}: some of its characters would change when written as {}",
                  file.name(), file.stray_bytes().encoding),
      "save the file as UTF-8"));
  return std::nullopt;
}

bool means_the_same(const syntax::SourceFile& one, const syntax::SourceFile& other) {
  return are_alike(Reading(one), Reading(other));
}

std::vector<Edit> edits_between(const syntax::SourceFile& file, std::string formatted) {
  const syntax::SourceFile result("", {}, std::move(formatted));
  const auto gaps_of = [](const syntax::SourceFile& each) {
    std::vector<std::string_view> gaps;
    const char* seen = each.text().data();
    for (const std::string_view piece : pieces_of(each.text(), syntax::tokens_of(each))) {
      gaps.emplace_back(seen, piece.data());
      seen = piece.data() + piece.size();
    }
    gaps.emplace_back(seen, each.text().data() + each.text().size());
    return gaps;
  };
  const std::vector<std::string_view> olds = gaps_of(file);
  const std::vector<std::string_view> news = gaps_of(result);
  std::vector<Edit> edits;
  for (std::size_t index = 0; index < olds.size(); ++index) {
    if (olds[index] == news.at(index)) continue;
    const auto begin = static_cast<std::uint32_t>(olds[index].data() - file.text().data());
    edits.push_back({{&file, begin, begin + static_cast<std::uint32_t>(olds[index].size())},
                     std::string(news[index])});
  }
  return edits;
}

}  // namespace conatus::engine::formatting
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
