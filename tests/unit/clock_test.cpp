// Simulated time: what takes none, polls, the limit on an instant, and think time.
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

const std::string opener = "!open. +!open <- .wait(2000); +open. ";

SystemOptions with_short_instants() {
  SystemOptions options = simulated();
  options.limits.instant = 2'000'000;
  return options;
}

TEST(Clock, WorkTakesNoTime) {
  EXPECT_EQ(output_of("!count(0). !alarm. +!count(1200000) <- .print(conatus.seconds). "
                      "+!count(N) <- !count(N + 1). +!alarm <- .wait(1); .print(alarm)."),
            "0; alarm");
}

TEST(Clock, UntilIncludesItsOwnInstant) {
  SystemOptions options = simulated();
  options.until = absl::Seconds(2);
  const Result result = run("!t(1). +!t(N) <- .wait(1000); .print(N); !t(N + 1).", options);
  EXPECT_EQ(result.output, "1; 2");
  EXPECT_EQ(result.ending, Ending::time_is_up);
  EXPECT_EQ(result.time, absl::Seconds(2));
}

TEST(Clock, CountsMillisecondsExactlyAfterTenThousandYears) {
  EXPECT_EQ(output_of_body(".wait(3652425 * 86400000 + 1); .date(Y, M, D); .time(_, _, _, Ms); "
                           ".print(Y, \" \", M, \" \", D, \" \", Ms)"),
            "12000 1 1 1");
}

TEST(Clock, PassingItsEndIsAnError) {
  const Result result = run("!g.\n+!g <- .wait(1e300); .print(late).");
  EXPECT_EQ(result.output, "");
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.problems,
              HasSubstr("a.asl:2:8: error: the run would pass the end of the clock"));
}

TEST(Clock, AWaitPastItsEndDoesNoHarmIfTheRunStopsFirst) {
  EXPECT_EQ(output_of("!g. !h. +!g <- .wait(1e300). +!h <- .wait(5); .print(ok); .stopMAS."), "ok");
}

TEST(Polls, SleepUntilWhatTheyReadChanges) {
  for (const char* poll : {
           "+!poll : open. +!poll <- !poll.",
           "+!poll : open. +!poll <- .wait(0); !poll.",
           "+!poll <- while (not open) {}.",
           "+!poll <- if (not open) { !poll }.",
           "+!poll : open. +!poll <- !again. +!again <- !poll.",
           "+!poll <- ?open. -!poll <- !poll.",
           "+!poll <- ?open. +?open <- ?open.",
           "+!poll <- !!again; .wait(open). +!again : open. +!again <- !!again.",
           "+!poll <- while (.count(open) == 0) { !idle(f(_), [1, 2]) }. +!idle(_, _).",
           "+!poll <- while (not open) { for (.range(I, 1, 700)) { J = I * 2 } }.",
           "+!poll <- for (.member(X, [1, 2])) { while (not open) { .concat(a, X, S) } }.",
           "+!poll <- !turn(0). +!turn(_) : open. +!turn(N) <- !turn((N + 1) mod 977).",
           "+!poll <- (!wait) |&| (!wait). +!wait <- while (not open) {}.",
           "+!poll <- while (not open) { +waiting }.",
           "+!poll <- while (.intend(open)) {}.",
           "+!poll <- while (not open) { .abolish(x(_)); .log(fine, no); .wait({+go}, 0, _) }.",
       }) {
    const Result result = run(opener + "!main. +!main <- !poll; .print(conatus.seconds). " + poll,
                              with_short_instants());
    EXPECT_EQ(result.output + result.problems, "2") << poll;
  }
}

TEST(Polls, AreWokenByMessages) {
  const Result result = run_files(
      {{"a.asl", "!g. +!g <- while (not open) {}; .print(conatus.seconds)."},
       {"b.asl", "!g. +!g <- .wait(1000); .send(a, tell, x); .wait(1000); .send(a, tell, open)."}},
      with_short_instants());
  EXPECT_EQ(result.output + result.problems, "2");
}

