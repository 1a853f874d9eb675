// Corners of the language. Each expected value is what Jason 3.3.2 prints, unless it says
// otherwise.
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

TEST(Annotations, TwoPatternsNeedTwoAnnotations) {
  const std::string belief = "p[b(1), b(2), b(3)]. one[b(1)]. r[b(1), b(2)] :- true.";
  EXPECT_EQ(output_of_body(".findall([A, B], p[b(B), b(A)], L); .print(L)", belief),
            "[[1,2],[1,3],[2,3]]");
  EXPECT_EQ(output_of_body(".print(.count(p[_, _]), .count(one[b(_), b(_)]))", belief), "60");
  EXPECT_EQ(output_of_body("?r[b(A), b(B)]; -p[b(C), b(D)]; .print(A, B, C, D)", belief), "1212");
  EXPECT_EQ(output_of_body("!g[b(1)]; !g[b(1), b(2)]",
                           "+!g[b(A), b(B)] <- .print(A, B). +!g <- .print(one)."),
            "one; 12");
}

TEST(Annotations, AFirstChoiceIsTakenBackIfALaterPatternNeedsIt) {  // Jason misses this match.
  EXPECT_EQ(output_of_body("p[a(X), b(X)] = p[a(1), a(2), b(2)]; .print(X)"), "2");
}

TEST(FreeVariables, OfTheCallerStayItsOwnInGatheredItems) {
  EXPECT_EQ(output_of_body(".setof(s(D, W), .member(D, [b, a]), L); W = 1; .print(L)"),
            "[s(a,1),s(b,1)]");
  EXPECT_EQ(
      output_of_body("M = [f(A), g(B)]; .findall(X, .member(X, M), L); A = 1; B = 2; .print(L)"),
      "[f(1),g(2)]");
  EXPECT_EQ(
      output_of_body("?r(L); .print(L)", "r(L) :- .findall(f(V, D), .member(D, [a]), L) & V = 2."),
      "[f(2,a)]");
}

TEST(FreeVariables, OfARuleAreNewInEachItem) {
  EXPECT_EQ(output_of_body(".findall(X, r(X, _), [f(1), f(2)]); .print(ok)",
                           "r(f(_), N) :- .member(N, [1, 2])."),
            "ok");
}

TEST(FreeVariables, InACollectionAreThoseOfThePlanThatAddedThem) {
  EXPECT_EQ(output_of_body(
                ".map.create(M); .map.put(M, k, f(X)); X = 1; .map.get(M, k, V); .print(V, M)"),
            "f(1){k->f(X)}");
  EXPECT_EQ(
      output_of_body(".queue.create(Q); .queue.add(Q, f(X)); .queue.remove(Q, f(2)); .print(X)"),
      "2");
  EXPECT_EQ(
      output_of_body(".map.create(M); .map.put(M, k, f(X)); !get(M, 3); !get(M, 4); .print(ok)",
                     "+!get(M, N) <- .map.get(M, k, f(N))."),
      "ok");
}

TEST(MessageHandlers, AreListedOnlyWhenAskedFor) {
  EXPECT_EQ(output_of_body(".relevant_plans({+!kqml_received(_, tell, _, _)}, _, L); "
                           "for (.member(X, L)) { X =.. [F, _, _]; .print(F) }; "
                           ".print(.count(.relevant_plan({+!kqml_received(_, _, _, _)}, _)))"),
            "kqmlReceivedTellStructure; kqmlReceivedTellList; 13");
  EXPECT_THAT(output_of_body(".list_plans", "+!kqml_received(_, hi, _, _)."),
              Not(HasSubstr("kqmlReceived")));
}

TEST(MessageHandlers, CanBeCalled) {
  EXPECT_EQ(output_of_body("!kqml_received(bob, tell, [n::p(1), ~q[k]], m1); "
                           "?n::p(X)[source(S)]; ?~q[k]; .print(X, S)"),
            "1bob");
}

