// The style: where a line may break, and how far the next is indented. docs/format.md shows it.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "tools/format/words.h"

namespace conatus::engine::formatting {

// The words [begin, end).
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
};

// What goes before a word: nothing, a space, or a line break.
struct Separator {
  bool has_space = false;
  bool must_break = false;
  // It breaks unless all these words fit on one line. The first of them is an earlier word.
  std::optional<Range> group;
  // If it breaks, the word goes `offset` columns to the right of the earlier word `anchor`, or of
  // the margin if there is no anchor.
  std::optional<std::size_t> anchor;
  int offset = 0;
  int comment_offset = 0;    // Added for the comments above the word.
  bool keeps_blank = false;  // An empty line above the word stays.
};

// Gives a separator for each word. Comments move past operators that change lines, so `words` may
// change. `unended_steps` has the ends of those tokens after which a semicolon is missing.
[[nodiscard]] std::vector<Separator> lay_out(std::vector<Word>& words,
                                             const std::set<const char*>& unended_steps);

}  // namespace conatus::engine::formatting