TEST(Polls, SeeSharedStateInTheInstantInWhichItChanges) {
  const Result result = run_files(
      {{"a.asl",
        "!g. +!g <- while (.df_search(tea, [])) {}; .print(conatus.seconds); "
        "while (not (.all_names(L) & .member(c, L))) {}; .print(conatus.seconds)."},
       {"b.asl",
        "!g. +!g <- .wait(1000); .df_register(tea); .wait(1000); .create_agent(c); .wait(1000)."}},
      with_short_instants());
  EXPECT_EQ(result.output + result.problems, "1; 2");
}

TEST(Polls, OfTheClockEndOnTime) {
  EXPECT_EQ(output_of(opener + "!g. +!g <- T = system.time; while (system.time - T < 1500) {}; "
                               ".print(conatus.seconds); while (not .date(2000, 3, 1)) {}; "
                               ".print(conatus.seconds / 86400)."),
            "1.5; 60");
}

TEST(Polls, AreNotLoopsThatMakeProgress) {
  for (const char* work : {
           "+!work <- !count(0). +!count(30000). +!count(N) <- !count(N + 1).",
           "n(0). +!work <- while (n(N) & N < 30000) { -+n(N + 1) }.",
           "+!work <- .set.create(S); while (.length(S) < 9000) { .set.add(S, .length(S)) }.",
           "+!work <- while (math.random > 0.00002) {}.",
           "+!work <- .findall(0, .range(_, 1, 30000), L); for (.member(_, L)) { !idle }. +!idle.",
           "+!work <- .findall(0, .range(_, 1, 30000), L); !walk(L). +!walk([]). +!walk([_|T]) <- "
           "!walk(T).",
           "+!work <- !!tick; !count(0). +!tick : done. +!tick <- !idle; !tick. +!idle. "
           "+!count(9000) <- +done. +!count(N) <- .wait({+!idle}); !count(N + 1).",
       }) {
    EXPECT_EQ(output_of(opener + "!main. +!main <- !work; .print(conatus.seconds). " + work), "0")
        << work;
  }
}

TEST(Polls, ThatNothingCanEndAreReported) {
  const Result result = run("!spin.\n+!spin <- !spin.");
  EXPECT_EQ(result.ending, Ending::finished);
  EXPECT_THAT(result.problems,
              HasSubstr("a.asl:2:12: warning: the run ended with an intention still polling"));
}

TEST(Polls, TakeNoWorkOnTheRealClock) {
  const Result result = run("!spin. +!spin <- !spin.", {.until = absl::Milliseconds(500)});
  EXPECT_EQ(result.ending, Ending::time_is_up);
  EXPECT_LT(result.statistics.cycles, 10'000U);
}

TEST(Instant, EndlessWorkEndsTheRunAndIsNamed) {
  const Result result = run_files({{"a.asl", "!g. +!g <- .wait(1000); .print(late)."},
                                   {"b.asl", "!count(0).\n+!count(N) <-\n  !count(N + 1)."}},
                                  with_short_instants());
  EXPECT_EQ(result.output, "");
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(
      result.problems,
      HasSubstr("b.asl:3:4: error: agent b keeps working at 0 s, over the limit instant=2000000"));
  EXPECT_THAT(result.problems, HasSubstr("--think-time"));
}

TEST(Instant, AnEndlessExchangeIsNamedToo) {
  const std::string echo = "+!ping[source(S)] <- .send(S, achieve, ping). ";
  const Result result =
      run_files({{"a.asl", echo + opener + "!g. +!g <- .send(b, achieve, ping)."}, {"b.asl", echo}},
                with_short_instants());
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.problems, HasSubstr(".asl:1:22: error: agent "));
}

TEST(Instant, HasNoLimitWhileNothingWaits) {
  SystemOptions options = simulated();
  options.limits.instant = 100'000;
  const Result result = run("!n(0). +!n(300000) <- .print(done). +!n(N) <- !n(N + 1).", options);
  EXPECT_EQ(result.output + result.problems, "done");
}

