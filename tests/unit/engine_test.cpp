#include <fmt/format.h>

#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// Goals, rules, loops, failures, forks, atomic plans, waits and messages, over many turns.
Files mixture() {
  return {{"a.asl", R"(
    n(0). edge(1, 2). edge(2, 3). edge(3, 4).
    path(X, Y) :- edge(X, Y).
    path(X, Z) :- edge(X, Y) & path(Y, Z).
    !main. !tick(900).
    +!main <- !fib(13, F); .print(F); .findall(Y, path(1, Y), L); .print(L);
       while (n(N) & N < 700) { -+n(N + 1); !guarded(N, _) };
       (!risky(1, A) |&| !risky(2, B)); .send(b, askOne, twice(21, _), Answer); .print(Answer);
       for (.range(I, 1, 5)) { .send(b, achieve, echo(I)) }; .wait(heard(5)); .print(done).
    +!fib(N, N) : N < 2.
    +!fib(N, F) <- !fib(N - 1, A); !fib(N - 2, B); F = A + B.
    @g[atomic] +!guarded(N, M) <- -+seen(N); M = N + 1.
    +!risky(N, R) <- R = lost; .fail.
    -!risky(N, R) <- R = N; .print(saved(R)).
    +!tick(0) : n(N) <- .print(ticked(N)).
    +!tick(N) <- !tick(N - 1).)"},
          {"b.asl", "+?twice(X, 2 * X). +!echo(I)[source(A)] <- .send(A, tell, heard(I))."}};
}

TEST(Engine, AnObservedRunDoesTheSameWork) {
  const Result plain = run_files(mixture());
  ASSERT_THAT(plain.output, HasSubstr("done"));
  ASSERT_EQ(plain.problems, "");
  for (const bool reports_goals : {false, true}) {
    SystemOptions options = simulated();
    options.profile = !reports_goals;
    options.reports_goals = reports_goals;
    const Result observed = run_files(mixture(), options);
    EXPECT_EQ(observed.output, plain.output);
    EXPECT_EQ(observed.statistics.rounds, plain.statistics.rounds);
    EXPECT_EQ(observed.statistics.cycles, plain.statistics.cycles);
    EXPECT_EQ(observed.statistics.query_steps, plain.statistics.query_steps);
  }
}

TEST(Engine, APlanThatIsNeverUsedChangesNothing) {
  const Result plain = run_files(mixture());
  for (const char* plan :
       {"-!fib(_, _).", "^!other[state(_)].", "+!other <- .add_plan({+!x}).",
        "+!other <- true. { +!inner. +n(_). }", "+!Any : false.", "+!Space::fib(_, _) : false."}) {
    Files files = mixture();
    files["a.asl"] += fmt::format("\n{}", plan);
    EXPECT_EQ(run_files(files).output, plain.output) << plan;
  }
}

TEST(Engine, AFailurePlanSeesItsGoalAsItWasAtSelection) {
  const std::string plans = R"(
    +!open(X, Y) <- X = 1; .fail.
    +!half(1, Y) <- Y = 2; .fail.
    +!same(X, X) <- X = 1; .fail.
    -!open(3, 4). -!half(X, 5) <- .print(X). -!same(6, Y) <- .print(Y).
    +!pass(X, Y) <- !open(X, Y).)";
  EXPECT_EQ(output_of_body("!open(A, B); .print(A, B)", plans), "34");
  EXPECT_EQ(output_of_body("!half(A, B); .print(A, B)", plans), "1; A<no-value>5");
  EXPECT_EQ(output_of_body("!same(A, B); .print(A, B)", plans), "6; 66");
  EXPECT_EQ(output_of_body("!pass(A, B); .print(A, B)", plans), "34");
}

