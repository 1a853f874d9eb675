// What a system holds, by its own count.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>

#include "conatus/system.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// In bytes for each round of a loop, once it is under way. `body` may use the round's number, N.
double growth_of(const std::string& body, const std::string& plans = "") {
  constexpr int few = 100;
  constexpr int many = 300;
  const auto peak = [&](int rounds) {
    const Result result =
        run_files({{"a.asl", fmt::format("!loop(1000 + {}). +!loop(1000) <- .print(done).\n"
                                         "+!loop(N) <- {}; .wait(1); !loop(N - 1).\n{}",
                                         rounds, body, plans)}},
                  {.clock = ClockKind::simulated});
    EXPECT_EQ(result.output, "done");
    EXPECT_EQ(result.problems, "");
    return static_cast<double>(result.statistics.peak_bytes);
  };
  return (peak(many) - peak(few)) / (many - few);
}

constexpr auto recreate =
    ".create_agent(kid, File); .send(kid, askOne, n(_), n(_)); .kill_agent(kid)";

TEST(Memory, SavingAndRecreatingAnAgentDoesNotGrow) {
  EXPECT_LT(
      growth_of(fmt::format(R"(-+n(N); File = "saved.asl"; .save_agent(File); {})", recreate)), 1);
}

TEST(Memory, NewFilesWithNewNamesInThemDoNotGrow) {
  EXPECT_LT(growth_of(fmt::format(R"asl(.concat("s", N, ".asl", File);
      .concat("f(name", N, ")", Text); .term2string(Fresh, Text); -+n(Fresh);
      .save_agent(File); {})asl",
                                  recreate)),
            1);
}

TEST(Memory, ParsingNewVariablesAndAtomsDoesNotGrow) {
  EXPECT_LT(
      growth_of(R"asl(.concat("f(Name", N, ", name", N, ")", Text); .term2string(_, Text))asl"), 1);
  EXPECT_LT(growth_of(R"(.concat("@p +!g(Name", N, ") <- Name", N, " = 1.", Text);
                         .add_plan(Text); !g(_); .remove_plan(p))"),
            1);
}

TEST(Memory, WhatALoopKeepsIsCounted) {
  EXPECT_GT(growth_of(R"asl(.concat("f(Name", N, ")", Text); .term2string(T, Text); +kept(T))asl"),
            32);
}

TEST(Memory, AVariableKeepsItsNameWhileOthersComeAndGo) {
  const Result result = run_files({{"a.asl", R"asl(!g.
      +!g <- .term2string(Kept, "f(Unusual)");
             for (.range(N, 1, 50)) { .concat("V", N, Text); .term2string(_, Text) };
             .print(Kept).)asl"}});
  EXPECT_EQ(result.output, "f(Unusual)");
}

// The sender's program is freed by the loads that follow, and its memory is used again.
TEST(Memory, ConstantsOutliveTheProgramThatSentThem) {
  const Result result = run_files({{"a.asl", R"(!g.
          +!g <- .create_agent(kid, "lib/kid.asl"); .wait(last); .kill_agent(kid);
                 for (.range(N, 1, 40)) {
                   .concat("s", N, ".asl", File); .save_agent(File);
                   .create_agent(other, File); .kill_agent(other)
                 };
                 ?got(Term); ?held(Set); .print(Term, " ", Set); !taught.
          +pack(Set) <- .abolish(pack(_)); .set.to_list(Set, List); +held(List).)"},
                                   {"lib/kid.asl", R"({ register_function("twice", 1, "double") }
          !g.
          +!g <- .send(a, tell, got(f("text", [1, g(h)])));
                 .set.create(Set); .set.add(Set, in("a set")); .send(a, tell, pack(Set));
                 .send(a, tell, double(2, 4));
                 .send(a, tellHow, {+!taught <- X = 2; .print(twice(X), " ", k("plan"))});
                 .send(a, tell, last).)"}},
                                  {.clock = ClockKind::simulated});
  EXPECT_EQ(result.problems, "");
  EXPECT_EQ(result.output, R"(f("text",[1,g(h)]) [in("a set")]; 4 k("plan"))");
}

TEST(Memory, AModuleLastsAsLongAsACloneOfTheAgentThatIncludedIt) {
  const Result result =
      run_files({{"a.asl", R"(!g.
          +!g <- .create_agent(kid, "lib/kid.asl"); .wait(cloned); .kill_agent(kid);
                 for (.range(N, 1, 40)) {
                   .concat("s", N, ".asl", File); .save_agent(File);
                   .create_agent(other, File); .kill_agent(other)
                 };
                 .send(twin, achieve, speak).)"},
                 {"lib/kid.asl",
                  R"(!g. +!g <- .include("module.asl"); .clone(twin); .send(a, tell, cloned).)"},
                 {"lib/module.asl", R"(+!speak <- .print(f("still here")).)"}},
                {.clock = ClockKind::simulated});
  EXPECT_EQ(result.problems, "");
  EXPECT_EQ(result.output, R"(twin: f("still here"))");
}

TEST(Memory, SystemsDoNotShareTheLimit) {
  // Each takes 4.6 MB, so the three together are over it.
  const std::string source = R"(!g.
      +!g <- .findall(N, .range(N, 1, 190000), List); +big(List); .wait(1); .print(done).)";
  std::array<conatus::System, 3> systems = {conatus::System(conatus::Clock::simulated),
                                            conatus::System(conatus::Clock::simulated),
                                            conatus::System(conatus::Clock::simulated)};
  for (conatus::System& system : systems) {
    std::string said;
    system.on_print([&](std::string_view /*agent*/, std::string_view line) { said += line; });
    system.on_problem([&](std::string_view problem) { said += problem; });
    system.set_limit("memory", 1.2e7);
    system.add_source("a.asl", source);
    system.add_agent("a", "a.asl");
    system.run();
    EXPECT_EQ(said, "done");
  }
}

}  // namespace
}  // namespace conatus::engine::test
