#include <conatus/conatus_c.h>

#include <csignal>

#include <chrono>
#include <thread>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

TEST(Embedding, ChangesAndQueriesAgents) {
  Host host;
  host.add_source("shared.asl", "big(X) :- n(X) & X > 1.");
  host.add("a",
           "{include(\"shared.asl\")} n(1). +n(X)[source(S)] <- .print([X, S]). -n(X) <- "
           ".print(no, X). +!go(X) <- .print(X).");
  host.add_belief("a", literal("n", 2));
  host.remove_belief("a", "n(1)");
  host.add_goal("a", "go(1 + math.abs(-2))");
  EXPECT_EQ(host.step(0), Progress::idle);
  host.send("player", "a", "tell", "n(3)");
  host.step(0);
  EXPECT_EQ(host.output, "[1,self]; [2,self]; no1; 3; [3,player]");
  EXPECT_THAT(host.query("a", "big(X) & Y = X * 2"),
              ElementsAre(Answer{{"X", 3}, {"Y", 6}}, Answer{{"X", 2}, {"Y", 4}}));
  EXPECT_EQ(host.query("a", ".range(_, 1, 1e9)", 3).size(), 3U);
}

TEST(Embedding, RefusesBadInputAndStaysUsable) {
  Host host;
  EXPECT_THAT(error_of([&] { host.add("a", "b(1"); }),
              HasSubstr("a.asl:1:2: error: this '(' is never closed"));
  EXPECT_THAT(error_of([&] { host.add_agent("a", "a.asl"); }), HasSubstr("never closed"));
  EXPECT_THAT(error_of([&] { host.load_project("missing.mas2j"); }),
              HasSubstr("cannot read missing.mas2j"));
  EXPECT_EQ(error_of([&] { host.add_goal("a", "g"); }), "there is no agent named a");
  host.add("a", "b(1).");
  EXPECT_EQ(error_of([&] { host.add_belief("a", 3); }), "expected a literal, but got 3");
  EXPECT_THAT(error_of([&] { host.add_belief("a", "b(1 div 0)"); }), HasSubstr("divide by zero"));
  EXPECT_THAT(error_of([&] { host.step(-1); }), HasSubstr("from zero up"));
  EXPECT_EQ(host.add_agent("a", "a.asl"), "a_1");
  EXPECT_THAT(host.agents(), ElementsAre("a", "a_1"));
}

TEST(Embedding, StepsMoveSimulatedTime) {
  Host host;
  host.add("a", "!g. +!g <- .wait(100); .print(one); .wait(100); .stopMAS(0, 4).");
  EXPECT_EQ(host.step(99.5), Progress::on_time);
  EXPECT_EQ(host.output, "");
  EXPECT_EQ(host.step(0.5), Progress::on_time);
  EXPECT_EQ(host.output, "one");
  EXPECT_EQ(host.step(500), Progress::stopped);
  EXPECT_EQ(host.now(), 200);
  EXPECT_EQ(host.exit_status(), 4);
}

TEST(Embedding, AStepNeverSleepsOnTheRealClock) {
  Host host(Clock::real);
  host.add("a", "!g. +!g <- .print(now); .wait(9999999).");
  EXPECT_EQ(host.step(9999999), Progress::on_time);
  EXPECT_EQ(host.output, "now");
  host.add("b", "!g. +!g <- !g.");
  EXPECT_EQ(host.step(1), Progress::on_time);
}

TEST(Embedding, APollingAgentSleepsUntilTheHostActs) {
  Host host;
  host.add("a", "!g. +!g : done <- .print(seen). +!g <- !g.");
  EXPECT_EQ(host.step(10), Progress::idle);
  EXPECT_EQ(host.now(), 10);
  host.add_belief("a", "done");
  EXPECT_EQ(host.step(10), Progress::idle);
  EXPECT_EQ(host.output, "seen");
}

TEST(Embedding, TheBudgetChangesNoResult) {
  const auto run = [](std::uint64_t budget, int& frames) {
    Host host;
    host.add("a", "+!n(X)[source(S)] <- .print(S, X).");
    host.add_source("w.asl",
                    "!g(3). +!g(0). +!g(N) <- .count(.range(_, 1, math.random(99999)), X); "
                    ".send(a, achieve, n(X)); .wait(1); !g(N - 1).");
    for (int index = 0; index < 5; ++index) host.add_agent("w", "w.asl");
    while (host.step(1000, budget) != Progress::idle) ++frames;
    return host.output;
  };
  int few = 0;
  int many = 0;
  EXPECT_EQ(run(1, many), run(UINT64_MAX, few));
  EXPECT_EQ(few, 0);
  EXPECT_GT(many, 15);
}

