#include <atomic>
#include <future>
#include <thread>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

using namespace std::chrono_literals;

TEST(Native, ConvertsArgumentsAndResults) {
  Host host;
  host.library().action(
      "t.all(+N, +I, +S, +A, +L, +B, -Out)",
      [](double number, int whole, const std::string& text, const Atom& atom,
         const std::vector<int>& list,
         bool truth) { return literal("got", number, whole, text, atom, list, truth); },
      "");
  host.library().action(
      "t.split(+N, -Q, -R)", [](int number) { return std::tuple(number / 3, number % 3); }, "");
  host.library().action("t.even(+N)", [](int number) { return number % 2 == 0; }, "");
  host.library().action("t.is_even(+N, -B)", [](int number) { return number % 2 == 0; }, "");
  host.library().action(
      "t.half(+N, -H)",
      [](int number) { return number % 2 == 0 ? std::optional(number / 2) : std::nullopt; }, "");
  host.library().action(
      "t.greet([+Name])",
      [](Context& context, const std::optional<Atom>& name) {
        context.print(name.value_or(Atom{"all"}).name);
      },
      "");
  host.library().function("t.twice(+N)", [](double number) { return 2 * number; }, "");
  EXPECT_EQ(host.result_of("t.all(0.5, 2, \"s\", a, [1, 2], true, X); .print(X)"),
            "got(0.5,2,\"s\",a,[1,2],true)");
  EXPECT_EQ(
      host.result_of(
          "t.split(t.twice(3) + 1, Q, R); t.is_even(3, B); t.half(8, H); .print([Q, R, B, H])"),
      "[2,1,false,4]");
  EXPECT_EQ(
      host.result_of(
          "t.even(2); not t.even(3); not t.half(3, _); not t.half(4, 3); t.greet; t.greet(bo)"),
      "all; bo");
}

TEST(Native, AWrongArgumentFailsItsGoal) {
  Host host;
  host.library().action(
      "t.take(+Count, +Names)", [](std::uint8_t, const std::vector<Atom>&) {}, "");
  const std::string needs = "wrong_arguments: t.take needs ";
  EXPECT_EQ(host.result_of("t.take(256, [])"),
            needs + "a whole number from 0 to 255 for Count, but got 256");
  EXPECT_EQ(host.result_of("t.take(1.5, [])"),
            needs + "a whole number from 0 to 255 for Count, but got 1.5");
  EXPECT_EQ(host.result_of("t.take(N, [])"), needs + "a value for Count, but N is unbound");
  EXPECT_EQ(host.result_of("t.take(1, [a, 2])"),
            needs + "a list with each item an atom for Names, but got [a,2]");
}

TEST(Native, AnExceptionFailsItsGoalAndNothingElse) {
  Host host;
  host.library().action("t.boom", [] { throw std::logic_error("bang"); }, "");
  host.library().action("t.odd", [] { throw 42; }, "");  // NOLINT(*-exception-baseclass)
  host.library().function("t.bad(+X)", [](double) -> double { throw Error("no"); }, "");
  host.library().action(
      "t.some(?X)",
      []() -> Answers<int> {
        co_yield 1;
        throw Error("dry");
      },
      "");
  EXPECT_EQ(host.result_of("t.boom"), "internal_action: t.boom: bang");
  EXPECT_THAT(host.result_of("t.odd"), HasSubstr("no std::exception"));
  EXPECT_EQ(host.result_of("X = t.bad(1)"), "internal_action: t.bad: no");
  EXPECT_EQ(host.result_of("t.some(2)"), "internal_action: t.some: dry");
  EXPECT_EQ(host.result_of("!!other; .wait(1); .print(alive)", "+!other <- t.boom."), "alive");
}

