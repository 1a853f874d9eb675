#include <fmt/format.h>

#include "runtime/syntax/rewriting.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"
#include "tests/property/terms.h"
#include "tests/unit/support.h"
#include "tools/format/comment_lines.h"
#include "tools/format/formatter.h"

namespace conatus::engine::test {
namespace {

std::vector<std::string> token_texts(const std::string& text) {
  const syntax::SourceFile file("", {}, text);
  std::vector<std::string> tokens;
  for (const syntax::Span& span : syntax::tokens_of(file))
    tokens.push_back(text.substr(span.begin, span.end - span.begin));
  return tokens;
}

// Random terms, in each place where a file can have them.
std::vector<std::string> random_file(Choices& choices) {
  Terms terms(choices);
  std::string source;
  for (std::size_t count = 1 + choices.below(3); count > 0; --count) {
    if (choices.one_in(4)) {
      source += fmt::format("{}fact({}) . ", choices.among({"", "!", "rule :- "}),
                            to_string(make_list(std::array{terms.any(3)}), Style::source));
    } else {
      source += to_string(terms.plan(3, false), Style::source) + " . ";
      source += choices.among({"", "", "{ +a <- b; . }", "{ begin x } { end }"});
    }
  }
  return token_texts(source);
}

std::string formatted(const std::string& text) {
  const syntax::SourceFile file("a.asl", {}, text);
  syntax::Diagnostics problems;
  const std::optional<std::string> result = formatting::formatted_text(file, problems);
  require(result.has_value(), text + "\n" + (problems.empty() ? "" : render(problems.back())));
  return result.value_or("");
}

TEST(Formatting, KeepsTokensAndCommentsWhereverThoseStand) {
  check({.cases = 400, .most_choices = 600}, [](Choices& choices) {
    const std::size_t rarity = 1 + choices.below(12);
    const std::vector<std::string> tokens = random_file(choices);
    std::vector<std::string> comments;
    std::string text;
    for (const std::string& token : tokens) {
      text += token;
      text += choices.among({" ", " ", " ", "\t", "\n", "\n\n   "});
      while (choices.one_in(rarity + 1)) {
        const std::string_view form = choices.among({"// c{}.", "/* c{} */", "/* c{}\n */"});
        comments.push_back(fmt::format(fmt::runtime(form), comments.size()));
        text += comments.back();
        text += form.starts_with("//") || choices.one_in(2) ? "\n" : " ";
        text += choices.among({"", "\n", "      "});
      }
    }
    const std::string result = formatted(text);
    require(token_texts(result) == tokens, text + "\nhas other tokens as\n" + result);
    std::size_t at = 0;
    for (const std::string& comment : comments) {
      for (const std::string_view line : formatting::unindented_lines(comment))
        at = result.find(line, at);
    }
    require(at != std::string::npos, text + "\nhas lost a comment in\n" + result);
    require_same(formatted(result), result, text);

    const syntax::SourceFile file("", {}, text);
    std::vector<formatting::Edit> edits = formatting::edits_between(file, result);
    std::ranges::reverse(edits);
    for (const formatting::Edit& edit : edits)
      text.replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text);
    require_same(text, result, "the edits");
  });
}

TEST(Formatting, SpacesWithinALineMakeNoDifference) {
  check({.cases = 200, .most_choices = 400}, [](Choices& choices) {
    std::string plain;
    std::string ragged;
    for (const std::string& token : random_file(choices)) {
      const std::string line_end(choices.among({"", "", "", "\n"}));
      plain.append(token).append(" ").append(line_end);
      ragged.append(token).append(choices.among({"\t", "   ", "\u00A0"}));
      ragged.append(line_end).append(" ");
    }
    require_same(formatted(ragged), formatted(plain), plain);
  });
}

TEST(Formatting, TheProofSeesEachKindOfChange) {
  const auto is_same = [](const char* text) {
    return formatting::means_the_same({"", {}, "+!g <- X = (1); /* a */ b. // c"}, {"", {}, text});
  };
  EXPECT_TRUE(is_same("+!g\n<- X=(1) /* a */;\nb.  // c  \n"));
  EXPECT_FALSE(is_same("+!g <- X = 1; /* a */ b. // c"));
  EXPECT_FALSE(is_same("+!g <- X = (1.0); /* a */ b. // c"));
  EXPECT_FALSE(is_same("+!g <- X = (1); /* a */ b."));
  EXPECT_FALSE(is_same("+!g <- X = (1); /* A */ b. // c"));
  EXPECT_FALSE(is_same("+!g <- X = (1); b /* a */. // c"));
  EXPECT_FALSE(is_same("+!g <- X = (1); /* a */ b // c."));
}

}  // namespace
}  // namespace conatus::engine::test
