// What the conformance cases leave out.
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

TEST(Language, ArithmeticInARuleHeadWorksBoundOrFree) {
  EXPECT_EQ(output_of_body("?fact(4, F); ?fact(4, 24); ?not fact(4, 25); .print(F)",
                           "fact(0, 1). fact(N, N * F) :- N > 0 & fact(N - 1, F)."),
            "24");
}

TEST(Language, RulesRecurseDeeperThanTheStack) {
  EXPECT_EQ(output_of_body("?upto(200000, L); ?size(L, N); .print(N)",
                           "upto(0, []). upto(N, [N|T]) :- N > 0 & upto(N - 1, T).\n"
                           "size([], 0). size([_|T], N) :- size(T, M) & N = M + 1."),
            "200000");
}

TEST(Language, GoalsNestDeeperThanTheStack) {
  EXPECT_EQ(output_of_body("!depth(200000, D); .print(D)",
                           "+!depth(0, 0). +!depth(N, D) <- !depth(N - 1, E); D = E + 1."),
            "200000");
}

TEST(Language, ALastCallStillAnswersTheFirstCaller) {
  EXPECT_EQ(output_of_body("!list(3, L); .print(L)",
                           "+!list(0, []). +!list(N, [N|T]) <- !list(N - 1, T)."),
            "[3,2,1]");
}

TEST(Language, AFailedPlansBindingsAreUndone) {
  EXPECT_EQ(output_of_body("!g(X); !g(f(Y)); .print(X, Y)",
                           "+!g(V) <- V = f(wrong); .fail. -!g(f(right))."),
            "f(right)right");
}

TEST(Language, SharedVariablesAndAnnotationsComeBackFromAGoal) {
  EXPECT_EQ(output_of_body("!same(X, X, Y); !tagged[by(Z)]; .print(X, Y, Z)",
                           "+!same(1, B, B). +!tagged[by(me)]."),
            "11me");
}

TEST(Language, ALoopUndoesWhatItBindsInsideOlderTerms) {
  EXPECT_EQ(output_of_body("T = f(V); for (.member(N, [1, 2])) { V = N; .print(T) }; .print(T)"),
            "f(1); f(2); f(V)");
}

TEST(Language, AFactMayHoldVariables) {
  EXPECT_EQ(output_of_body("+any(_); ?any(1); ?any(2); -any(3); .print(.count(any(_)))"), "0");
}

TEST(Language, QueriesBacktrackOverAnnotationsAndNames) {
  EXPECT_EQ(output_of_body(".findall(A, f[a(A)], L); .findall(B, B[a(1)], M); .findall(K, r[k(K)], "
                           "N); .print(L, M, N)",
                           "f[a(1), a(2)]. g[a(1)]. r[k(Y)] :- Y = 3."),
            "[1,2][f,g][3]");
}

TEST(Language, ReplacingKeepsABeliefWithOtherAnnotationsOrSources) {
  EXPECT_EQ(output_of_body("-+b(2)[t(2)]; -+c(2); .print(.count(b(_)), .count(c(_)))",
                           "b(1)[t(1)]. c(1)[source(bob)]."),
            "22");
}

TEST(Language, InitialBeliefsMayCallFunctions) {
  EXPECT_EQ(output_of_body(".findall(X, n(X), L); .print(L)", "n(1). n(math.sqrt(4)). n(3)."),
            "[1,2,3]");
}

TEST(Language, ADeadlineFailsOnlyAGoalThatIsLate) {
  EXPECT_EQ(
      output_of_body("!slow[hard_deadline(50)]; !quick[hard_deadline(50)]; .wait(99); .print(end)",
                     "+!slow <- .wait(500). +!quick. -!slow[error(E)] <- .print(E). -!quick <- "
                     ".print(wrong)."),
      "deadline_reached; end");
}

TEST(Language, SubPlansReactToBeliefsWhileTheirGoalLasts) {
  EXPECT_EQ(output_of_body("!!tell; !guard(1); .print(after)",
                           "+!guard(X) <: false. { +e(Y) <- .print(X, Y). +stop <- .done. }\n"
                           "+e(Y) <- .print(outer, Y).\n"
                           "+!tell <- .wait(5); ++e(2); .wait(5); ++stop; .wait(5); ++e(3)."),
            "outer2; 12; after; outer3");
}

TEST(Language, TheBranchThatContinuesGivesTheBindings) {
  EXPECT_EQ(output_of_body("(.wait(9); X = 1) |&| Y = 2; .print(X, Y)"), "1Y<no-value>");
  EXPECT_EQ(output_of_body("for (.range(I, 1, 2)) { (.wait(9); X = 0) ||| X = I; .print(X) }"),
            "1; 2");
}

