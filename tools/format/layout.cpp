// The file is known to parse, so each part is found by splitting a range at its loosest operators.
#include "tools/format/layout.h"

#include <algorithm>
#include <cstdint>
#include <utility>

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): these pointers are places in one text.
namespace conatus::engine::formatting {
namespace {

constexpr int indent = 3;

// Loosest first.
enum class Level : std::uint8_t { race, join, either, both, relation, sum, product, operand };

Level level_of(std::string_view token) {
  if (token == "|||") return Level::race;
  if (token == "|&|") return Level::join;
  if (token == "|") return Level::either;
  if (token == "&") return Level::both;
  if (is_among(token, {"<", "<=", ">", ">=", "==", "\\==", "=", "=.."})) return Level::relation;
  if (is_among(token, {"+", "-"})) return Level::sum;
  return is_among(token, {"*", "/", "div", "mod", "**"}) ? Level::product : Level::operand;
}

int width_with_space(std::string_view token) { return static_cast<int>(token.size()) + 1; }

bool silences_a_line(std::string_view comment) {
  const std::size_t marker = comment.find("conatus:");
  return marker != std::string_view::npos &&
         comment.find("ignore", marker) != std::string_view::npos &&
         comment.find("ignore-file", marker) == std::string_view::npos;
}

class Layout {
 public:
  Layout(std::vector<Word>& words, const std::set<const char*>& unended_steps)
      : words_(words),
        unended_steps_(&unended_steps),
        separators_(words.size()),
        after_(words.size()) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < words.size(); ++at) {
      after_[at] = at + 1;
      if (is_among(token(at), {"(", "[", "{"})) open.push_back(at);
      if (!is_among(token(at), {")", "]", "}"})) continue;
      after_[open.back()] = at + 1;
      open.pop_back();
    }
  }

  std::vector<Separator> take() && {
    clauses({0, words_.size() - 1}, std::nullopt);
    separators_.back() = {.must_break = true, .keeps_blank = true};
    return std::move(separators_);
  }

 private:
  [[nodiscard]] std::string_view token(std::size_t at) const { return words_[at].token; }

  // The first of `tokens` that no bracket of the range holds, or else the range's end.
  [[nodiscard]] std::size_t find(Range range,
                                 std::initializer_list<std::string_view> tokens) const {
    while (!range.empty() && !is_among(token(range.begin), tokens))
      range.begin = after_[range.begin];
    return range.begin;
  }

  // Clauses

  [[nodiscard]] bool is_plan(std::size_t at) const {
    return is_among(token(at), {"@", "+", "-", "^"});
  }

  [[nodiscard]] std::size_t clause_end(Range rest) const {
    if (token(rest.begin) == "{") return after_[rest.begin];
    const std::size_t end = find(rest, {"."}) + 1;
    const bool has_sub_plans = end < rest.end && token(end) == "{" && !is_name(token(end + 1));
    return has_sub_plans ? after_[end] : end;
  }

  // If they are sub-plans, `parent` is the brace that opens them.
  void clauses(Range rest, std::optional<std::size_t> parent) {
    while (!rest.empty()) {
      std::vector<Range> row;  // Each starts on the line where the one before it ends.
      do {
        row.push_back({rest.begin, clause_end(rest)});
        rest.begin = row.back().end;
      } while (!rest.empty() && !words_[rest.begin].starts_line);
      clause_row(row, {.has_space = true,
                       .must_break = true,
                       .anchor = parent,
                       .offset = parent ? indent : 0,
                       .keeps_blank = true});
    }
  }

  void clause_row(const std::vector<Range>& row, Separator separator) {
    const Range whole = {row.front().begin, row.back().end};
    separators_[whole.begin] = separator;
    if (has_silencing_comment(whole)) return keep_as_written(whole);
    const auto is_fact_or_goal = [&](Range each) {
      return token(each.begin) != "{" && !is_plan(each.begin) && find(each, {":-"}) == each.end;
    };
    if (std::ranges::all_of(row, is_fact_or_goal)) {
      separator.must_break = false;
      separator.group = whole;
    }
    for (const Range each : row) {
      if (each.begin != whole.begin) separators_[each.begin] = separator;
      clause(each);
    }
  }