TEST(Native, ADeclarationMustFitItsFunction) {
  Host host;
  const auto declare = [&](const char* signature) {
    return error_of([&] { host.library().action(signature, [](int) { return 1; }, ""); });
  };
  EXPECT_THAT(declare("plain(+A, -B)"), HasSubstr("needs a dot"));
  EXPECT_THAT(declare("t.f(+A)"), HasSubstr("needs 2 arguments"));
  EXPECT_THAT(declare("t.f(A, B)"), HasSubstr("marked +, - or ?"));
  EXPECT_THAT(declare("t.f(+A[, -B])"), HasSubstr("std::optional"));
}

TEST(Native, AnswersAreMadeOnlyOnBacktracking) {
  Host host;
  int made = 0;
  host.library().action(
      "t.letter(+Word, ?Letter)",
      [&](const std::string& word) -> Answers<std::string> {
        for (const char letter : word) {
          ++made;
          co_yield std::string(1, letter);
        }
      },
      "");
  EXPECT_EQ(host.result_of("?(t.letter(\"abcdef\", L) & L > \"a\"); .print(L)"), "b");
  EXPECT_EQ(made, 2);
  EXPECT_EQ(host.result_of(".findall(L, t.letter(\"xyz\", L), All); .print(All)"),
            R"(["x","y","z"])");
}

TEST(Native, ObjectsAreOpaqueAndFreed) {
  Host host;
  std::weak_ptr<int> last;
  host.library().action(
      "t.make(+N, -Box)",
      [&](int number) {
        auto box = std::make_shared<int>(number);
        last = box;
        return box;
      },
      "");
  host.library().action(
      "t.open(+Box, -N)", [](const std::shared_ptr<int>& box) { return *box; }, "");
  host.library().action(
      "t.same(+Box, -Same)", [](const std::shared_ptr<int>& box) { return box; }, "");
  host.library().action("t.other(+Box)", [](const std::shared_ptr<double>&) {}, "");
  host.add("b", "+?inside(Box, N) <- t.open(Box, N).");
  EXPECT_EQ(host.result_of("t.make(7, A); t.make(7, B); A \\== B; t.same(A, A); +kept(B); ?kept(C);"
                           ".send(b, askOne, inside(C, _), inside(_, N)); .print(A, N)"),
            "<object>7");
  EXPECT_TRUE(last.expired());
  EXPECT_THAT(host.result_of("t.make(1, A); t.other(A)"),
              HasSubstr("needs an object of exactly its"));
}

TEST(Native, ReachesItsCaller) {
  Host host;
  std::string traced;
  host.set_parameter("rate", 3);
  host.on_trace([&](std::string_view agent, const Value& event) {
    traced = std::string(agent) + event.to_string();
  });
  host.library().action(
      "t.look(-Seen)",
      [](Context& context) {
        context.add_belief(literal("cost", context.query("price(P) & P > 1").at(0).at("P")));
        context.remove_belief("price(1)");
        context.add_goal("other");
        context.metric("rate", context.parameter("rate").number());
        context.trace(literal("looked", context.now()));
        return Value(context.goals());
      },
      "", Touches::local);
  EXPECT_EQ(host.result_of(".wait(5); t.look(G); ?cost(C); not price(1); .print(G, C)",
                           "price(1). price(2). +!other."),
            "[main[source(self)],other[source(self)]]2");
  EXPECT_EQ(traced, "alooked(5)");
  EXPECT_EQ(host.metrics().at("rate"), 3);
}

TEST(Native, StateAndRandomNumbersAreTheSameOnAnyThreads) {
  const auto run = [](std::size_t threads) {
    Host host(Clock::simulated, threads);
    host.library().action(
        "t.ticket(-N)", [](Context& context) { return ++context.system_state<int>(); }, "");
    host.library().action(
        "t.own(-N)", [](Context& context) { return context.state<double>() += context.random(); },
        "", Touches::local);
    host.add_source("w.asl",
                    "!g. +!g <- for (.range(_, 1, 2000)) { t.own(_) }; t.own(X); t.ticket(N); "
                    ".print(N, \" \", X).");
    for (int index = 0; index < 20; ++index) host.add_agent("w", "w.asl");
    host.run();
    return host.output;
  };
  EXPECT_THAT(run(1), HasSubstr(": 20 "));
  EXPECT_EQ(run(4), run(1));
}

