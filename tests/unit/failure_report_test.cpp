#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

TEST(FailureReport, SaysWhereWhatAndWhatTheAgentWasDoing) {
  EXPECT_EQ(run("first(1). !close.\n"
                "+!close <- !settle(ann); .print(never).\n"
                "+!settle(Guest) : first(Rat)\n"
                "   <- .range(N, Rate, 9).\n")
                .problems,
            "a.asl:4:17: error: .range needs a number for First, but Rate is unbound\n"
            "  3 | +!settle(Guest) : first(Rat)\n"
            "    |                         --- bound here, never used\n"
            "  4 |    <- .range(N, Rate, 9).\n"
            "    |                 ^~~~\n"
            "  help: did you mean to write Rate on line 3?\n"
            "  note: agent a, in +!settle(ann), called from +!close at a.asl:2\n"
            "  note: no plan handles -!settle(ann) or -!close, so the intention was dropped\n");
}

TEST(FailureReport, ListsWhyEachCandidateDidNotApply) {
  EXPECT_EQ(run("stock(tea, 0). !order.\n"
                "+!order <- !serve(tea).\n"
                "+!serve(beer).\n"
                "+!serve(D) : stock(D, N) & N > 0.\n"
                "+!serve(D)[urgent].\n")
                .problems,
            "a.asl:2:13: error: no applicable plan for +!serve(tea)\n"
            "  2 | +!order <- !serve(tea).\n"
            "    |             ^~~~~~~~~~\n"
            "  3 | +!serve(beer).\n"
            "    | ------------- beer does not match tea\n"
            "  4 | +!serve(D) : stock(D, N) & N > 0.\n"
            "    |                            ----- (0 > 0) is false\n"
            "  5 | +!serve(D)[urgent].\n"
            "    | ------------------ the annotations do not match [source(self)]\n"
            "  note: agent a, in +!order\n"
            "  note: no plan handles -!serve(tea) or -!order, so the intention was dropped\n");
}

TEST(FailureReport, RepeatsNoSideEffect) {
  const Result result =
      run("noisy :- .print(asked) & false. !g. +!g : noisy. +!g : .print(direct) & false.");
  EXPECT_EQ(result.output, "asked; direct");
  EXPECT_THAT(result.problems, HasSubstr("not tested again, since it may have effects"));
  const std::string draw =
      "!s. +!s <- .set_random_seed(1); !!g; .wait(1); .print(math.random). +!g : math.random > 2.";
  EXPECT_EQ(run(draw).output, run(draw + " -!g.").output);
}

TEST(FailureReport, SuggestsWhatWasMeant) {
  EXPECT_THAT(run("!strat. +!start.").problems, HasSubstr("did you mean start?"));
  EXPECT_THAT(run("!go(1). +!go.").problems, HasSubstr("there is a plan for +!go at a.asl:1"));
  EXPECT_THAT(run("!g. +!g <- print(hi).").problems, HasSubstr("did you mean .print?"));
  EXPECT_THAT(run("!g. +!g <- rest. +!rest.").problems, HasSubstr("did you mean !rest?"));
}

TEST(FailureReport, ExplainsAFailurePlanThatDoesNotApply) {
  EXPECT_THAT(run("!g. +!g <- .fail. -!g : calm.").problems, HasSubstr("calm is false"));
}

TEST(FailureReport, ALoopCannotFloodTheTerminal) {
  const Result result = run("!m. +!m <- for (.range(I, 1, 5000)) { !!bad }. +!bad <- .fail.");
  EXPECT_EQ(result.statistics.unhandled_failures, 5000);
  EXPECT_EQ(result.statistics.unexplained_failures, 4997);
  EXPECT_THAT(result.problems, HasSubstr("further problems in this place are not shown"));
  EXPECT_THAT(result.problems,
              HasSubstr("note: 4997 more problems were not shown\n"
                        "  note: 4997 at a.asl:1, such as: the plan called .fail"));
}

TEST(FailureReport, WarningsThatAreHeldBackAreCountedByPlace) {
  const Result result =
      run("!g. +!g <- X = .count(p(a)).\n"
          "p(A) :- .range(_, 1, 900) & (A + 1 > 0 |\n"
          "  A * 2 > 0).");
  EXPECT_THAT(result.problems,
              HasSubstr("note: 1794 more problems were not shown\n"
                        "  note: 897 at a.asl:2, such as: '+' needs numbers, but "
                        "got a in (a+1)\n  note: 897 at a.asl:3, such as: '*' needs"));
}

TEST(FailureReport, APlaceThatIsNeverShownIsStillNamed) {
  std::string source;
  for (int line = 1; line <= 150; ++line) source += "!g(" + std::to_string(line) + ").\n";
  const Result result = run(source);
  EXPECT_THAT(result.problems, HasSubstr("a.asl:100:2: error: no relevant plan for +!g(100)"));
  EXPECT_THAT(result.problems, HasSubstr("50 more problems were not shown"));
  EXPECT_THAT(result.problems, HasSubstr("1 at a.asl:150, such as: no relevant plan for +!g(150)"));
}

TEST(FailureReport, AnErrorInAConditionIsAWarningAndCountsAsFalse) {
  const Result result =
      run("!g(apple). +!g(X) : X + 1 > 0 <- .print(wrong). +!g(_) <- .print(other).");
  EXPECT_EQ(result.output, "other");
  EXPECT_THAT(result.problems, HasSubstr("warning: '+' needs numbers, but got apple"));
}

TEST(FailureReport, OneErrorHarmsNoOtherIntentionOrAgent) {
  const Result result = run_files(
      {{"a.asl", "!bad(0). !good. +!bad(Z) <- X = 1 div Z. +!good <- .wait(5); .print(fine)."},
       {"b.asl", "!g. +!g <- .wait(9); .print(fine)."}});
  EXPECT_EQ(result.output, "fine; b: fine");
  EXPECT_THAT(result.problems, HasSubstr("'div' cannot divide by zero"));
}

TEST(FailureReport, SaysWhatIsStillBlockedAtTheEnd) {
  const Result result = run_files({{"a.asl",
                                    "!x. !y. !z. !w. +!x <- .wait(open(door)). +!y <- .suspend.\n"
                                    "+!z <- .send(b, askOne, slow, _). +!w <: over."},
                                   {"b.asl", "+?slow <- .wait({+never})."}});
  for (const char* reason :
       {"waiting for open(door)", "still suspended", "the answer to .send(b,askOne,slow,_)",
        "its goal condition over", "waiting for +never", "agent b, in +?slow"}) {
    EXPECT_THAT(result.problems, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace conatus::engine::test