  // Such a comment is about one line, so moving code to another would change what it covers.
  [[nodiscard]] bool has_silencing_comment(Range range) const {
    const Word& last = words_[range.end - 1];
    const std::string_view text =
        joined(words_[range.begin].text, last.trailing.empty() ? last.text : last.trailing.back());
    return silences_a_line(text) &&
           std::ranges::any_of(comments_round(range, text), silences_a_line);
  }

  [[nodiscard]] std::vector<std::string_view> comments_round(Range range,
                                                             std::string_view text) const {
    std::vector<std::string_view> comments;
    const char* seen = text.data();
    for (std::size_t at = range.begin; at <= range.end; ++at) {
      const std::string_view next = at < range.end ? token(at) : text.substr(text.size());
      std::ranges::copy(comments_in({seen, next.data()}), std::back_inserter(comments));
      seen = next.data() + next.size();
    }
    return comments;
  }

  void keep_as_written(Range range) {
    Word& first = words_[range.begin];
    first.text = joined(first.text, words_[range.end - 1].text);
    for (std::size_t at = range.begin + 1; at < range.end; ++at) {
      words_[at - 1].trailing.clear();
      words_[at].above.clear();
      words_[at].text = {};
    }
  }

  void clause(Range range) {
    const std::size_t first = range.begin;
    if (token(first) == "{") {
      operand({first + 1, range.end - 1});
      separators_[first + 1] = {.has_space = true, .anchor = first, .offset = 2};
      separators_[range.end - 1] = {.has_space = true, .anchor = first};
      return;
    }
    const std::size_t dot = find(range, {"."});
    const std::optional<Range> body = plan_or_rule({first, dot}, dot + 1);
    separators_[dot] = {.has_space = token(dot - 1) == "<-", .anchor = first, .offset = indent};
    if (body && !body->empty()) {
      separators_[dot] = {.anchor = body->begin};
      // Some end every step with a semicolon, and give the full stop a line of its own.
      if (token(dot - 1) == ";") {
        separators_[dot].group = {body->begin, dot + 1};
        separators_[dot].must_break = words_[dot].starts_line;
      }
    }
    if (!separators_[dot].group) take_comment(dot);
    if (dot + 1 == range.end) return;
    separators_[dot + 1] = {.must_break = true, .anchor = first};
    clauses({dot + 2, range.end - 1}, dot + 1);
    separators_[dot + 2].keeps_blank = false;
    separators_[range.end - 1] = {.must_break = true, .anchor = first, .comment_offset = indent};
  }

  // Also for a fact, a goal, and whatever else a term may have in braces. Gives the body.
  // `end` is after the full stop, if there is one.
  std::optional<Range> plan_or_rule(Range range, std::size_t end) {
    if (range.empty()) return std::nullopt;
    const std::size_t first = range.begin;
    const auto next_part = [&](std::size_t from) {
      return find({from, range.end}, {":", "<:", "<-", ":-"});
    };
    const std::size_t head = token(first) == "@" ? find(range, {"+", "-", "^"}) : first;
    if (head != first) {
      operand({first, head});
      separators_[head] = {.has_space = true,
                           .must_break = words_[head].starts_line,
                           .group = Range{first, next_part(head)},
                           .anchor = first};
    }
    steps({head, next_part(head)});
    const std::size_t arrow = find(range, {"<-", ":-"});
    for (std::size_t at = next_part(head); at < range.end; at = next_part(at + 1)) {
      const Range part = {at + 1, next_part(at + 1)};
      // The operators end in one column, so that what follows them lines up.
      separators_[at] = {.has_space = true,
                         .must_break = is_split_at(at),
                         .group = Range{head, at < arrow ? arrow : end},
                         .anchor = first,
                         .offset = indent + 2 - static_cast<int>(token(at).size())};
      lead_with(at);
      if (part.empty()) return part;
      lift_comment(at);
      if (token(at) == "<-") {
        steps(part);
        return part;
      }
      formula(part, /*hangs=*/true);
    }
    return std::nullopt;
  }