TEST(Language, EndingAGoalEndsEveryBranchAboveIt) {
  EXPECT_EQ(
      output_of_body("!both; .print(once)",
                     "+!both <- (.wait(9); .print(wrong)) |&| (.wait(1); .succeed_goal(both))."),
      "once");
}

TEST(Language, AHandledGoalIsReportedAsAchieved) {
  EXPECT_EQ(output_of_body("!g", "+!g <- .fail. -!g. ^!g[state(S)] <- .print(S)."),
            "pending; executing; failed; executing; achieved; finished");
}

TEST(Language, SelectOptionSeesEveryAnswerOfEveryContext) {
  EXPECT_EQ(output_of("n(1). n(2). n(3). !g. +!g : n(X) <- .print(X). @last +!g <- .print(wrong).\n"
                      "select__option(_, _, {@_ +!g : n(X) <- _}, _) :- X > 1."),
            "2");
}

TEST(Language, AWaitWakesThroughRulesAndOnABriefBelief) {
  EXPECT_EQ(
      output_of("ready :- part(a) & part(b). part(a). !w. !m.\n"
                "+!w <- .wait(ready); .print(woke). +!m <- .wait(5); .asserta(part(b)); -part(b)."),
      "woke");
}

TEST(Language, AWaitOnActionsIsRetested) {
  EXPECT_EQ(output_of("!job. !w. +!job <- .wait(50). +!w <- .wait(not .intend(job)); "
                      ".print(system.time mod 1000)."),
            "50");
}

TEST(Language, GoalsThatSuspendThemselvesResumeInTurn) {
  EXPECT_EQ(output_of_body(
                "!!g(1); !!g(2); .wait(5); .resume(g(_)); .wait(5); .print(next); .resume(g(_))",
                "+!g(N) <- .suspend; .print(N)."),
            "1; next; 2");
}

TEST(Language, ASuspendedWaitGivesTheWaitAsItsReason) {
  EXPECT_EQ(
      output_of_body(
          "!!g; .wait(5); .suspend(g); .suspended(g, wait(_)[time(T)]); .print(T); .resume(g)",
          "+!g <- .wait(50)."),
      "50");
}

TEST(Language, AnAtomFromAUnificationIsAStructure) {
  EXPECT_EQ(output_of_body("Z = owl; .structure(Z); not .structure(owl); .print(yes)"), "yes");
}

TEST(Language, TheRemainingBodyIsShownAsWritten) {
  EXPECT_EQ(output_of_body("X = 1; !peek; .print(X, .count(b))",
                           "b. +!peek <- .intention(_, _, [_, im(_, _, {_; Rest}, Values)], "
                           "current); .print(Rest, Values)."),
            "{ .print(X,1) }[map(X,1)]; 11");
}

TEST(Language, LocalNamespacesArePrivateToTheirFile) {
  const Result result =
      run_files({{"a.asl", "{include(\"x/m\", m)} !g. +!g : not secret::code(_) <- !m::show."},
                 {"x/m.asl",
                  "{namespace(secret, local)} secret::code(7). own(8).\n"
                  "+!show : secret::code(C) <- .findall(N, ::own(N), L); .print(C, L)."}});
  EXPECT_EQ(result.output + result.problems, "7[8]");
}

TEST(Language, AgentOptions) {
  const auto with = [](const std::string& options, const std::string& source) {
    return run_files({{"main.mas2j", "MAS m { agents: a [" + options + "]; }"}, {"a.asl", source}})
        .output;
  };
  EXPECT_EQ(
      with("intBels=newFocus", "!g. +!g <- +b; .print(first). +b <- .wait(1); .print(second)."),
      "first; second");
  EXPECT_EQ(with("events=requeue", "!g. +!g <- ++late; .add_plan({+late <- .print(ran)})."), "ran");
  EXPECT_EQ(
      with("tro=false", "!g(1). +!g(0) <- .fail. +!g(N) <- !g(0). -!g(N) <- .print(N); N > 0."),
      "0; 1");
  EXPECT_EQ(with("verbose=0", "!g. +!g <- .log(info, hidden); .log(warning, shown)."), "shown");
  EXPECT_EQ(
      with("verbose=2, nrcbp=5, synchronised=false, mine=\"x\"", "!g. +!g <- .log(fine, shown)."),
      "shown");
}

TEST(Patterns, ABacktrackingGoalKeepsTrying) {
  EXPECT_EQ(
      output_of_body(
          "!g; .print(done)",
          "n(0). {begin bdg(g)} +!g : n(2) <- +g. +!g : n(N) <- .print(N); -+n(N + 1). {end}"),
      "0; 1; done");
}