TEST(MessageHandlers, CanBeRemoved) {
  const Result result =
      run("!g. +!g <- .remove_plan(kqmlReceivedTellStructure); .clone(b); .send(a, tell, p); "
          ".send(a, tell, [q]); .send(b, tell, p); .wait(1); .send(b, askOne, p, B); "
          ".print(.count(p), .count(q), B).");
  EXPECT_EQ(result.output, "01false");
  EXPECT_THAT(result.problems, HasSubstr("no +!kqml_received plan takes it"));
}

TEST(MessageHandlers, ComeBeforePlansThatAreAddedLast) {
  const auto told = [](const std::string& where) {
    return output_of_body(".add_plan({+!kqml_received(_, tell, _, _) <- .print(mine)}, self, " +
                          where + "); .send(a, tell, p); .wait(1); .print(.count(p))");
  };
  EXPECT_EQ(told("end"), "1");
  EXPECT_EQ(told("begin"), "mine; 0");
}

TEST(MessageHandlers, AnswerFalseIfTheProgramsOwnPlanFindsNothing) {
  EXPECT_EQ(output_of_body(".send(a, askOne, w, A); .print(A)",
                           "+!kqml_received(_, askOne, _, _) <- ?nope."),
            "false");
}

// Jason has no limits.
TEST(Questions, ThatPassALimitFailTheAsker) {
  for (const char* answerer : {"v :- v.", "+?v <- !deep. +!deep <- !deep; true.",
                               "+?v : r. r :- r.", "v :- v. +!kqml_received(_, hi, _, _)."}) {
    SystemOptions options = simulated();
    options.limits.depth = 2000;
    const Result result = run_files(
        {{"a.asl", "!g. +!g <- .send(b, askOne, v, A); .print(A). -!g[error(E)] <- .print(E)."},
         {"b.asl", answerer}},
        options);
    EXPECT_EQ(result.output, "over_limit") << answerer;
  }
}

TEST(Goals, AreDesiredWhileTheirPlanIsChosen) {
  EXPECT_EQ(output_of_body("!a", "+!a : .desire(a) & not .intend(a) <- .print(desired)."),
            "desired");
}

TEST(Goals, GoOnIfTheyAreEndedWhileSuspended) {
  const std::string plans = "+!a <- !b; .print(end). +!b <- .wait(900). -!b <- .print(handled).";
  EXPECT_EQ(output_of_body("!!a; .wait(1); .suspend(a); .fail_goal(b)", plans), "handled; end");
  EXPECT_EQ(output_of_body("!!a; .wait(1); .suspend(a); .succeed_goal(b)", plans), "end");
}

// Jason does not say that c has finished.
TEST(Goals, OnlyTheOneThatIsFailedHearsOfIt) {
  EXPECT_EQ(
      output_of_body("!!a; .wait(1); .fail_goal(b)",
                     "+!a <- !b. +!b <- !c. +!c <- .wait(9). -!b. "
                     "^!G[state(S)] : .member(G, [b, c]) & S \\== pending <- .print(G, \" \", S)."),
      "b executing; c executing; c waiting; c finished; b failed; b achieved; b finished");
}

TEST(Goals, SayWhatTheyWaitFor) {
  EXPECT_EQ(output_of_body("!!a; .wait(1); .suspended(a, wait(_)[R]); .print(R)",
                           "+!a <- .wait({+x(1)}, 9, _)."),
            "x(1)");
}

TEST(Requeue, KeepsBeliefEventsAndNeverHoldsTheClock) {
  const Result result =
      run_files({{"main.mas2j", "MAS m { agents: a [events=requeue]; }"},
                 {"a.asl",
                  "!g. +!g <- ++order; ++never; .wait(1000); +ready; .wait(1000); !missing. "
                  "-!g <- .print(failed). +order : ready <- .print(conatus.seconds)."}});
  EXPECT_EQ(result.output + result.problems, "1; failed");
  EXPECT_EQ(result.ending, Ending::finished);
}