// The values are Jason's.
TEST(Engine, OnlyWhatAFailurePlanBindsGoesBack) {
  const std::string plans = R"(
    +!in_context(X, _) : X = 1 <- .fail.  -!in_context(_, _).
    +!in_list([z], _) <- .fail.           -!in_list(_, _).
    +!last(X, Y) <- !last(X, Y, 1).
    +!last(z, _, 0) <- .fail.             +!last(X, Y, N) <- !last(X, Y, N - 1).
    -!last(_, w, _).
    +!inside(f(1), _) <- .fail.           -!inside(_, 2).
    +!whole(1, _) <- .fail.               -!whole(_, 2).
    +!all(f(1), 2) <- .fail.              -!all(f(X), Y).)";
  for (const auto& [goal, values] :
       std::map<std::string, std::string>{{"in_context(A, B)", "[free,free]"},
                                          {"in_context(A, A)", "[free,free]"},
                                          {"in_list([A], B)", "[free,free]"},
                                          {"last(A, B)", "[free,w]"},
                                          {"inside(f(A), B)", "[free,2]"},
                                          {"whole(A, B)", "[free,2]"},
                                          {"all(f(A), B)", "[free,free]"}}) {
    EXPECT_EQ(
        output_of_body(
            fmt::format("!{}; (A = free | true) & (B = free | true); .print([A, B])", goal), plans),
        values)
        << goal;
  }
}

TEST(Engine, AGoalsOwnStateAnnotationReachesItsMetaPlans) {
  EXPECT_EQ(output_of_body("!job[state(urgent)]; .wait(1); .print(.count(heard(_)))",
                           "+!job. ^!job[state(urgent), state(S)] <- +heard(S)."),
            "4");
}

TEST(Engine, NegatingZeroKeepsItsSign) {
  EXPECT_EQ(output_of_body("Z = 0; .print(1 / -Z); .print(1 / -Z + math.abs(1)); .print(-Z)"),
            "-Infinity; -Infinity; 0");
}

TEST(Engine, ARuleWithAnnotationsMayFollowAFactThatFailed) {
  EXPECT_EQ(output_of_body(".findall(I - K, n(I) & q(K), L); .print(L)", R"(
    p(f(1)). p(X)[a(Y)] :- Y = 1. q(K) :- p(f(2))[a(Z)] & K = Z. n(1). n(2). n(3).)"),
            "[0,1,2]");
}

TEST(Engine, ARuleGoesOnAfterTheLastAnswerOfAnAction) {
  EXPECT_EQ(output_of_body(".findall(Y, .range(I, 1, 3) & r(I, Y) & r(I, _), L); .print(L)",
                           "r(I, Y) :- .member(X, [1, 2]) & X > 1 & Z = f(X, I) & Y = Z."),
            "[f(2,1),f(2,2),f(2,3)]");
}

TEST(Engine, OutputsThatAreOneVariableStayOne) {
  EXPECT_EQ(output_of_body("A = B; !pair(A, B); .print(B)", "+!pair(1, 2). +!pair(3, 3)."), "3");
}

TEST(Engine, PlansComeInOrderWhereverTheyAreFiled) {
  const std::string plans = R"(
    +!g(N) : .print(named) & N == 1. +!Space::g(N) : .print(Space) & N == 2.
    +!Any : .print(any) & Any = g(3). +!g(N) : .print(last).)";
  EXPECT_EQ(output_of("!g(2)." + plans), "named; default");
  EXPECT_EQ(output_of("!g(4)." + plans), "named; default; any; last");
  EXPECT_EQ(output_of("!m::g(2)." + plans), "m");
}

TEST(Engine, AContextMayAddThePlanThatApplies) {
  EXPECT_EQ(output_of("!g. +!g : .add_plan({+!g <- .print(new)}) & false."), "new");
}

