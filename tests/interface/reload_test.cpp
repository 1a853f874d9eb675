#include "tests/interface/host.h"

namespace conatus::test {
namespace {

// What `before` prints, if it becomes `after` at 50 ms. With `is_saved`, a snapshot comes between.
std::string reloaded(const std::string& before, const std::string& after, bool is_saved) {
  Host host;
  host.add("a", before);
  host.step(50);
  host.add_source("a.asl", after);
  EXPECT_EQ(host.reload(), 1);
  EXPECT_EQ(host.reload(), 0);
  if (is_saved) host.restore(host.save());
  host.add_goal("a", "later");
  host.run();
  return host.output + host.problems;
}

void expect_reload(const std::string& before, const std::string& after, const std::string& output) {
  EXPECT_EQ(reloaded(before, after, false), output);
  EXPECT_EQ(reloaded(before, after, true), output);
}

TEST(Reload, IntentionsFinishOnTheirOwnCodeAndNewGoalsGetTheNew) {
  expect_reload("!go. +!go <- .wait(100); .print(old); !sub. +!sub <- .print(old_sub).",
                "!go. +!go <- .print(new). +!sub <- .print(new_sub). +!later <- !go.",
                "new; old; new_sub");
}

TEST(Reload, BeliefsStayAndNoEventComesAgain) {
  expect_reload(
      "coins(1). !go. +!go <- -+coins(7).",
      "coins(2). fresh. +coins(N) <- .print(again). +!later : coins(N) & not fresh <- .print(N).",
      "7");
}

TEST(Reload, RulesKeepTheirPlaceAmongFacts) {
  const std::string later = "+!later <- .findall(X, p(X), All); .print(All).";
  expect_reload("p(1). p(X) :- X = 2. p(3). gone :- true. !go. +!go <- +p(0); +>p(9).",
                "p(1). p(X) :- X = 20. p(X) :- X = 21. p(3). +!later : gone. " + later,
                "[0,1,20,21,3,9]");
  expect_reload("p(1). p(X) :- X = 2.", "p(X) :- X = 2 | X = 4. p(1). " + later, "[2,4,1]");
  expect_reload("p(1). p(X) :- X = 2.", "p(X) :- X = 2. p(1). " + later, "[2,1]");
}

TEST(Reload, WhatAnAgentHasLearntOrDroppedStaysSo) {
  const std::string kept = R"(@mine +!p <- .print(dropped). +!later <- !p; !q; !r. )";
  expect_reload(
      kept + R"(!go. +!go <- .remove_plan(mine); .add_plan({ +!q <- .print(front) }, self, begin);
                                       .add_plan({ +!r <- .print(back) }); .add_plan({ +!p <- .print(own) }).)",
      kept + "+!q <- .print(file). +!r <- .print(file). +!x. +!y. +!z.", "own; front; file");
}

TEST(Reload, LocalNamespacesKeepTheirBeliefsAndGoals) {
  const std::string local = "{ namespace(mine, local) } ";
  expect_reload(local + "!go. +!go <- +mine::coins(7); .wait(100); !mine::show.",
                "{ namespace(other, local) } " + local +
                    "+!later. +!mine::show : mine::coins(N) & not other::coins(_) <- .print(N).",
                "7");
}

TEST(Reload, EachInclusionKeepsItsOwnLocalNamespace) {
  Host host;
  const std::string purse = "{ namespace(mine, local) } +!keep(N) <- +mine::coins(N). ";
  host.add_source("purse.asl", purse);
  host.add("a", R"({ include("purse.asl", x) } { include("purse.asl", y) }
      !go. +!go <- !x::keep(1); !y::keep(2). +!show <- !x::show; !y::show.)");
  host.run();
  host.add_source("purse.asl", "+!broken <- .print(.");
  EXPECT_THAT(error_of([&] { host.reload(); }), HasSubstr("purse.asl:1:"));
  host.add_source("purse.asl", purse + "+!show <- .findall(N, mine::coins(N), All); .print(All).");
  EXPECT_EQ(host.reload(), 1);
  host.add_goal("a", "show");
  host.run();
  EXPECT_EQ(host.output, "[1]; [2]");
}

TEST(Reload, ALabelledPlanThatWasRemovedStaysSoWhenItIsEdited) {
  expect_reload("!go. +!go <- .remove_plan(x); .add_plan({ @x +!p <- .print(own) }). @x +!p.",
                "@x +!p <- .print(edited). +!later <- !p.", "own");
}

TEST(Reload, ALabelThatAnAgentHasTakenIsAnError) {
  Host host;
  host.add("a", "!go. +!go <- .add_plan({ @x +!own <- .print(own) }).");
  host.run();
  host.add_source("a.asl", "@x +!other.");
  EXPECT_THAT(error_of([&] { host.reload(); }), HasSubstr("a has another plan with the label x"));
  host.add_goal("a", "own");
  host.run();
  EXPECT_EQ(host.output, "own");
}

TEST(Reload, AWaitSeesANewRule) {
  expect_reload("!go. +!go <- .wait(ready); .print(ready).", "ready :- true. +!later.", "ready");
}

TEST(Reload, ReachesIncludesAndModules) {
  Host host;
  host.add_source("part.asl", "+!p <- .print(1).");
  host.add_source("module.asl", "+!q <- .print(1).");
  host.add(
      "a",
      R"({ include("part.asl") } !go. +!go <- .include("module.asl", m). +!show <- !p; !m::q.)");
  host.run();
  for (const std::string version : {"2", "3"}) {
    host.add_source("part.asl", "+!p <- .print(" + version + ").");
    host.add_source("module.asl", "+!q <- .print(" + version + ").");
    EXPECT_EQ(host.reload(), 1);
    host.add_goal("a", "show");
    host.run();
  }
  EXPECT_EQ(host.output, "2; 2; 3; 3");
}

TEST(Reload, AnErrorInOneFileChangesNoAgent) {
  Host host;
  host.add("a", "+!p <- .print(old).");
  host.add("b", "+!p.");
  host.add_source("a.asl", "+!p <- .print(new).");
  host.add_source("b.asl", "+!p <- .print(.");
  EXPECT_THAT(error_of([&] { host.reload(); }), HasSubstr("b.asl:1:"));
  host.add_goal("a", "p");
  host.run();
  EXPECT_EQ(host.output, "old");
}

}  // namespace
}  // namespace conatus::test