TEST(Modules, OwnTheCodeInTheirRelations) {
  EXPECT_EQ(
      output_of("!m::g. {begin namespace(m)} +!g <- X = {+!n <- .print(n)}; .add_plan(X); !n; "
                "Y = (a & b); Z = [::a]; .print(Y, Z). {end}"),
      "n; (m::a & m::b)[m::a]");
}

TEST(Patterns, AreJavas) {
  const auto replaced = [](const std::string& text, const std::string& pattern) {
    return output_of_body(".replace(\"" + text + "\", #\"" + pattern + "\", \"-\", R); .print(R)");
  };
  EXPECT_EQ(replaced("abcdef", "[a-e&&[b-f]&&[^c]]"), "a-c--f");
  EXPECT_EQ(replaced("a:b}c&d", "[:&]|}"), "a-b-c-d");
  EXPECT_EQ(replaced("a]b", "[]]"), "a-b");
  EXPECT_EQ(replaced("abc", ""), "-a-b-c-");
  EXPECT_EQ(replaced("a1 é.", R"([\\w-.])"), "-- é-");
  EXPECT_EQ(replaced("a$é«", R"(\\p{Punct})"), "a-é«");
  EXPECT_EQ(replaced("aé", R"(\\pL)"), "--");
  EXPECT_EQ(replaced("ab é", R"(\\b)"), "-ab- é");
}

TEST(Printing, TakesJavasRarerFlags) {
  EXPECT_EQ(output_of_body(R"(.printf("%s %<s %s %<S %1$s %#.0f %#.0e", a, b, 3, 3))"),
            "a a b B a 3. 3.e+00");
}

TEST(Printing, FillsInAStringThatWasMadeAtRunTime) {
  EXPECT_EQ(output_of_body(R"(T = "a #{X} #{foo} #{ X}"; X = f(1); .puts(T))"), "a f(1) foo #{ X}");
}

TEST(Math, PassesOverWhatIsNoNumber) {
  EXPECT_EQ(
      output_of_body(R"(.print([math.max([a, 3]), math.sum([a, 3, "4"]), math.mean([a, 3])]))"),
      "[3,3,3]");
  EXPECT_EQ(output_of_body(".print([math.max([]), math.min([]), math.round(0.49999999999999994)])"),
            "[4.9E-324,1.7976931348623157E308,0]");
}

// Jason takes it for a term.
TEST(Math, RefusesAFunctionThatItDoesNotHave) {
  for (const char* use :
       {"math.random < math.exq(-50)", "X = 2 * math.exq(1)", ".print(f(math.exq(1)))"}) {
    const Result result = run(std::string("!g. +!g <- ") + use + ".");
    EXPECT_FALSE(result.loaded);
    EXPECT_THAT(result.problems, HasSubstr("unknown function math.exq"));
    EXPECT_THAT(result.problems, HasSubstr("did you mean math.exp?"));
  }
  EXPECT_THAT(run("!g. +!g <- .print(math.abs(1, 2)).").problems,
              HasSubstr("math.abs cannot take 2 arguments"));
  for (const std::string use :
       {"conatus.second > 1", "5 < .lenght([1])", "X = .lenght([1])", "1 < maths.exp(1)",
        "5 < .max([1, 2])", "math.abs > 1", "X = math.abs + 1"})
    EXPECT_FALSE(run("!g. +!g : " + use + ".").loaded) << use;
}

TEST(Math, AFunctionsNameAloneIsAnAtom) {
  const Result result = run("!g. +!g <- F = math.abs; T =.. [F, [1], []]; .print([math.abs, T]).");
  EXPECT_EQ(result.problems, "");
  EXPECT_THAT(result.output, HasSubstr("[math.abs,math.abs(1)]"));
}

TEST(Stopping, TakesFalseForAStatus) {
  const Result result = run("!g. +!g <- .stopMAS(0, false).");
  EXPECT_EQ(result.problems, "");
  EXPECT_EQ(result.ending, Ending::stopped);
}

}  // namespace
}  // namespace conatus::engine::test
