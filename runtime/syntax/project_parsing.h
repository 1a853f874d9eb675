// What the parsers of .mas2j and .jcm files share.
#pragma once

#include <antlr4-runtime.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "runtime/syntax/bounds.h"
#include "runtime/syntax/character_stream.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/syntax_errors.h"

namespace conatus::engine::syntax {

[[nodiscard]] Span span_of(const SourceFile& file, const antlr4::Token* token);
// The empty span that follows it.
[[nodiscard]] Span span_after(const SourceFile& file, const antlr4::Token* token);

using SeenNames = std::map<std::string, Span>;
// Reports a name that is among `seen` already. `role` is such as "the section".
bool is_new_name(std::string_view role, const std::string& name, Span span, SeenNames& seen,
                 Diagnostics& diagnostics);

// A folder that a project names. Jason takes it from the working directory, so some rely on that.
[[nodiscard]] std::filesystem::path source_folder(const std::filesystem::path& base,
                                                  std::string_view written);

// The lexer makes tokens of a comment that has no end. It looks no further than `last`.
[[nodiscard]] std::optional<Diagnostic> unclosed_comment(const SourceFile& file,
                                                         antlr4::TokenStream& tokens,
                                                         const antlr4::Token& last);

// After the first mistake, ANTLR's guesses about a file this small mislead more than they help.
class FirstErrorListener : public antlr4::BaseErrorListener {
 public:
  explicit FirstErrorListener(std::function<void(const antlr4::Token&)> report)
      : report_(std::move(report)) {}

  void syntaxError(antlr4::Recognizer* /*parser*/, antlr4::Token* found, std::size_t /*line*/,
                   std::size_t /*column*/, const std::string& /*message*/,
                   std::exception_ptr /*cause*/) override {
    report_(*found);
    throw antlr4::ParseCancellationException();
  }

 private:
  std::function<void(const antlr4::Token&)> report_;
};

// It looks no further than a stray character, where the parser will stop.
template <typename Parser>
std::optional<Diagnostic> excess_in(const SourceFile& file, antlr4::TokenStream& tokens) {
  SizeCheck size_check;
  for (; tokens.LA(1) != antlr4::Token::EOF && tokens.LA(1) != Parser::STRAY; tokens.consume()) {
    const std::size_t type = tokens.LA(1);
    SizeCheck::Role role = SizeCheck::Role::other;
    if (type == Parser::LPAREN || type == Parser::LBRACKET || type == Parser::LBRACE)
      role = SizeCheck::Role::opens;
    if (type == Parser::RPAREN || type == Parser::RBRACKET || type == Parser::RBRACE)
      role = SizeCheck::Role::closes;
    if (const auto excess = size_check.add(role))
      return over_limit(span_of(file, tokens.LT(1)), *excess);
  }
  tokens.seek(0);
  return std::nullopt;
}

// Gives the file's tree to `use`, if it parses. Otherwise `explain` is given the token at fault.
template <typename Lexer, typename Parser, typename Use>
void parse_project(const SourceFile& file, Diagnostics& diagnostics,
                   Diagnostic (*explain)(const SourceFile&, Parser&, const antlr4::Token&),
                   const Use& use) {
  std::unique_lock lock(antlr_mutex());
  CharacterStream characters(file.text());
  Lexer lexer(&characters);
  lexer.removeErrorListeners();
  if (std::optional<Diagnostic> stray = stray_bytes_in_tokens(file, lexer))
    return diagnostics.push_back(std::move(*stray));
  lexer.reset();
  antlr4::CommonTokenStream tokens(&lexer);
  if (std::optional<Diagnostic> excess = excess_in<Parser>(file, tokens))
    return diagnostics.push_back(std::move(*excess));
  Parser parser(&tokens);
  FirstErrorListener listener([&](const antlr4::Token& found) {
    if (std::optional<Diagnostic> comment = unclosed_comment(file, tokens, found))
      return diagnostics.push_back(std::move(*comment));
    diagnostics.push_back(found.getType() == Parser::STRAY
                              ? stray_character(file.text(), span_of(file, &found))
                              : explain(file, parser, found));
  });
  parser.removeErrorListeners();
  parser.addErrorListener(&listener);
  try {
    auto* tree = parser.project();
    lock.unlock();
    use(*tree);
  } catch (const antlr4::ParseCancellationException&) {
    return;  // The listener has said why.
  }
}

}  // namespace conatus::engine::syntax
