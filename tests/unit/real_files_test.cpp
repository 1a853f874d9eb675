// Files as people really save them.
#include "runtime/term/text.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

constexpr std::string_view greeting =
    "// ação\n!go.\n+!go <-\n  Ação = café;\n  .print(Ação, \" é\").";

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char byte : text) result += byte == from ? to : std::string_view(&byte, 1);
  return result;
}

// Of text whose characters are all below 256.
std::string encoded(std::string_view text, std::string_view before, std::string_view after) {
  std::string bytes;
  for (std::size_t offset = 0; offset < text.size();) {
    bytes.append(before)
        .append(1, static_cast<char>(read_character(text, offset).value_or('?')))
        .append(after);
  }
  return bytes;
}

Result run_project(const std::string& sections, Files files = {}) {
  files.emplace("main.mas2j", "MAS m { " + sections + " }");
  files.emplace("a.asl", "!go. +!go <- .print(ran).");
  return run_files(files);
}

TEST(RealFiles, EncodingsAndLineEndsChangeNothing) {
  const std::string plain(greeting);
  const std::string zero(1, '\0');
  for (const std::string& bytes :
       {plain, "\xEF\xBB\xBF" + plain, replaced(plain, '\n', "\r\n"), replaced(plain, '\n', "\r"),
        "\xFF\xFE" + encoded(replaced(plain, '\n', "\r\n"), "", zero),
        "\xFE\xFF" + encoded(plain, zero, ""), encoded(plain, "", zero),
        replaced(plain, '=', "\u00A0=\u00A0")}) {
    EXPECT_EQ(output_of(bytes), "café é");
  }
}

TEST(RealFiles, AProjectFileMayBeSavedTheSameWays) {
  const std::string project = "MAS m {\r\n agents:\u00A0joão;\r\n}";
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + project, "\xFF\xFE" + encoded(project, "", std::string(1, '\0'))}) {
    EXPECT_EQ(run_files({{"main.mas2j", bytes}, {"joão.asl", "!g. +!g <- .print(oi)."}}).output,
              "joão: oi");
  }
}

TEST(RealFiles, Windows1252LoadsWithAWarning) {
  const Result result = run(encoded(greeting, "", "") + "\n!pay. +!pay <- .print(\"\x80\").");
  EXPECT_EQ(result.output, "café é; €");
  EXPECT_THAT(
      result.problems,
      HasSubstr("a.asl:1:5: warning: this file is not UTF-8, so it was read as Windows-1252"));
}

TEST(RealFiles, AMissingSemicolonIsAWarning) {
  const Result result =
      run("!g.\n+!g <- .print(1)\n   !h\n   +b\n   .print(3).\n+!h <- .print(2).");
  EXPECT_EQ(result.output, "1; 2; 3");
  for (const char* place : {"2:17", "3:6", "4:6"}) {
    EXPECT_THAT(result.problems, HasSubstr(std::string(place) + ": warning: missing ';'"));
  }
}

TEST(RealFiles, OlderLabelsLoadWithTheirFix) {
  const Result result = run("!g. @First +!g <- !h. @second(1, x) +!h <- .print(ran).");
  EXPECT_EQ(result.output, "ran");
  EXPECT_THAT(result.problems, HasSubstr("help: write @first"));
  EXPECT_THAT(result.problems, HasSubstr("help: write them as annotations: @second[1, x]"));
}

TEST(RealFiles, WhatJasonAcceptsKeepsItsMeaning) {
  EXPECT_EQ(output_of_body("Y = 1; X = 3\n -Y; .print(X); if (true) { .print(a); } .print(b);"),
            "2; a; b");
}

TEST(RealFiles, PathsMayHoldSpacesHashesDotsAndBackslashes) {
  const Result result = run_project(
      R"(agents: b ./src/b.asl; aslSourcePath: "my lib #1"; "more\new";)",
      {{"src/b.asl", R"({include("..\top\near.asl")} {include("one")} {include("two.asl")})"},
       {"top/near.asl", "!g. +!g : one & two <- .print(found)."},
       {"my lib #1/one.asl", "one."},
       {"more/new/two.asl", "two."}});
  EXPECT_EQ(result.problems, "");
  EXPECT_EQ(result.output, "b: found");
}