TEST(ThinkTime, EachCycleTakesIt) {
  SystemOptions options = simulated();
  options.think_time = absl::Milliseconds(10);
  const Result result =
      run("!n(0). +!n(500) <- .print(conatus.seconds). +!n(N) <- !n(N + 1).", options);
  EXPECT_EQ(result.output + result.problems, "5");
}

TEST(ThinkTime, LetsTimersEndEndlessWork) {
  SystemOptions options = with_short_instants();
  options.think_time = absl::Milliseconds(1);
  const Result result =
      run_files({{"a.asl", "!n(0). +!n(N) : open <- .print(N). +!n(N) <- !n(N + 1)."},
                 {"b.asl", "!g. +!g <- .wait(2000); .send(a, tell, open)."}},
                options);
  EXPECT_EQ(result.output + result.problems, "2001");
}

TEST(ThinkTime, IsNotCutShortByMessages) {
  SystemOptions options = simulated();
  options.think_time = absl::Seconds(1);
  const Result result = run_files({{"main.mas2j", "MAS m { agents: a; b #3; }"},
                                   {"a.asl", "+!job <- .print(conatus.seconds)."},
                                   {"b.asl", "!g. +!g <- .send(a, achieve, job)."}},
                                  options);
  EXPECT_EQ(result.output + result.problems, "0; 1; 2");
}

TEST(Waits, EvaluateFunctionsAfresh) {
  EXPECT_EQ(output_of(opener + "!g. +!g <- .wait(.count(open) > 0); .print(conatus.seconds); "
                               ".wait(conatus.seconds >= 2.25); .print(conatus.seconds)."),
            "2; 2.25");
}

TEST(Waits, GoStraightToTheTimeThatTheyAskFor) {
  const Result result =
      run("!g. +!g <- T = system.time; .wait(conatus.seconds / 86400 >= 365 & system.time - T > "
          "5); .print(conatus.seconds).");
  EXPECT_EQ(result.output + result.problems, "31536000");
  EXPECT_LT(result.statistics.rounds, 10U);
}

TEST(Waits, ThatTimeAloneCannotEndLetTheRunEnd) {
  for (const std::string condition :
       {"conatus.seconds >= 5 & go", ".time(H, _, _) & H >= 5 & go", "conatus.seconds < 0"}) {
    const Result result = run("!g. +!g <- .wait(" + condition + ").");
    EXPECT_THAT(result.problems, HasSubstr("still waiting for")) << condition;
  }
}

TEST(Turns, ALoopThatSendsHearsRepliesWithinAFewTimesRound) {
  for (const char* loop : {
           "+!g <- !call(1). +!call(N) : bid <- .print(N). +!call(N) <- .send(b, achieve, bid); "
           "!call(N + 1).",
           "n(1). +!g <- while (not bid & n(N)) { .broadcast(achieve, bid); -+n(N + 1) }; ?n(M); "
           ".print(M).",
           "+!g <- .send(b, achieve, bid); for (.range(N, 1, 500)) { if (bid) { .print(N); .done } "
           "}.",
       }) {
    const Result result = run_files(
        {{"a.asl", std::string("!g. ") + loop}, {"b.asl", "+!bid <- .send(a, tell, bid)."}});
    EXPECT_THAT(result.output, testing::MatchesRegex("[1-5]")) << loop;
  }
}

TEST(Turns, AnAgentThatSendsAndThenPollsSoonGivesWay) {
  const Result result =
      run_files({{"a.asl",
                  "!g. +!g <- .send(b, achieve, pass); !poll(0). "
                  "+!poll(N) : back <- if (N < 50) { .print(soon) }. +!poll(N) <- !poll(N + 1)."},
                 {"b.asl", "+!pass <- .send(c, achieve, pass)."},
                 {"c.asl", "+!pass <- .send(a, tell, back)."}});
  EXPECT_EQ(result.output + result.problems, "soon");
}

}  // namespace
}  // namespace conatus::engine::test
