#include <future>
#include <set>

#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

using namespace std::chrono_literals;

// Racers draw numbers, work for uneven times, claim one prize, and create and kill each other.
Files races() {
  return {{"main.mas2j", "MAS m { agents: judge; racer #24; }"},
          {"judge.asl",
           "+claim(R)[source(A)] : not won(R) <- +won(R); .print(A, \" wins \", R); .send(A, "
           "achieve, breed(R))."},
          {"racer.asl", R"(
            b(1). b(2). b(3). b(4). b(5). b(6). b(7). b(8).
            !race(1).
            +!race(6).
            +!race(R) <- N = math.floor(math.random(3)) * 400; .set.create(S);
               for (.range(I, 1, N) & b(I mod 8 + 1)) { .concat("s", I mod 7, T); .term2string(A, T); .set.add(S, A) };
               .send(judge, tell, claim(R)); .broadcast(signal, seen(S, f("text", [R]))); .shuffle([a, b, c], L); .print(L);
               .wait(math.floor(math.random(3))); !race(R + 1).
            +!breed(R) : R < 4 <- .create_agent(Child, "racer.asl"); .all_names([_|All]); .random(All, Victim); .print(Child, " ", Victim); .kill_agent(Victim).
            +!breed(_).
            +seen(S, _) <- .set.add(S, mine).)"}};
}

TEST(Threads, OutputIsTheSameForEveryNumber) {
  SystemOptions options = simulated();
  const Result expected = run_files(races(), options);
  ASSERT_THAT(expected.output, HasSubstr("wins 5"));
  for (const std::size_t threads : {2U, 3U, 8U}) {
    options.threads = threads;
    const Result result = run_files(races(), options);
    EXPECT_EQ(result.output, expected.output);
    EXPECT_EQ(result.problems, expected.problems);
    EXPECT_EQ(result.statistics.cycles, expected.statistics.cycles);
  }
}

TEST(Threads, ProfilingChangesNothing) {
  SystemOptions options = simulated();
  options.profile = true;
  options.threads = 2;
  EXPECT_EQ(run_files(races(), options).output, run_files(races()).output);
}

TEST(Threads, TwoSystemsRunSideBySide) {
  auto other = std::async(std::launch::async, [] { return run_files(races()).output; });
  EXPECT_EQ(run_files(races()).output, other.get());
}

TEST(Rounds, NoAgentWinsEveryTie) {
  std::set<std::string> winners;
  SystemOptions options = simulated();
  for (options.seed = 0; options.seed < 30; ++options.seed) {
    winners.insert(
        run_files(
            {{"main.mas2j", "MAS m { agents: a; r #3; }"},
             {"a.asl", "@p[atomic] +!claim[source(A)] : not won <- +won; .print(A). +!claim."},
             {"r.asl", "!g. +!g <- .send(a, achieve, claim)."}},
            options)
            .output);
  }
  EXPECT_THAT(winners, testing::ElementsAre("r1", "r2", "r3"));
}

TEST(Rounds, ASerialActionPausesItsQueryAndResumesIt) {
  EXPECT_EQ(output_of("!g. +!g : .member(S, [x, y]) & .df_register(S) & S == y & .df_search(x, L) "
                      "<- .print(L);\n"
                      "for (.member(N, [p, q]) & .create_agent(N)) { .print(N) };\n"
                      "if (.kill_agent(p) & .all_names(All)) { .print(All) }; X = "
                      ".count(.kill_agent(q)); .print(X)."),
            "[a]; p; q; [a,q]; 1");
}

TEST(Rounds, ALongQueryDoesNotHoldUpOtherAgents) {
  const Result result = run_files({{"a.asl", "loop :- loop. !g. +!g : loop."},
                                   {"b.asl", "!g. +!g <- .wait(10); .print(ran); .stopMAS."}});
  EXPECT_EQ(result.output, "b: ran");
  EXPECT_EQ(result.ending, Ending::stopped);
}

TEST(Messages, ATellNeverOvertakesAnUntell) {
  EXPECT_EQ(
      run_files(
          {{"a.asl", "!x. !x. !x. !x. !x. +!x <- !y; !y; !y. +!y. +!count <- .print(.count(b))."},
           {"b.asl",
            "!g. +!g <- .send(a, tell, b); .send(a, untell, b); .send(a, tell, b); .send(a, "
            "achieve, count)."}})
          .output,
      "1");
}

TEST(Messages, SeveralReceiversGiveAListEvenAfterATimeout) {
  EXPECT_EQ(run_files({{"a.asl", "!g. +!g <- .send([b, c], askOne, v(_), L, 50); .print(L)."},
                       {"b.asl", "v(1)[k]."},
                       {"c.asl", "+?v(2) <- .wait(99)."}})
                .output,
            "[v(1)[k,source(b)]]");
}

TEST(Messages, AnAskerHearsFalseIfThePlanFails) {
  const Result result = run_files({{"a.asl", "!g. +!g <- .send(b, askOne, v(_), A); .print(A)."},
                                   {"b.asl", "+?v(_) <- .fail."}});
  EXPECT_EQ(result.output + result.problems, "false");
}

TEST(Messages, APlanThatWasTaughtCanBeUntaught) {
  EXPECT_EQ(run_files({{"a.asl", "-!hi <- .print(forgotten)."},
                       {"b.asl",
                        "@l +!hi <- .print(hi). !g. +!g <- .plan_label(P, l); .send(a, tellHow, "
                        "P); .send(a, achieve, hi);"
                        ".wait(1); .send(a, untellHow, l); .send(a, achieve, hi)."}})
                .output,
            "hi; forgotten");
}

TEST(Messages, AMessagePlanAddedMeanwhileTakesAQueuedQuestion) {
  EXPECT_EQ(
      run_files(
          {{"a.asl", "!g. +!g <- .send(b, achieve, learn); .send(b, askOne, name, A); .print(A)."},
           {"b.asl",
            "+!learn <- .add_plan({+!kqml_received(S, askOne, name, Id) <- .send(S, tell, bee, "
            "Id)}, self, begin)."}})
          .output,
      "bee[source(b)]");
}

TEST(Messages, ACollectionIsCopied) {
  EXPECT_EQ(
      run_files(
          {{"a.asl", "!g. +!g <- .set.create(S); .send(b, achieve, add(S)); .wait(5); .print(S)."},
           {"b.asl", "+!add(S) <- .set.add(S, 1); .print(S)."}})
          .output,
      "b: {1}; {}");
}

TEST(Messages, AnUnknownPerformativeIsReported) {
  EXPECT_THAT(run("!g. +!g <- .send(a, shout, x).").problems,
              HasSubstr("ignored a message from self with the performative shout"));
}

TEST(Agents, SubscribersHearOfProvidersAndTheDeadAreForgotten) {
  EXPECT_EQ(run_files({{"a.asl",
                        "!g. +!g <- .df_subscribe(tow); .wait(9); .kill_agent(b); .df_search(tow, "
                        "L); .print(L). +provider(A, S) <- .print([A, S])."},
                       {"b.asl", "!g. +!g <- .wait(1); .df_register(tow)."}})
                .output,
            "[b,\"tow\"]; []");
}

TEST(Agents, ATakenNameGetsANumber) {
  EXPECT_EQ(output_of_body(".create_agent(a); .create_agent(Kid); .all_names(L); .print(Kid, L)"),
            "kid[a,a_1,kid]");
}

TEST(Agents, AnAgentMayKillItself) {
  EXPECT_EQ(output_of_body(".print(bye); .kill_agent(a); .print(wrong)"), "bye");
}

TEST(Agents, ASourceThatDoesNotLoadFailsOnlyTheGoal) {
  const Result result =
      run_files({{"a.asl", "!g. +!g <- .create_agent(b, \"x/b.asl\"). -!g <- .print(failed)."},
                 {"x/b.asl", "oops("}});
  EXPECT_EQ(result.output, "failed");
  EXPECT_THAT(result.problems, HasSubstr("x/b.asl:1:5: error:"));
}

TEST(Libraries, TheContractNetAwardsTheCheapestOffer) {
  const Result result = run_files({{"a.asl",
                                    "{include(\"conatus/contract_net.asl\")} !g.\n"
                                    "+!g <- !contract_net::award(roof, [b, c, d], 50, W, P); "
                                    ".print(W, P); !contract_net::award(moat, [b], 50, _, _).\n"
                                    "-!g[error(E)] <- .print(E)."},
                                   {"b.asl", "offer(roof, 9)."},
                                   {"c.asl", "offer(roof, 7). +!perform(T, P) <- .print(T, P)."},
                                   {"d.asl", "+?offer(_, 1) <- .wait(99)."}});
  EXPECT_EQ(result.output + result.problems, "c7; c: roof7; no_offers");
}

}  // namespace
}  // namespace conatus::engine::test