TEST(RealFiles, AnotherLetterCaseWillDoIfOnlyOneFileFits) {
  const Result one =
      run_project("agents: b lib/b.asl;", {{"Lib/B.ASL", "!g. +!g <- .print(found)."}});
  EXPECT_EQ(one.output, "b: found");
  EXPECT_THAT(one.problems,
              HasSubstr("warning: lib/b.asl differs in letter case from the file Lib/B.ASL"));
  EXPECT_THAT(run_project("agents: bb;", {{"Bb.asl", ""}, {"BB.asl", ""}}).problems,
              HasSubstr("could be BB.asl or Bb.asl"));
}

TEST(RealFiles, AnIncludeCycleNamesItsFiles) {
  EXPECT_THAT(
      run_files({{"a.asl", "{include(\"x/b.asl\")}"}, {"x/b.asl", "{include(\"../a.asl\")}"}})
          .problems,
      HasSubstr("these files include each other: a.asl -> x/b.asl -> a.asl"));
}

TEST(RealFiles, AFileMayBeIncludedTwice) {
  EXPECT_EQ(run_files({{"a.asl", "{include(\"x/b\")} {include(\"x/b\")} !g."},
                       {"x/b.asl", "@l +!g <- .print(once)."}})
                .output,
            "once");
}

TEST(RealFiles, NothingIsFetched) {
  EXPECT_THAT(run("{include(\"https://example.invalid/a.asl\")}").problems,
              HasSubstr("never fetched from the network"));
}

TEST(RealFiles, EveryInfrastructureRuns) {
  for (const char* name : {"Local", "Centralised", "Local(pool,4)", "Centralised(pool, 2, 5)",
                           "Local(asynch_shared,1,1,1,5,1,5)"}) {
    const Result result = run_project(std::string("infrastructure: ") + name + " agents: a;");
    EXPECT_EQ(result.output + result.problems, "ran") << name;
  }
  const Result jade = run_project(
      "infrastructure: Jade(main_container_host(\"localhost:1099\")) agents: a at \"c1\";");
  EXPECT_EQ(jade.output, "ran");
  EXPECT_THAT(jade.problems,
              HasSubstr("note: there is no Jade infrastructure here, so the agents run locally"));
}

TEST(RealFiles, WhatNeedsJavaGetsOneMessage) {
  const std::vector<std::pair<Result, std::string>> cases = {
      {run_project("environment: my.World(3) agents: a agentArchClass Eyes #2;"),
       "the environment class my.World, the architecture class Eyes"},
      {run_project("agents: a agentClass Mine;"), "the agent class Mine"},
      {run_project("agents: a beliefBaseClass jason.bb.TextPersistentBB;"),
       "the belief base class jason.bb.TextPersistentBB"},
      {run_project("environment: jaca.CartagoEnvironment agents: a;"), "(CArtAgO)"},
      {run("{include(\"$jacamo/templates/common-cartago.asl\")}\n{include(\"$jacamo/templates/"
           "common-moise.asl\")}"),
       "$jacamo/templates/common-cartago.asl"},
      {run("{register_function(\"my.Limit\")}"), "the function class my.Limit"},
      {run_files({{"house.jcm", "mas house {}"}}), "JaCaMo"},
  };
  for (const auto& [result, what] : cases) {
    EXPECT_FALSE(result.loaded);
    EXPECT_THAT(result.problems, HasSubstr(what));
    EXPECT_THAT(result.problems, HasSubstr("docs/porting.md"));
    EXPECT_EQ(result.problems.find("error:"), result.problems.rfind("error:")) << result.problems;
  }
}

TEST(RealFiles, AnUnknownActionWarnsAndFailsOnlyIfReached) {
  const Result result =
      run("!g. +!g <- .print(before); .pirnt(x). -!g[error(E)] <- .print(E). +!h <- my.action(1).");
  EXPECT_EQ(result.output, "before; unknown");
  EXPECT_THAT(result.problems, HasSubstr("warning: unknown internal action .pirnt"));
  EXPECT_THAT(result.problems, HasSubstr("did you mean .print?"));
  EXPECT_THAT(result.problems, HasSubstr("if it is written in Java, docs/porting.md"));
}

}  // namespace
}  // namespace conatus::engine::test