  // Bodies

  [[nodiscard]] bool is_statement(std::size_t at) const {
    return is_among(token(at), {"if", "for", "while"});
  }

  // The end of the first step of `rest`, before its semicolon.
  [[nodiscard]] std::size_t step_end(Range rest) const {
    std::size_t at = rest.begin;
    if (is_statement(at)) {
      do {
        at = after_[find({at, rest.end}, {"{"})];
      } while (at < rest.end && is_among(token(at), {"elif", "else"}));
      return at;
    }
    while (at < rest.end && token(at) != ";") {
      at = after_[at];
      if (unended_steps_->contains(token(at - 1).data() + token(at - 1).size())) break;
    }
    return at;
  }

  void steps(Range range) {
    std::vector<std::size_t> starts;
    for (std::size_t at = range.begin; at < range.end;) {
      const Range step = {at, step_end({at, range.end})};
      if (at != range.begin) starts.push_back(at);
      is_statement(at) ? statement(step) : formula(step);
      for (at = step.end; at < range.end && token(at) == ";"; ++at) {
        if (at == range.begin) continue;
        separators_[at] = {.anchor = range.begin};
        take_comment(at);
      }
    }
    const bool is_split = std::ranges::any_of(
        starts, [&](std::size_t at) { return words_[at].starts_line || token(at - 1) != ";"; });
    for (const std::size_t at : starts) {
      separators_[at] = {.has_space = true,
                         .must_break = is_split,
                         .group = range,
                         .anchor = range.begin,
                         .keeps_blank = true};
    }
  }

  void statement(Range range) {
    const std::size_t first = range.begin;
    bool is_split = false;
    for (std::size_t at = first + 1; at < range.end; at = after_[at]) {
      is_split =
          is_split || words_[at].starts_line ||
          (token(at) == "{" && (words_[at + 1].starts_line || words_[after_[at] - 1].starts_line));
    }
    for (std::size_t at = first + 1; at < range.end; at = after_[at]) {
      separators_[at] = {.has_space = true, .anchor = first};
      if (token(at) == "(") brackets(at);
      if (token(at) != "{") continue;
      take_comment(at);
      const Range block = {at + 1, after_[at] - 1};
      steps(block);
      const Separator inner = {
          .has_space = true, .must_break = is_split, .group = range, .anchor = first};
      separators_[block.begin] = inner;
      separators_[block.begin].offset = indent;
      separators_[block.end] = inner;
      separators_[block.end].comment_offset = indent;
    }
  }

  // Terms

  // The binary operators of the range that bind most loosely.
  [[nodiscard]] std::vector<std::size_t> operators_of(Range range) const {
    std::vector<std::size_t> found;
    Level loosest = Level::product;
    for (std::size_t at = after_[range.begin]; at < range.end; at = after_[at]) {
      const Level level = level_of(token(at));
      if (level > loosest || !ends_operand(token(at - 1))) continue;
      if (level < std::exchange(loosest, level)) found.clear();
      found.push_back(at);
    }
    return found;
  }

  // If it `hangs`, its operators stand to the left of its first operand.
  void formula(Range range, bool hangs = false) {
    if (range.empty()) return;
    std::vector<std::size_t> operators = operators_of(range);
    if (operators.empty()) return operand(range);
    const Level level = level_of(token(operators.front()));
    const bool is_logical = level < Level::relation;
    const bool is_split = is_logical && std::ranges::any_of(operators, [&](std::size_t at) {
                            return is_split_at(at);
                          });
    operators.push_back(range.end);
    formula({range.begin, operators.front()});
    for (std::size_t index = 0; index + 1 < operators.size(); ++index) {
      const std::size_t at = operators[index];
      const std::size_t previous = index == 0 ? range.begin : operators[index - 1];
      Separator& separator = separators_[at];
      separator = {.has_space = true, .must_break = is_split, .anchor = range.begin};
      if (is_logical) separator.group = range;
      if (is_logical && hangs) separator.offset = -width_with_space(token(at));
      if (level > Level::relation) separator.group = {previous, operators[index + 1]};
      lead_with(at);
      formula({at + 1, operators[index + 1]});
    }
  }

