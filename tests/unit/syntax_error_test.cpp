#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

std::string errors_in(const std::string& source) {
  const Result result = run(source);
  EXPECT_FALSE(result.loaded);
  return result.problems;
}

TEST(SyntaxError, PointsAtTheMissingDot) {
  EXPECT_EQ(errors_in("+!a <- .print(one)\n\n+!b <- .print(two).\n"),
            "a.asl:1:19: error: missing '.' at the end of this plan\n"
            "  1 | +!a <- .print(one)\n"
            "    |                   ^\n");
}

TEST(SyntaxError, PointsAtTheBracketThatIsNeverClosed) {
  EXPECT_EQ(errors_in("+!a <- .print(f(x);\n   go.\n"),
            "a.asl:1:14: error: this '(' is never closed\n"
            "  1 | +!a <- .print(f(x);\n"
            "    |              ^\n"
            "    |                   - expected ')' by here\n");
}

TEST(SyntaxError, NamesTheLikelySlip) {
  const std::vector<std::pair<std::string, std::string>> slips = {
      {"a(1)\nb(2).", "1:5: error: missing '.' at the end of this belief"},
      {"!go\n+!go.", "1:4: error: missing '.' at the end of this goal"},
      {"p :- q\nr.", "1:7: error: missing '.' at the end of this rule"},
      {"+!a <- x\n+b <- y.", "1:9: error: missing '.' at the end of this plan"},
      {"+!a <- x\n+b <- y.", "1:9: error: missing '.' at the end of this plan"},
      {"+!a <- x", "1:9: error: missing '.' at the end of this plan"},
      {"+!a <- x;\n+!b <- y.", "1:9: error: this plan ends with ';'"},
      {"+!a <- .print(\"hi).\n+!b.", "1:15: error: this string is not closed"},
      {"+!a <- .print(\"hi, X, \"there\").", "1:15: error: this string is not closed"},
      {"a([1, 2).", "1:3: error: this '[' is never closed"},
      {"+!a <- if (x) { y.\n+!b.", "1:15: error: this '{' is never closed"},
      {"a(1)).", "1:5: error: this ')' closes nothing"},
      {"a.\n/* b.\nc.", "2:1: error: this comment is never closed"},
      {"a(it's).\nb('x').", "1:5: error: this quote is not closed"},
      {"+!a : x, y <- z.", "join conditions with '&'"},
      {"+!a <- x, y.", "separate the formulas of a body with ';'"},
      {"+!a : X != 1.", "write \\== for not equal"},
      {"+!a : X =< 1.", "write <= for less than or equal"},
      {"+!a <- if (x) { y } else if (z) { w }.", "write elif"},
      {"go <- x.", "a plan starts with a trigger"},
      {"Rain.", "a variable cannot be a belief"},
      {"% note\na.", "comments start with //"},
      {"+!a <- X = apple + 1.", "1:12: error: '+' needs a number"},
      {"+!a <- X = math.sqr(4) + 1.", "did you mean math.sqrt?"},
      {"+!a <- !.print(x).", "'!' cannot go before the internal action"},
      {"+!a <- .print(“hi”).", "1:15: error: “ is a curly quote"},
      {"@l +!a. @l +!b.", "the label l is already that of the plan at a.asl:1"},
      {"{begin namespace(n)} a.", "this block has no {end}"},
      {"{begin bdg} {end}", "expected bdg(goal)"},
  };
  for (const auto& [source, expected] : slips)
    EXPECT_THAT(errors_in(source), HasSubstr(expected)) << source;
}

TEST(SyntaxError, ReportsSeveralInOneRun) {
  const std::string errors =
      errors_in("a(1)\nb(2).\n+!c <- .print(\"x).\n+!d <- e(.\n+!fine.\nf(g h).\n");
  for (const char* place : {"a.asl:1:5:", "a.asl:3:15:", "a.asl:4:9:", "a.asl:6:5:"})
    EXPECT_THAT(errors, HasSubstr(place));
  EXPECT_THAT(errors, Not(HasSubstr("a.asl:5:")));
}

TEST(SyntaxError, CountsColumnsInCharacters) {
  EXPECT_THAT(errors_in("ação(é é)."), HasSubstr("a.asl:1:8:"));
}

TEST(SyntaxError, BoundsDepthBeforeParsing) {
  std::string chain = "p :- a";
  for (int count = 0; count < 30'000; ++count) chain += " & a";
  EXPECT_THAT(errors_in(chain + "."), HasSubstr("nested too deeply"));
  EXPECT_THAT(errors_in("a(" + std::string(30'000, '[') + std::string(30'000, ']') + ")."),
              HasSubstr("nested too deeply"));
}

TEST(SyntaxError, InAProjectFile) {
  const auto errors = [](const std::string& project) {
    return run_files({{"main.mas2j", project}, {"a.asl", ""}}).problems;
  };
  EXPECT_THAT(errors("MAS m {\n agents: a\n}"), HasSubstr("main.mas2j:2:11: error: missing ';'"));
  EXPECT_THAT(errors("MAS m { agents: a;"), HasSubstr("missing '}'"));
  EXPECT_THAT(errors("MAS m { agents: b; }"),
              HasSubstr("main.mas2j:1:17: error: cannot find b.asl"));
  EXPECT_THAT(errors("MAS m { agents: a [goals=\"g(\"]; }"), HasSubstr("cannot read these goals"));
  EXPECT_THAT(errors("MAS m { agents: a #1.5; }"), HasSubstr("expected a whole number"));
}

}  // namespace
}  // namespace conatus::engine::test