TEST(Engine, AFormulaInAVariableGivesWhatItDoesInPlace) {
  const std::string beliefs =
      "p(1)[a(x), b(1)]. p(2)[a(y), a(z)]. p(3). m::p(4). q(X) :- p(X) & X > 1.";
  for (const char* formula :
       {"p(X) & X > 1", "p(X) & not q(X)", "q(X) | X = 7", "p(X)[a(_), b(_)]", "p(X)[a(_), a(_)]",
        "p(X)[a(_) | _]", "m::p(X) & true", "_::p(X) & true", "q(X)[source(self)]",
        ".member(X, [1, 2]) & p(X + 1)", ".count(p(_), X)", ".findall(Y, q(Y), X)", "p(1) =.. X"}) {
    const std::string direct =
        output_of_body(fmt::format(".findall(X, {}, L); .print(L)", formula), beliefs);
    EXPECT_NE(direct, "[]") << formula;
    EXPECT_EQ(
        output_of_body(fmt::format("F = ({}); .findall(X, F, L); .print(L)", formula), beliefs),
        direct)
        << formula;
  }
}

TEST(Indexes, FindWhatAScanFinds) {
  const std::string fill =
      "for (.range(X, 1, 9) & .range(Y, 1, 9)) { +c(pos(X, Y), [Y, X], X, Y)[k(X * Y), source(X)] "
      "};"
      "+c(pos(4, _), _, _, 5)[k(_), source(4)]; +c(pos(3, 3), [3, 3], 3, 3)[source(4)];";
  for (const char* query : {"c(pos(4, 5), _, _, _)", "c(pos(_, 5), _, _, _)", "c(_, [_, 4], _, _)",
                            "c(_, _, 4, 5)", "c(_, _, _, _)[k(12)]", "c(_, _, _, _)[source(4)]"}) {
    const std::string found = output_of_body(
        fmt::format("{0} .findall(c(A, B, C, D), c(A, B, C, D)[|T] & {1} = c(A, B, C, D)[|T], All);"
                    "Q = {1}; .count(Q, N); .count({1}, M); .print(.length(All) - N, .length(All) "
                    "- M, \" \", N)",
                    fill, query));
    EXPECT_THAT(found, ::testing::MatchesRegex("00 [1-9][0-9]*")) << query;
  }
}

TEST(Indexes, ALoopByAnnotationSurvivesAChangeOfAnnotations) {
  EXPECT_EQ(output_of_body(R"(
    for (.range(I, 1, 20)) { if (I mod 4 == 0) { +>b(I)[source(a)] } else { +>b(I)[source(z)] } };
    for (b(X)[source(a)]) { .print(X); if (X == 4) { +b(8)[source(c)] } })"),
            "4; 8; 12; 16; 20");
}

TEST(Indexes, ABeliefKeepsManySources) {
  EXPECT_EQ(output_of_body(R"(
    for (.range(I, 1, 40)) { +b[source(I)] }; +b[source(7)]; .count(b[source(_)], N); .print(N);
    -b[source(7)]; if (b[source(8)] & not b[source(7)]) { .print(gone) };
    +b[source(x)[source(y)]]; .count(b[source(_)], M); .print(M); -b[source(x)];
    for (.range(I, 1, 39)) { -b[source(I)] }; ?b[source(S)]; .print(S);
    for (.range(I, 41, 80)) { +b[source(I)] }; for (.range(I, 40, 80)) { -b[source(I)] };
    if (not b) { .print(none) })"),
            "40; gone; 40; 40; none");
}

TEST(Indexes, GoalsAreFoundAmongManyIntentions) {
  EXPECT_EQ(
      output_of_body(R"(
    for (.range(I, 1, 60)) { !!job(I, _) }; .wait(1);
    .count(.desire(job(_, _)), A); .count(.desire(job(7, _)), B); .count(.desire(next(7)), C);
    .resume(job(7, _)); .wait(1);
    .count(.desire(next(7)), D); .count(.desire(job(_, late)), E); .drop_desire(next(7));
    .count(.desire(job(7, _)), F); .print([A, B, C, D, E, F]); .drop_all_desires)",
                     "+!job(I, When) <- .suspend; When = late; !next(I). +!next(_) <- .suspend."),
      "[60,1,0,1,60,0]");
}

}  // namespace
}  // namespace conatus::engine::test