TEST(Embedding, TheHostSetsTheLimits) {
  Host host;
  host.set_limit("depth", 10);
  host.set_limit("backlog", 2);
  host.set_limit("agents", 1);
  host.add("a", "p(0). p(N) :- p(N - 1). +!wait <- .wait(10).");
  EXPECT_EQ(host.query("a", "p(5)", 1).size(), 1U);
  EXPECT_THAT(error_of([&] { return host.query("a", "p(20)", 1); }), HasSubstr("depth=10"));
  EXPECT_THAT(error_of([&] { host.add("b", ""); }), HasSubstr("agents=1"));
  const auto send = [&] { host.send("host", "a", "achieve", "wait"); };
  send();
  send();
  EXPECT_THAT(error_of(send), HasSubstr("backlog=2"));
  host.step(20);
  EXPECT_EQ(error_of(send), "no error");
  EXPECT_THAT(error_of([&] { host.set_limit("deep", 1); }), HasSubstr("no limit named deep"));
}

TEST(Embedding, AdviceNamesAHostsFunctionsAndNoFlags) {
  Host host;
  host.set_limit("depth", 10);
  host.add("a", "!dig. +!dig <- !dig; .print(done).");
  host.run();
  EXPECT_THAT(host.problems, HasSubstr("raise the limit with set_limit\n"));
  EXPECT_THAT(error_of([&] { host.add("b", "word(\"caf\xE9\")."); }),
              HasSubstr("name its encoding with set_encoding,"));
}

TEST(Embedding, ALongActionThatCountsItsStepsIsStopped) {
  Host host;
  host.set_limit("steps", 1e6);
  host.library().action(
      "test.spin",
      [](Context& caller) {
        for (;;) caller.count_steps(100);
      },
      "");
  EXPECT_EQ(host.result_of("test.spin"),
            "over_limit: this takes too many steps, over the limit steps=1000000");
}

TEST(Embedding, NoEndlessQueryBlocksAFrame) {
  Host host;
  host.add("a", R"(p :- .range(_, 1, 1e15) & false. +!context : p. +!sum <- X = .count(p).
                   -!sum[error_msg(M)] <- .print(M).)");
  EXPECT_THAT(error_of([&] { return host.query("a", "p"); }), HasSubstr("too many steps"));
  host.add_goal("a", "sum");
  host.step(1);
  EXPECT_EQ(host.output,
            "a query that cannot pause takes too many steps, over the limit nested_steps=5000000");
  host.add_goal("a", "context");
  EXPECT_EQ(host.step(1, 100), Progress::out_of_budget);
  EXPECT_EQ(host.query("a", "X = 1").size(), 1U);
}

TEST(Embedding, ASerialActionMayUseTheSystemButNotStepIt) {
  Host host;
  host.library().action("t.wave", [&] { host.add_belief("b", "waved"); }, "");
  host.library().action("t.step", [&] { host.step(1); }, "");
  host.add("b", "+waved <- .print(hello).");
  EXPECT_THAT(host.result_of("t.wave; .wait(1); t.step"),
              testing::StartsWith("b: hello; internal_action: t.step: step() and run() cannot"));
}

TEST(Embedding, ACallbacksExceptionWaitsForTheStepToEnd) {
  Host host;
  host.on_print([](std::string_view, std::string_view) { throw Error("full"); });
  host.add("a", "!g. +!g <- .print(x); .wait(1); +done.");
  EXPECT_EQ(error_of([&] { host.step(5); }), "full");
  EXPECT_EQ(host.query("a", "done").size(), 1U);
}

TEST(Embedding, WithAListenerItPrintsNothingAndLeavesSignalsAlone) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  {
    System system;
    system.on_problem([](std::string_view /*text*/) {});
    system.add_source("a.asl", "!g. +!g <- .print(hi); .nope.");
    system.add_agent("a", "a.asl");
    EXPECT_EQ(system.run(), Progress::idle);
    for (const int number : {SIGINT, SIGTERM}) {
      struct sigaction action = {};
      sigaction(number, nullptr, &action);
      EXPECT_TRUE(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
}

using CSystem = std::unique_ptr<conatus_system, decltype(&conatus_destroy)>;

TEST(CInterface, ErrorsAreValues) {
  EXPECT_EQ(conatus_create(7, 0, 1), nullptr);
  EXPECT_EQ(conatus_create(CONATUS_REAL_CLOCK, 0, 0), nullptr);
  EXPECT_EQ(conatus_step(nullptr, 1, 0), -1);
  const CSystem system(conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1), conatus_destroy);
  const auto error = [&](int status) {
    return status == -1 ? std::string(conatus_error(system.get())) : "no error";
  };
  EXPECT_EQ(error(conatus_add_source(system.get(), nullptr, "")), "an argument is null");
  EXPECT_EQ(conatus_add_source(system.get(), "a.asl", "b."), 0);
  EXPECT_EQ(conatus_add_agent(system.get(), "a", "a.asl"), 0);
  EXPECT_EQ(error(conatus_add_agent(system.get(), "a", "a.asl")),
            "there is already an agent named a");
  EXPECT_THAT(error(conatus_add_belief(system.get(), "a", "f(")), HasSubstr("never closed"));
  EXPECT_THAT(error(conatus_load_plugin(system.get(), "none.so")), HasSubstr("no such file"));
  EXPECT_EQ(conatus_query(system.get(), "a", "b", 9, nullptr, nullptr), 1);
  EXPECT_EQ(conatus_query(system.get(), "a", ".range(_, 1, 5)", 0, nullptr, nullptr), 5);
  EXPECT_EQ(conatus_query(system.get(), "a", ".range(_, 1, 5)", 2, nullptr, nullptr), 2);
  EXPECT_THAT(error(conatus_on_output(system.get(), 3, nullptr, nullptr)),
              HasSubstr("no such kind"));
  EXPECT_THAT(error(conatus_set_limit(system.get(), "depth", 0)), HasSubstr("from 1 to"));
  EXPECT_THAT(error(conatus_set_environment(system.get(), "none")),
              HasSubstr("no environment named"));
  EXPECT_EQ(conatus_remove_belief(system.get(), "a", "b"), 0);
  EXPECT_EQ(conatus_query(system.get(), "a", "b", 9, nullptr, nullptr), 0);
}

TEST(CInterface, SaysHowARunEnded) {
  const CSystem system(conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1), conatus_destroy);
  conatus_add_source(system.get(), "a.asl", "!g. +!g <- .stopMAS(500, 256).");
  conatus_add_agent(system.get(), "a", "a.asl");
  EXPECT_EQ(conatus_step(system.get(), 1, 0), CONATUS_ON_TIME);
  EXPECT_EQ(conatus_exit_status(system.get()), 255);
  conatus_interrupt(system.get());
  EXPECT_EQ(conatus_step(system.get(), 1, 0), CONATUS_STOPPED);
}

