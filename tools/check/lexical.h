// What the parser does not keep: words, comments, and where the includes stand.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/syntax/loader.h"

namespace conatus::engine::check {

using Words = std::set<std::string, std::less<>>;

[[nodiscard]] bool is_word_character(char character);
// The word that `text` starts with, which may be empty.
[[nodiscard]] std::string_view first_word(std::string_view text);
void add_words(std::string_view text, Words& words);

// Whether one letter added, dropped, changed or swapped with the next turns one name into the
// other. Names that differ in a digit are a series, and not a typo.
[[nodiscard]] bool is_typo_of(std::string_view one, std::string_view other);

[[nodiscard]] inline std::string_view text_at(syntax::Span span) {
  return span.file->text().substr(span.begin, span.end - span.begin);
}

[[nodiscard]] inline bool lies_within(syntax::Span inner, syntax::Span outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

struct Margins {
  std::vector<syntax::Span> comments;
  std::vector<syntax::LoadRequest> includes;
};

[[nodiscard]] Margins read_margins(const syntax::SourceFile& file);

}  // namespace conatus::engine::check
