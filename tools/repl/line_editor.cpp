#include "tools/repl/line_editor.h"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace conatus::engine::repl {
namespace {

bool is_in_word(char each) {
  return each < 0 || std::isalnum(each) != 0 || each == '_' || each == '.' || each == ':';
}

}  // namespace

LineEditor::Completion LineEditor::completion_of(const std::string& typed) const {
  std::size_t start = typed.size();
  while (start > 0 && is_in_word(typed[start - 1])) --start;
  const std::string word = typed.substr(start);
  // With nothing to complete, it is a pasted program's indentation.
  if (word.empty() && typed.find_first_not_of(' ') == std::string::npos) return {"  "};
  std::vector<std::string> words = vocabulary_(std::string_view(typed).substr(0, start));
  std::erase_if(words, [&](const std::string& each) { return !each.starts_with(word); });
  if (words.empty()) return {};
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  const std::string& first = words.front();
  auto end = std::ranges::mismatch(first, words.back()).in1;
  while (end != first.end() && (static_cast<unsigned char>(*end) & 0xC0U) == 0x80U) --end;
  return {std::string(first.begin(), end).substr(word.size()), words};
}

void LineEditor::show(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace conatus::engine::repl
