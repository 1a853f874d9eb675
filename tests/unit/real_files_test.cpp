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
        "\xFE\xFF" + encoded(plain, zero, ""), replaced(plain, '=', "\u00A0=\u00A0")}) {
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

TEST(RealFiles, AnotherEncodingLoadsOnlyByName) {
  const std::string bytes = encoded(greeting, "", "") + "\n!pay. +!pay <- .print(\"\x80\").";
  const Result refused = run(bytes);
  EXPECT_FALSE(refused.loaded);
  EXPECT_THAT(refused.problems, HasSubstr("a.asl:4:4: error: these bytes are not UTF-8"));
  EXPECT_THAT(refused.problems, HasSubstr("--encoding NAME"));
  SystemOptions options = simulated();
  options.encoding = syntax::Encoding("windows-1252");
  const Result named = run(bytes, options);
  EXPECT_EQ(named.output + named.problems, "café é; €");
}

TEST(RealFiles, ARepeatedKeyIsRefusedWithBothPlaces) {
  for (const auto& [sections, key] : std::vector<std::pair<std::string, std::string>>{
           {"environment: listen(1)\n environment: listen(2) agents: a;", "section 'environment'"},
           {"environment: jason.environment.Environment\n environment: x", "section 'environment'"},
           {"agents: a;\n agents: b a.asl;", "section 'agents'"},
           {"infrastructure: Local\n infrastructure: Local", "section 'infrastructure'"},
           {"aslSourcePath: \"x\";\n aslSourcePath: \"y\";", "section 'aslSourcePath'"},
           {"parameters: n = 1;\n n = 2;", "parameter 'n'"},
           {"agents: a [verbose=0,\n verbose=2];", "option 'verbose'"},
           {"agents: a [beliefs=\"p\"]\n[beliefs=\"q\"];", "option 'beliefs'"},
           {"agents: a #2\n #3;", "agent's '#'"},
           {"agents: a at \"0\"\n at \"1\";", "agent's 'at'"},
       }) {
    const Result result = run_project(sections);
    EXPECT_FALSE(result.loaded) << sections;
    EXPECT_THAT(result.problems, HasSubstr("main.mas2j:2:2: error: "));
    EXPECT_THAT(result.problems, HasSubstr(key + " is given twice; the first is at main.mas2j:1"));
  }
  EXPECT_THAT(run_project("environment: listen(1, [timeout(1), timeout(2)])").problems,
              HasSubstr("the option timeout is given twice"));
}

TEST(RealFiles, WhatJasonRepeatsStillLoads) {
  const std::string usual = " agentArchClass jason.architecture.AgArch";
  const Result result = run_project("agents: a [verbose=1] #1" + usual + usual +
                                    R"(; a [verbose=1] #1; classpath: "x"; "x";)");
  EXPECT_TRUE(result.loaded) << result.problems;
  EXPECT_EQ(result.statistics.agents, 2U);
}

TEST(RealFiles, ARepeatedKeyInTomlNamesBothPlaces) {
  for (const auto& [text, first] : std::vector<std::pair<std::string, std::string>>{
           {"version = 1\n#\n#\n#\nversion = 1", "1"},
           {"version = 1\n[classes.a]\n[classes.b]\nproperties.a = 1\n[classes.a]", "2"},
           {"version = 1\n[[objects]]\nat = 1\nproperties = {at = 2}\n\"at\" = 3", "3"},
       }) {
    const Result result = run_project(R"(environment: world("w.toml"))", {{"w.toml", text}});
    EXPECT_FALSE(result.loaded);
    EXPECT_THAT(result.problems, HasSubstr("w.toml:5: "));
    EXPECT_THAT(result.problems, HasSubstr("the first is at w.toml:" + first));
  }
}

TEST(RealFiles, AnIdThatWouldBeRoundedIsRefused) {
  const std::string id = "9223372036854775807";
  EXPECT_THAT(run_project("parameters: id = " + id + ";").problems,
              HasSubstr(id + " would be rounded"));
  EXPECT_THAT(run_project(R"(environment: world("w.toml"))",
                          {{"w.toml", "version = 1\n[classes.a]\nproperties.id = " + id}})
                  .problems,
              HasSubstr("w.toml:3: " + id + " would be rounded"));
  EXPECT_THAT(run_files({{"a.asl", R"(!g. +!g <- knn.load("d/t.csv", [linear(id)], name, _).)"},
                         {"d/t.csv", "id,name\n1152921504606846976,a\n" + id + ",b"}})
                  .problems,
              HasSubstr("t.csv:3: id is " + id + ", which would be rounded"));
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
       "the environment class my.World"},
      {run_project("agents: a agentClass Mine;"), "the agent class Mine"},
      {run_project("agents: a beliefBaseClass my.Base;"), "the belief base class my.Base"},
      {run("{include(\"$shop/agt/till.asl\")}\n{include(\"$shop/agt/door.asl\")}"),
       "$shop/agt/till.asl"},
      {run("{register_function(\"my.Limit\")}"), "the function class my.Limit"},
      {run_files({{"house.jcm", "mas house { workspace w { artifact a: my.Door } }"}}),
       "the artifact class my.Door"},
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
  EXPECT_THAT(result.problems, HasSubstr("if it is written in Java, docs/java.md"));
}

}  // namespace
}  // namespace conatus::engine::test