TEST(Patterns, ASingleMindedGoalStaysGivenUp) {
  EXPECT_EQ(output_of("!m. !s. +!m <- !g. -!m <- .print(gave_up). +!s <- .wait(5); +storm.\n"
                      "{begin smc(g, storm)} +!g <- .print(trying); .wait(50). {end}"),
            "trying; gave_up");
}

TEST(Patterns, ARelativisedGoalEndsWithItsMotivation) {
  EXPECT_EQ(
      output_of_body("!!s; !g; .print(over)",
                     "why. +!s <- .wait(5); -why. {begin rc(g, why)} +!g <- .wait(50). {end}"),
      "over");
}

TEST(Patterns, AnOpenMindedGoalEndsEitherWay) {
  const std::string goal = "why. {begin omc(g, bad, why)} +!g <- .wait(50). {end}";
  EXPECT_EQ(output_of_body("!!s; !g; .print(over)", goal + "+!s <- .wait(5); -why."), "over");
  EXPECT_EQ(
      output_of_body("!!s; !g; .print(wrong)", goal + "+!s <- .wait(5); +bad; .print(dropped)."),
      "dropped");
}

TEST(Patterns, SequencedGoalsRunOneAtATime) {
  EXPECT_EQ(output_of_body("++job(1); .wait(1); ++job(2)",
                           "{sga(\"+job(N)\", \"N > 0\", work(N))} +!work(N) <- .print(start, N); "
                           ".wait(9); .print(end, N)."),
            "start1; end1; start2; end2");
}

TEST(JasonBugs, PatternsMatchEveryItemAndIntention) {
  EXPECT_EQ(output_of_body(".delete(f(_), [f(1), g, f(2)], L); .print(L)"), "[g]");
  EXPECT_EQ(output_of_body(".delete(1, 3, [a, b, c, X, e], L); X = d; .print(L)"), "[a,d,e]");
  EXPECT_EQ(output_of_body(".delete(0, [a, b], L); .delete(5, L, M); .print(M)"), "[b]");
  EXPECT_EQ(output_of_body(
                "!!g(1); !!g(2); .wait(1); .suspend(g(_)); .wait(50); .print(held); .resume(g(_))",
                "+!g(N) <- .wait(9); .print(N)."),
            "held; 1; 2");
}

TEST(JasonBugs, ArithmeticIsRight) {
  EXPECT_EQ(output_of_body(".print(.length([X, Y])); .print(1e10 div 2); .range(4, 0, 9, 2); not "
                           ".range(3, 0, 9, 2); true; not X[a] = 5"),
            "2; 5000000000");
  for (const char* body : {"A = apple; X = A + 1", "Y + 1 > 0", "X = math.max([a, b])"}) {
    EXPECT_EQ(output_of_body(std::string(body) + "; .print(wrong)", "-!main <- .print(failed)."),
              "failed")
        << body;
  }
}

TEST(JasonBugs, ListsAndBodiesPrintAsThemselves) {
  EXPECT_EQ(output_of_body(".printf(\"%s\", [a, b]); {+!g <- B} = {+!g <- x; y}; .print(B); "
                           ".substring(\"x;\", B, 0)"),
            "[a,b]; { x; y }");
}

TEST(SubPlans, SeeTheContextsVariablesButNotTheBodys) {
  EXPECT_EQ(output_of("!g. +!g : X = 1 <- Y = 2; !sub. { +!sub <- .print(X, Y). }"),
            "1Y<no-value>");
}

TEST(SubPlans, DoneEndsABeliefsPlanToo) {
  EXPECT_EQ(
      output_of(
          "job. !g. +!g <- .wait(1); ++over. +job <: false. { +over <- .print(over); .done. }"),
      "over");
}

TEST(Modules, ThisNsIsATermToo) {
  EXPECT_EQ(output_of("!g. +!g <- .print(this_ns); !m::g. {begin namespace(m)} +!g <- "
                      ".print(f(this_ns)). {end}"),
            "default; f(m)");
}

TEST(Plans, ATaughtPlanWithoutALabelClashesWithNone) {
  EXPECT_EQ(run_files({{"a.asl", "+!own."},
                       {"b.asl",
                        "+!hi <- .print(hi). !g. +!g <- .relevant_plans({+!hi}, P); .send(a, "
                        "tellHow, P); .send(a, achieve, hi)."}})
                .output,
            "hi");
}

}  // namespace
}  // namespace conatus::engine::test