TEST(CInterface, ActionsTakeAndGiveTerms) {
  std::string output;
  const CSystem system(conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1), conatus_destroy);
  conatus_on_output(
      system.get(), CONATUS_PRINT,
      [](void* user, int, const char*, const char* text) {
        *static_cast<std::string*>(user) += std::string(text) + "; ";
      },
      &output);
  conatus_add_action(
      system.get(), "c.wrap(+In, -Term, -Who)", "",
      [](void*, conatus_call* call) {
        const std::string term = std::string("box(") + conatus_call_text(call, 0) + ")";
        return conatus_call_unify_term(call, 1, term.c_str()) *
               conatus_call_unify_string(call, 2, conatus_call_agent(call));
      },
      nullptr);
  conatus_add_action(
      system.get(), "c.odd(+N)", "",
      [](void*, conatus_call* call) {
        double number = 0;
        conatus_call_number(call, 0, &number);
        return conatus_call_fail(call, "too odd");
      },
      nullptr);
  conatus_add_source(
      system.get(), "a.asl",
      "+!g(N) <- c.wrap(f(1), T, W); .print([T, W]); c.odd(N). -!g(_)[error_msg(M)] <- .print(M).");
  conatus_add_agent(system.get(), "a", "a.asl");
  for (const char* goal : {"g(1)", "g(x)"}) {
    conatus_send(system.get(), "host", "a", "achieve", goal);
    EXPECT_EQ(conatus_step(system.get(), 1, 0), CONATUS_IDLE);
  }
  EXPECT_EQ(output,
            "[box(f(1)),\"a\"]; c.odd: too odd; [box(f(1)),\"a\"]; c.odd needs a number for N, but "
            "got x; ");
}

TEST(Embedding, MailFromAQueryIsNotDeliveredToAnAgentThatHasSinceDied) {
  Host host(Clock::real);
  host.add("b", "+hi <- .print(hi).");
  host.add("a", "!m. +!m <- .kill_agent(b, 200); +armed.");
  while (host.query("a", "armed").empty()) host.step(1);
  std::this_thread::sleep_for(std::chrono::milliseconds(250));
  EXPECT_EQ(host.query("a", ".send(b, tell, hi)").size(), 1);
  host.run();
  EXPECT_EQ(host.output, "");
}

TEST(Embedding, AnActionThatDropsItsOwnIntentionIsNotWaitedFor) {
  Host host;
  host.library().action(
      "t.quit",
      [](Context& caller, const Completion& done) {
        static_cast<void>(caller.query(Value::parse(".drop_intention(g)")));
        done.succeed();
      },
      "");
  host.add("a", "!g. +!g <- t.quit; .print(no).");
  host.run();
  EXPECT_EQ(host.output + host.problems, "");
}

TEST(Embedding, ACallbackMayReplaceItself) {
  Host host;
  const auto lines = std::make_shared<int>(0);
  host.on_print([&host, lines](std::string_view /*agent*/, std::string_view /*line*/) {
    host.on_print(nullptr);
    EXPECT_EQ(lines.use_count(), 2);
    ++*lines;
  });
  host.result_of(".print(1); .print(2)");
  EXPECT_EQ(*lines, 1);
}

TEST(Embedding, LargeActionsCountAgainstTheBudget) {
  Host host;
  int sorts = 0;
  host.library().action("t.count", [&] { ++sorts; }, "", Touches::local);
  host.add(
      "a",
      "!g. +!g <- .findall(X, .range(X, 1, 50000), L); while (true) { .sort(L, _); t.count }.");
  host.step(16, 1000);
  host.step(16, 1000);
  EXPECT_THAT(sorts, testing::AllOf(testing::Gt(0), testing::Lt(10)));
}

}  // namespace
}  // namespace conatus::test