class Slow : public testing::Test {
 protected:
  void declare(Host& host) {
    host.library().action(
        "t.sleep(+Time, -Same)",
        [this](const Completion& done, int time) {
          threads_.push_back(std::async(std::launch::async, [=] {
            std::this_thread::sleep_for(std::chrono::milliseconds(time));
            done.succeed(time);
          }));
        },
        "");
    host.library().action(
        "t.hold",
        [this](const Completion& done) {
          done.on_cancel([this] { ++cancellations; });
          held.push_back(done);
        },
        "");
  }

  std::vector<Completion> held;
  int cancellations = 0;

 private:
  std::vector<std::future<void>> threads_;
};

TEST_F(Slow, EndInTheOrderOfIssueWithSimulatedTimeStill) {
  Host host;
  declare(host);
  EXPECT_EQ(
      host.result_of("!nap(40) |&| !nap(1) |&| .print(meanwhile) |&| (.wait(1); .print(later))",
                     "+!nap(T) <- t.sleep(T, X); .print(X)."),
      "meanwhile; 40; 1; later");
  EXPECT_EQ(host.now(), 1);
}

TEST_F(Slow, EndAsTheyFinishOnTheRealClock) {
  Host host(Clock::real);
  declare(host);
  EXPECT_EQ(host.result_of("t.hold ||| t.sleep(1, _); .print(raced)"), "raced");
  EXPECT_EQ(cancellations, 1);
}

TEST_F(Slow, AreCancelledWithTheirIntentionAgentOrSystem) {
  {
    Host host;
    declare(host);
    for (const char* name : {"a", "b", "c"})
      host.add(
          name,
          "!g. +!g <- t.hold. +!drop <- .drop_desire(g). +!die <- .my_name(N); .kill_agent(N).");
    EXPECT_EQ(host.step(10), Progress::waiting);
    EXPECT_EQ(host.now(), 0);
    host.add_goal("a", "drop");
    host.add_goal("b", "die");
    host.step(10);
    EXPECT_EQ(cancellations, 2);
  }
  EXPECT_EQ(cancellations, 3);
  for (const Completion& done : held) {
    EXPECT_TRUE(done.is_cancelled());
    done.succeed();
  }
}

TEST_F(Slow, FailWithAReasonOrWhenForgotten) {
  Host host;
  declare(host);
  host.library().action("t.refuse", [](const Completion& done) { done.fail("busy"); }, "");
  host.library().action("t.forget", [](const Completion&) {}, "");
  host.library().action("t.boom", [](const Completion&) { throw Error("bang"); }, "");
  EXPECT_EQ(host.result_of("t.refuse"), "internal_action: busy");
  EXPECT_THAT(host.result_of("t.forget"), HasSubstr("dropped without being used"));
  EXPECT_EQ(host.result_of("t.boom"), "internal_action: t.boom: bang");
  EXPECT_THAT(host.result_of("t.sleep(x, _)"), HasSubstr("wrong_arguments"));
  EXPECT_THAT(host.result_of("t.sleep(1, 2)"), HasSubstr("does not unify"));
  EXPECT_THAT(host.result_of("not t.hold"), HasSubstr("cannot be part of a condition"));
}

Answers<Value> each_of(std::vector<Value> items) {
  for (Value& item : items) co_yield std::move(item);
}

TEST(Native, ACoroutineThatYieldsNothingHasNoAnswer) {
  Host host;
  host.library().action("list.each(+List, ?Item)", each_of, "");
  EXPECT_EQ(host.result_of(".findall(X, list.each([], X), All); .print(All)"), "[]");
}

TEST(Native, TheAnswerToOnesOwnQuestionBearsOnesName) {
  Host host;
  EXPECT_EQ(host.result_of(".send(self, askOne, n(_), A); .print(A)", "n(1)."), "n(1)[source(a)]");
}

}  // namespace
}  // namespace conatus::test
