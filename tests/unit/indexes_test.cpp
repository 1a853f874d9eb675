// What the engine does only for large agents must give a small agent's answers.
#include <fmt/format.h>

#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// Runs !main on top of that many other goals.
std::string output_at_depth(int depth, const std::string& clauses) {
  return output_of(
      fmt::format("!pad({}). +!pad(0) <- !main. +!pad(N) <- !pad(N - 1); true."
                  "+!show <- .findall(X, .intend(g(X)), All); .print(All). {}",
                  depth, clauses));
}

TEST(Indexes, GoalsComeAndGoInADeepIntention) {
  for (const int depth : {0, 200}) {
    EXPECT_EQ(output_at_depth(depth, R"(
        +!main <- !show; !g(1); !g(3); !show.
        +!g(1) <- !show; !g(2); !show.
        +!g(_) <- !show.)"),
              "[]; [1]; [2,1]; [1]; [3]; []");
  }
}

TEST(Indexes, GoalsThatAnotherIntentionEndsAreGone) {
  for (const int depth : {0, 200}) {
    EXPECT_EQ(output_at_depth(depth, R"(
        +!main <- !!end; !g(1).
        +!g(1) <- !g(2); .wait(50).
        +!g(2) <- !g(3); true.
        +!g(3) <- .wait(100).
        +!end <- .wait(1); !show; .succeed_goal(g(2)); !show.)"),
              "[3,2,1]; [1]");
  }
}

TEST(Indexes, AGoalIsFoundByTheValueThatItsVariableHasNow) {
  for (const int depth : {0, 200}) {
    EXPECT_EQ(output_at_depth(depth, R"(
        +!main <- for (.range(_, 1, 20)) { !!g(_) }; .wait(5);
                  for (.member(X, [a, b])) { .print(.count(.intend(g(X)))); .wait(10) }.
        +!g(X) <- for (.member(X, [a, b])) { .wait(10) }.)"),
              "20; 20");
  }
}

TEST(Indexes, ASubPlanOutlivesTheRemovalOfItsPlan) {
  EXPECT_EQ(output_of(R"(
      !main.
      +!main <- .plan_label(Plan, outer); .remove_plan(outer); .add_plan(Plan); !g.
      @outer +!g <- !inner. {
        +!inner <- .remove_plan(outer); !more; .print(b).
        +!more <- .print(a).
      })"),
            "a; b");
}

TEST(Indexes, EachBranchOfAForkHasTheGoalsBelowIt) {
  for (const int depth : {0, 200}) {
    EXPECT_EQ(output_at_depth(depth, R"(
        +!main <- !g(0); !g(1); !show.
        +!g(0) <- !show.
        +!g(1) <- !g(2) |&| !g(3).
        +!g(2) <- .wait(1); !show.
        +!g(3) <- .wait(2); !show.)"),
              "[0]; [2,1,3,1]; [3,1]; []");
  }
}

TEST(Indexes, PendingGoalsKeepTheirOrder) {
  for (const int others : {0, 200}) {
    EXPECT_EQ(output_of(fmt::format(R"(
        !main.
        @main[atomic] +!main
           <- !!g(1); for (.range(I, 1, {})) {{ !!other(I) }}; !!g(2); !show;
              !!g(3); !!g(_); .suspend(g(1)); !show;
              .drop_desire(g(2)); .resume(g(1)); !show.
        +!show <- .findall(X, .desire(g(X)) & .ground(X), All); .print(All).
        +!other(_).
        +!g(X) <- .print(X); !show.)",
                                    others)),
              "[1,2]; [2,3,1]; [3,1]; 3; 1; [3,1]; [1]");
  }
}

TEST(Indexes, ACountLeavesOutWhatAVariableDoesNotFit) {
  EXPECT_EQ(output_of_body(R"(
      for (.range(I, 1, 20)) { +b(I, I mod 2) }; +b(_, x); !show;
      +b(other::y, 0); !show; -b(3, 1); -b(other::y, 0); !show)",
                           R"(
      +!show <- .count(b(_, _), All); .count(b(X, X), Same); Y = 1; .count(b(_, Y), Odd);
                .findall(1, b(_, _), Found);
                .print(All, " ", .count(b(_, _)), " ", .length(Found), " ", Same, " ", Odd).)"),
            "21 21 21 2 10; 21 21 21 2 10; 20 20 20 2 9");
}

TEST(Indexes, AGoalConditionSeesEveryWayToComeTrue) {
  for (const auto& [plan, later] : {
           std::pair("+!g <: b(x, 1) <- true.", "+b(x, 1)"),
           {"+!g <: b(x, 1) <- true.", "+b(_, _)"},
           {"b(0). +!g <: b(1) <- true.", "-+b(1)"},
           {"b(0). +!g <: not b(0) <- true.", ".abolish(b(_))"},
           {"r(X) :- b(X + 1). +!g <: r(1) <- true.", "+b(2)"},
           {"r(X) :- X > 0 & r(X - 1). r(0) :- b(0). +!g <: r(9) <- true.", "+b(0)"},
           {"b(1). +!g <: r(1) <- true.", "+{r(X) :- b(X)}"},
           {"+!g <: b(X) & X > 1 <- true.", "+b(1); +b(2)"},
           {"+!g <: b[k] <- +b.", "+b[k]"},
           {"+!g <: X == 1 & b <- +b; .wait(10); X = 1; .wait(100).", "true"},
           {"+!g <: .count(b(_)) > 0 <- true.", "+b(1)"},
       }) {
    EXPECT_EQ(output_of(fmt::format("!main. !later. +!main <- !g; .print(system.time). {}"
                                    "+!later <- .wait(10); {}; true.",
                                    plan, later)),
              output_of_body(".wait(10); .print(system.time)"))
        << plan << " " << later;
  }
}

TEST(Indexes, AWaitIsWokenThroughAnyArgumentOrRule) {
  EXPECT_EQ(output_of(R"(
      r(X) :- b(a, X).
      !w(1, r(1)). !w(2, r(2) & r(3) & r(4) & r(5)). !w(3, b(_, 6)). !w(4, b(c, 7)). !main.
      +!w(N, Condition) <- .wait(Condition); .print(N).
      +!main <- for (.member(B, [b(z, 6), b(a, 2), b(a, 3), b(a, 4), b(a, 5), b(c, _), b(a, 1)])) {
                  .wait(1); +B
                }.)"),
            "3; 2; 4; 1");
}

TEST(Indexes, ARaceDropsOnlyItsOwnBranches) {
  EXPECT_EQ(output_of(R"(
      !race(1, 10). !race(2, 20).
      +!race(N, Time) <- !!bystander(N); .wait(Time) ||| !lose(N); .print(won, N).
      +!lose(N) <- (.wait(50); .print(lost, N)) |&| (.wait(60); .print(lost, N)).
      +!bystander(N) <- .wait(100); .print(stood, N).)"),
            "won1; won2; stood1; stood2");
}

TEST(LongStrings, ExtendingOneChangesNoOther) {
  const std::string base(300, 'x');
  EXPECT_EQ(output_of_body(fmt::format(R"(
      .concat("{}", a, A); .concat(A, b, B); .concat(A, c, C); .concat(d, B, D); .concat(e, B, f, E);
      .concat(D, D, F); .send(self, tell, got(D)); .wait(got(G));
      for (.member(S, [A, B, C, D, E, F, G])) {{ .print(S) }})",
                                       base)),
            fmt::format("{0}a; {0}ab; {0}ac; d{0}ab; e{0}abf; d{0}abd{0}ab; d{0}ab", base));
}

}  // namespace
}  // namespace conatus::engine::test