  // A literal or the like, with its prefixes.
  void operand(Range range) {
    for (std::size_t at = range.begin; at < range.end; at = after_[at]) {
      if (at != range.begin) {
        // Without one, "+< ::b" would start with the token "<:".
        const bool has_space = is_among(token(at - 1), {"not", "|"}) ||
                               (token(at - 1) == "<" && token(at) == "::") ||
                               (is_name(token(at - 1)) && is_name(token(at)));
        separators_[at] = {.has_space = has_space, .anchor = range.begin, .offset = indent};
      }
      if (after_[at] != at + 1) brackets(at);
    }
  }

  void brackets(std::size_t open) {
    const Range inside = {open + 1, after_[open] - 1};
    separators_[inside.begin] = {.anchor = open, .offset = 1};
    separators_[inside.end] = {.anchor = open, .comment_offset = 1};
    if (token(open) == "{") {
      plan_or_rule(inside, inside.end);
    } else if (find(inside, {","}) == inside.end) {
      steps(inside);
    } else {
      items(inside);
    }
  }

  // They fill their lines. The author's own breaks stay, since they may make rows of a table.
  void items(Range range) {
    std::vector<Range> all;
    for (std::size_t at = range.begin; at < range.end; at = all.back().end + 1)
      all.push_back({at, find({at, range.end}, {","})});
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Range item = all[index];
      formula(item);
      if (index == 0) continue;
      separators_[item.begin - 1] = {.anchor = range.begin};
      take_comment(item.begin - 1);
      separators_[item.begin] = {.has_space = true,
                                 .must_break = is_split_at(item.begin - 1),
                                 .group = Range{all[index - 1].begin, item.end},
                                 .anchor = range.begin};
    }
  }

  // Comments

  // Whether the author began a line on either side of the operator.
  [[nodiscard]] bool is_split_at(std::size_t at) const {
    return words_[at].starts_line || words_[at + 1].starts_line;
  }

  // The operator starts a line, rather than ending one, so the comments that came after it go
  // first.
  void lead_with(std::size_t at) {
    Word& word = words_[at];
    separators_[at + 1] = {.has_space = true, .anchor = at, .offset = width_with_space(word.token)};
    if (word.text != word.token || is_name(word.token)) return;
    if (!word.starts_line && words_[at - 1].trailing.empty())
      words_[at - 1].trailing = std::exchange(word.trailing, {});
    if (!word.trailing.empty() || level_of(word.token) == Level::operand) return;
    std::ranges::move(std::exchange(words_[at + 1].above, {}), std::back_inserter(word.above));
  }

  // Moves the first comment below an arrow up beside it, so that the arrow is not alone on its
  // line.
  void lift_comment(std::size_t arrow) {
    std::vector<CommentLine>& above = words_[arrow + 1].above;
    if (above.empty() || !words_[arrow].trailing.empty()) return;
    words_[arrow].trailing = {above.front().text};
    above.erase(above.begin());
  }

  // The punctuation joins the line above it, and so goes before the comment there.
  void take_comment(std::size_t at) {
    Word& word = words_[at];
    if (word.above.empty() && word.trailing.empty() && word.text == word.token)
      word.trailing = std::exchange(words_[at - 1].trailing, {});
  }

  std::span<Word> words_;
  const std::set<const char*>* unended_steps_;
  std::vector<Separator> separators_;
  // For each word, the next one. For an opening bracket, it is the word after the closing one.
  std::vector<std::size_t> after_;
};

}  // namespace

std::vector<Separator> lay_out(std::vector<Word>& words,
                               const std::set<const char*>& unended_steps) {
  return Layout(words, unended_steps).take();
}

}  // namespace conatus::engine::formatting
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
