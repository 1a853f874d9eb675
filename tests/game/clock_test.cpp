#include <ranges>

#include "tests/game/support.h"

namespace conatus::test {
namespace {

TEST(GameClock, MovesByExactlyWhatItIsGivenWhateverIsUndone) {
  for (const std::uint64_t budget : {std::uint64_t{300}, UINT64_MAX}) {
    GameHost host;
    host.add("busy", runaway);
    host.add("a", ticker);
    host.step(0, budget);
    for (int frame = 1; frame <= 30; ++frame) {
      EXPECT_EQ(host.step(10, budget), Progress::out_of_budget);
      EXPECT_EQ(host.now(), 10 * frame);
    }
    EXPECT_EQ(host.output, "0.1; 0.2; 0.3");
  }
}

TEST(GameClock, APauseIsAStepOfNoTime) {
  GameHost host;
  host.add("a", std::string(ticker) + "+ping <- .print(pong).");
  for (int frame = 0; frame < 50; ++frame) EXPECT_EQ(host.step(0), Progress::on_time);
  host.add_belief("a", "ping");
  host.step(0);
  EXPECT_EQ(host.take_output(), "pong");
  host.step(250);
  EXPECT_EQ(host.output, "0.25");
}

TEST(GameClock, ASlowActionNeverHoldsIt) {
  GameHost host;
  std::vector<Completion> walks;
  host.library().action("game.walk", [&](const Completion& done) { walks.push_back(done); }, "");
  host.add("first", "!go. +!go <- game.walk; .print(there).");
  host.add("second", "!go. +!go <- game.walk; .print(there).");
  host.add("a", ticker);
  host.frames(11);
  walks.at(1).succeed();
  host.frames(1);
  EXPECT_EQ(host.output, "0.11; second: there");
}

TEST(GameClock, OnlyStepMovesIt) {
  GameHost host;
  EXPECT_EQ(error_of([&] { host.run(); }), "only step() moves the game clock");
  EXPECT_THAT(error_of([&] { host.step(1e300); }), HasSubstr("the clock lasts only"));
  EXPECT_THAT(error_of([&] { host.step(1, std::chrono::microseconds(0)); }), HasSubstr("budget"));
  EXPECT_EQ(host.step(5), Progress::idle);
  EXPECT_EQ(host.now(), 5);
}

TEST(GameClock, APollSleepsUntilItsBeliefsOrTheFrameChange) {
  GameHost host;
  bool is_lit = false;
  host.library().action("game.lit", [&] { return is_lit; }, "", Touches::reads);
  host.add("door", "!watch. +!watch : open(1) <- .print(open). +!watch <- !watch.");
  host.add("lamp", "!watch. +!watch : game.lit <- .print(lit). +!watch <- !watch.");
  host.set_percept("door", "open(0)");
  host.frames(10);
  EXPECT_EQ(host.step(10, 300), Progress::on_time);
  is_lit = true;
  host.set_percept("door", "open(1)");
  host.frames(1, 300);
  EXPECT_EQ(host.output, "door: open; lamp: lit");
}

TEST(GameClock, AnAgentThatEndsItselfOrTheRunGoesNoFurther) {
  GameHost host;
  host.add("a", "!go. +!go <- .print(1); .kill_agent(a); .print(2).");
  host.add("b", "!go. +!go <- .stopMAS; .print(3).");
  EXPECT_EQ(host.step(10), Progress::stopped);
  EXPECT_EQ(host.output, "1");
}

TEST(GameClock, TheEnvironmentSettlesInEveryFrameDespiteARunaway) {
  struct Referee final : Environment {
    void act(const std::string& /*agent*/, const Value& /*action*/, Completion done) override {
      claim = done;
    }
    void settled() override { claim.succeed(); }
    Completion claim;
  };
  GameHost host;
  host.library().environment("referee", [](World&) { return std::make_unique<Referee>(); }, "");
  host.set_environment("referee");
  host.add("busy", runaway);
  host.add("a", "!go. +!go <- claim; claim; .print(conatus.seconds).");
  host.frames(5, 500);
  EXPECT_EQ(host.output, "0.03");
}

TEST(GameClock, TicksWaitForEveryAgentSoNoBudgetChangesASimulation) {
  const auto metrics_with = [](std::uint64_t budget) {
    GameHost host;
    host.set_limit("action_steps", 100'000);  // It shuffles its 10,000 people in one action.
    host.load_project(EXAMPLES "/epidemic");
    while (host.step(1, budget) != Progress::stopped) {
    }
    EXPECT_EQ(host.problems, "");
    return host.metrics();
  };
  EXPECT_EQ(metrics_with(300), metrics_with(1'000'000));
}

TEST(GameClock, APlanLoadsALargeFile) {
  GameHost host;
  host.add("a",
           R"(!go. +!go <- .create_agent(b, "conatus/seating.asl"); .include("conatus/task.asl");
                                .print(done).)");
  host.frames(3);
  EXPECT_EQ(host.output + host.problems, "done");
}

// The host counts the work itself, so that the test needs no stopwatch.
TEST(Budget, InCyclesHoldsForPlansAndQueries) {
  for (const char* source :
       {"!go. +!go <- game.work; !go.", "!go. +!go : .range(_, 1, 1e9) & game.work & false."}) {
    GameHost host;
    int work = 0;
    host.library().action("game.work", [&] { ++work; }, "");
    host.add("a", source);
    for (int frame = 0; frame < 20; ++frame) {
      host.step(10, 1000);
      EXPECT_THAT(std::exchange(work, 0), testing::AllOf(testing::Gt(100), testing::Lt(4600)));
    }
  }
}

TEST(Budget, InMicrosecondsEndsAStepAndAlwaysMakesProgress) {
  GameHost host;
  host.add("busy", runaway);
  host.add("a", "!go. +!go <- .print(hello).");
  EXPECT_EQ(host.step(10, std::chrono::microseconds(200)), Progress::out_of_budget);
  for (int frame = 0; frame < 2; ++frame) host.step(10, std::chrono::nanoseconds(1));
  EXPECT_EQ(host.output, "hello");

  Host simulated;
  simulated.add("busy", runaway);
  EXPECT_EQ(simulated.step(10, std::chrono::microseconds(200)), Progress::out_of_budget);
  EXPECT_EQ(simulated.lag().milliseconds, 10);
}

TEST(Budget, OverloadIsFairAndShows) {
  GameHost host;
  std::map<std::string, int> turns;
  host.library().action("game.work", [&](Context& caller) { ++turns[caller.agent()]; }, "");
  host.add_source("worker.asl", "!go. +!go <- game.work; !go.");
  for (int count = 0; count < 100; ++count) host.add_agent("worker", "worker.asl");
  host.frames(200, 400);
  ASSERT_EQ(turns.size(), 100);
  const auto [least, most] = std::ranges::minmax(turns | std::views::values);
  EXPECT_LE(most, least * 11 / 10);
  EXPECT_EQ(host.lag().agents, 100);
  EXPECT_THAT(host.lag().milliseconds, testing::AllOf(testing::Ge(100), testing::Le(400)));

  for (const std::string& name : host.agents()) EXPECT_EQ(host.drop_goal(name, "go"), 1);
  EXPECT_EQ(host.step(10), Progress::idle);
  EXPECT_EQ(host.lag().agents, 0);
  EXPECT_EQ(host.lag().milliseconds, 0);
}

TEST(Budget, WhatCannotPauseFailsAtALimitThatTheHostCanRaise) {
  for (const auto& [body, limit] : std::map<std::string, std::string>{
           {"_ = .count(.range(_, 1, 50000))", "nested_steps"},
           {".findall(X, .range(X, 1, 50000), _)", "action_steps"},
           {"!list(50000, [], L); .sort(L, _)", "action_steps"},
           {"for (.range(X, 1, 50000)) { +seen(X) }; .abolish(seen(_))", "action_steps"},
           {"!down(50000)", "depth"}}) {
    const std::string source = "+!go <- " + body + R"(; .print(done).
        -!go[error(over_limit), error_msg(Why)] <- .print(Why).
        +!list(0, L, L).  +!list(N, L, All) <- !list(N - 1, [N | L], All).
        +!down(0).  +!down(N) <- !down(N - 1); true.)";
    GameHost host;
    host.add("a", source);
    host.add_goal("a", "go");
    host.frames(10, 100'000);
    EXPECT_THAT(host.take_output(), HasSubstr("over the limit " + limit + "=")) << body;
    for (const char* each : {"nested_steps", "action_steps", "depth"}) host.set_limit(each, 1e8);
    host.add_goal("a", "go");
    host.frames(10, 100'000);
    EXPECT_EQ(host.output, "done") << body;
  }
}

TEST(Budget, APlanMayAddAnyNumberOfBeliefs) {
  GameHost host;
  host.add("a", R"(!go.
      +!go <- for (.range(X, 1, 30000)) { +seen(X, X mod 7); ?seen(X, _) };
              for (.range(X, 1, 10000)) { -seen(3 * X, _) };
              for (.range(X, 1, 5000)) { +seen(-X, 7) };
              .count(seen(_, _), All); .count(seen(_, 0), Some); ?seen(29999, Last);
              .print(All, " ", Some, " ", Last).)");
  host.frames(10, 100'000);
  EXPECT_EQ(host.output + host.problems, "25000 2857 4");
  GameHost second;
  second.restore(host.save());
  EXPECT_EQ(second.remove_beliefs("a", "seen(_, 7)"), 5000);
  EXPECT_EQ(second.query("a", "seen(X, _)").size(), 20000);
}

TEST(LastCalls, PlansMayStartEachOtherForEver) {
  for (const char* plans : {
           "+!patrol <- game.work; !look. +!look <- !patrol.",
           "+!patrol <- !look(0). +!look(N) <- !turn(N + 1). +!turn(N) <- game.work; !look(N).",
           "+!patrol <- game.work; !look(_). +!look(Seen) <- Seen = nobody; !patrol.",
           "+!patrol <- game.work; if (math.random < 0.5) { !look } else { !rest }."
           "+!look <- !patrol. +!rest <- !look.",
           "+!patrol <- !walk; .print(there). +!walk <- game.work; .fail."
           "-!patrol <- !recover. +!recover <- !patrol.",
           "+!patrol <- +count(0). +count(N) <- game.work; -+count(N + 1).",
           "+!patrol <- game.work; !look. +!look <- .intend(patrol); .intend(look); !patrol."
           "^!look[state(finished)].",
       }) {
    GameHost host;
    int work = 0;
    host.library().action("game.work", [&] { ++work; }, "");
    host.add("a", std::string("!patrol.") + plans);
    host.frames(10, 10'000);
    host.restore(host.save());
    host.frames(10, 10'000);
    EXPECT_GT(work, 5000) << plans;
    EXPECT_EQ(host.output + host.problems, "") << plans;
    EXPECT_GE(host.drop_goal("a", "patrol"), 1) << plans;
    EXPECT_EQ(host.step(10), Progress::idle) << plans;
  }
}

TEST(LastCalls, StillReturnAnswerAndFail) {
  GameHost host;
  host.add("a", R"(!go.
      +!go <- !even(10000); !parity(101, P); .print(P); !tick(10000); .print(recovered).
      +!even(0) <- .print(even).  +!even(N) <- !odd(N - 1).  +!odd(N) <- !even(N - 1).
      +!parity(0, even).  +!parity(N, P) <- !other(N - 1, P).
      +!other(0, odd).  +!other(N, P) <- !parity(N - 1, P).
      +!tick(N) : N > 0 <- !tock(N - 1).  +!tock(N) <- !tick(N - 1).
      -!tock(N) <- .print(N).)");
  host.frames(5, 100'000);
  EXPECT_EQ(host.output + host.problems, "even; odd; 1; recovered");
}

TEST(Budget, TheLowLimitsGoWithTheClockAndNotWithASnapshot) {
  Host simulated;
  simulated.add("a", R"(+!go <- .print(.count(.range(_, 1, 50000))).
                        -!go[error(Error)] <- .print(Error).)");
  GameHost game;
  game.restore(simulated.save());
  game.add_goal("a", "go");
  simulated.restore(game.save());
  game.step(10);
  simulated.step(10);
  EXPECT_EQ(game.output, "over_limit");
  EXPECT_EQ(simulated.output, "50000");
}

TEST(Budget, AHostsOwnQueryHasTheWiderLimits) {
  GameHost host;
  host.add("a", "");
  EXPECT_EQ(host.query("a", "N = .count(.range(_, 1, 50000))").at(0).at("N"), Value(50000));
}

TEST(Budget, ALargeTermIsFreedOverSeveralFrames) {
  GameHost host;
  const auto token = std::make_shared<int>();
  host.add("a", R"(+!keep(Token) <- !list(100000, [Token], L); +kept(L).  +!drop <- -kept(_).
                   +!list(0, L, L).  +!list(N, L, All) <- !list(N - 1, [N | L], All).)");
  host.add_goal("a", literal("keep", token));
  host.frames(1, 1'000'000);
  host.add_goal("a", "drop");
  host.frames(1);
  EXPECT_TRUE(host.query("a", "kept(_)").empty());
  EXPECT_GT(token.use_count(), 1);
  host.frames(30);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(GameClock, ARestoredOverloadGoesOnAsTheSavedOneDid) {
  const auto fill = [](Host& host) {
    host.add("busy", runaway);
    host.add_source("talker.asl", R"(!go.
        +!go <- .wait(math.random(40)); .broadcast(achieve, hear); .print(conatus.seconds); !go.
        +!hear.)");
    for (int count = 0; count < 20; ++count) host.add_agent("talker", "talker.asl");
  };
  GameHost first;
  fill(first);
  first.frames(20, 100);
  first.pause_agent("talker_3");
  first.remove_agent("talker_4");
  ASSERT_GT(first.lag().milliseconds, 0);
  const std::string saved = first.save();
  GameHost second;
  second.restore(saved);
  EXPECT_EQ(second.lag().milliseconds, first.lag().milliseconds);
  EXPECT_EQ(second.id_of("talker_9"), first.id_of("talker_9"));
  first.output.clear();
  first.frames(100, 100);
  second.frames(100, 100);
  EXPECT_THAT(first.output, HasSubstr("talker_9"));
  EXPECT_THAT(first.output, testing::Not(HasSubstr("talker_3")));
  EXPECT_EQ(second.output, first.output);

  Host simulated;
  simulated.restore(saved);
  simulated.remove_agent("busy");
  simulated.step(100);
  EXPECT_THAT(simulated.output, HasSubstr("talker_9"));
  simulated.step(100, 5);
  second.restore(simulated.save());
  second.output.clear();
  second.frames(10);
  EXPECT_THAT(second.output, HasSubstr("talker_9"));
}

}  // namespace
}  // namespace conatus::test
