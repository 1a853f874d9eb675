#include "runtime/syntax/project_parsing.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/paths.h"

namespace conatus::engine::syntax {

Span span_of(const SourceFile& file, const antlr4::Token* token) {
  const auto begin =
      static_cast<std::uint32_t>(std::min(token->getStartIndex(), file.text().size()));
  if (token->getType() == antlr4::Token::EOF) return {&file, begin, begin};
  return {&file, begin, static_cast<std::uint32_t>(token->getStopIndex() + 1)};
}

Span span_after(const SourceFile& file, const antlr4::Token* token) {
  const std::uint32_t end = span_of(file, token).end;
  return {&file, end, end};
}

bool is_new_name(std::string_view role, const std::string& name, Span span, SeenNames& seen,
                 Diagnostics& diagnostics) {
  const auto [first, is_new] = seen.try_emplace(name, span);
  if (is_new) return true;
  Diagnostic repeat = error(span,
                            fmt::format("{} '{}' is given twice; the first is at {}", role, name,
                                        describe(first->second)),
                            "remove one, or join the two");
  repeat.marks.push_back({first->second, "first given here"});
  diagnostics.push_back(std::move(repeat));
  return false;
}

std::optional<Diagnostic> unclosed_comment(const SourceFile& file, antlr4::TokenStream& tokens,
                                           const antlr4::Token& last) {
  for (std::size_t index = 0; index <= last.getTokenIndex(); ++index) {
    const std::uint32_t begin = span_of(file, tokens.get(index)).begin;
    if (file.text().substr(begin).starts_with("/*"))
      return error({&file, begin, begin + 2}, "this comment is never closed", "end it with */");
  }
  return std::nullopt;
}

std::filesystem::path source_folder(const std::filesystem::path& base, std::string_view written) {
  const std::filesystem::path path = portable_path(written);
  std::error_code ignored;
  const bool is_elsewhere = !std::filesystem::is_directory(base / path, ignored) &&
                            std::filesystem::is_directory(path, ignored);
  return is_elsewhere ? path : base / path;
}

}  // namespace conatus::engine::syntax
