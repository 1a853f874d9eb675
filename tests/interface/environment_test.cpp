#include <future>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

// Does what each action names, and keeps a log.
class Puppet final : public Environment {
 public:
  Puppet(World& world, std::string& log) : world_(&world), log_(&log) {}

  void act(const std::string& agent, const Value& action, Completion done) override {
    const std::string& name = action.text();
    if (name == "show") world_->add_percept(action[0]);
    if (name == "hide") world_->remove_percept(action[0]);
    if (name == "whisper") world_->add_percept(agent, action[0]);
    if (name == "hush") world_->remove_percept(agent, action[0]);
    if (name == "refuse") return done.fail(action[0]);
    if (name == "read") return done.succeed(literal("read", 42));
    if (name == "claim") return claims_.push_back(done);
    if (name == "sabotage") world_->after(1, [] { throw Error("broken"); });
    if (name == "ring") world_->wake_after(action[0].number(), action[1]);
    if (name == "hang") {
      world_->wake_on_cancel(done, action[0]);
      return hanging_.push_back(done);
    }
    if (name != "work") return done.succeed();
    done.on_cancel([this] { *log_ += "cancelled "; });
    world_->after(action[0].number(), [done] { done.succeed(); });
  }
  void woken(const Value& token) override {
    *log_ += token.to_string() + "@" + Value(world_->now()).to_string() + " ";
  }
  void joined(const std::string& agent) override { *log_ += "+" + agent + " "; }
  void left(const std::string& agent) override { *log_ += "-" + agent + " "; }
  void settled() override {
    for (const Completion& claim : claims_) claim.succeed(literal("claim", claims_.size()));
    claims_.clear();
  }

 private:
  World* world_;
  std::string* log_;
  std::vector<Completion> claims_;
  std::vector<Completion> hanging_;
};

class Environments : public testing::Test {
 protected:
  void SetUp() override {
    host.library().environment(
        "puppet(+Size)",
        [this](World& given, int /*size*/) {
          world = &given;
          return std::make_unique<Puppet>(given, log);
        },
        "");
    host.set_environment("puppet(1)");
  }

  std::string log;
  Host host;
  World* world = nullptr;
};

TEST_F(Environments, PerceptsArriveAsChanges) {
  host.add("b", "+p(X)[source(percept)] <- .print(X). -p(X) <- .print(no, X).");
  EXPECT_EQ(host.result_of("show(p(1)); show(p(1)); whisper(p(2)); show(p(3)[k]); "
                           "?p(2)[source(S)]; hide(p(_)); .findall(X, p(X), L); .print(S, L)"),
            "b: 1; b: 3; b: no1; b: no3; percept[2]");
}

TEST_F(Environments, APerceptSeenTwiceOverGoesWithItsLastShowing) {
  EXPECT_EQ(host.result_of("+p; show(p); whisper(p); hide(p); ?p[source(percept)]; hush(p); not "
                           "p[source(percept)]; ?p; .print(ok)"),
            "ok");
}

TEST_F(Environments, RemovingTakesOnlyWhatUnifies) {
  EXPECT_EQ(host.result_of("for (.member(P, [p(1), p(1, a), p(1, b), p(2, a), ~p(1, a), q(1, a)])) "
                           "{ show(P) }; hide(p(1, _));"
                           ".setof(B, B[source(percept)], L); .print(L)"),
            "[p(1),p(2,a),~p(1,a),q(1,a)]");
}

TEST_F(Environments, RemovingALiteralTakesItWhateverItsAnnotations) {
  EXPECT_EQ(host.result_of("for (.member(P, [p(1), p(1)[a], p(1)[b], p(1, 2), p(2)[a], p(3)])) "
                           "{ whisper(P) }; hush(p(1)); hush(p(2)[b]); hush(p(3));"
                           ".findall(X, p(X), L); ?p(1, Y); ?p(2)[a]; .print(L, Y)"),
            "[2]2");
}

TEST_F(Environments, ALiteralAndAPatternRemoveFromTheSamePercepts) {
  host.add("b", "-p(X) <- .print(no, X).");
  EXPECT_EQ(host.result_of("show(p(1)); show(p(2)); hide(q(_)); hide(p(1)); show(p(3)); "
                           "hide(p(_)); show(p(2)); hide(p(2))"),
            "b: no1; b: no2; b: no3; b: no2");
}

TEST_F(Environments, ALateAgentSeesWhatIsThereBeforeItsFirstGoal) {
  world->add_percept("day");
  world->add_percept("kid", "toy");
  host.add_source("kid.asl", "!g. +!g : day & toy <- .print(playing).");
  EXPECT_EQ(host.result_of(".create_agent(kid, \"kid.asl\"); .wait(1); .kill_agent(kid)"),
            "kid: playing");
  EXPECT_EQ(log, "+a +kid -kid -a ");
}

TEST_F(Environments, ActionsTakeTimeGiveResultsAndFail) {
  EXPECT_EQ(host.result_of("work(250); read(X); .print(X)"), "42");
  EXPECT_EQ(host.now(), 250);
  EXPECT_EQ(host.result_of("!try",
                           "+!try <- refuse(locked(door)). -!try[error(E), env_failure_reason(R)] "
                           "<- .print([E, R])."),
            "[action_failed,locked(door)]");
  EXPECT_EQ(host.result_of("work(soon)"), "action_failed: expected a number, but got soon");
  EXPECT_THAT(host.result_of("show(p(_))"), HasSubstr("cannot hold a variable"));
}

TEST_F(Environments, AnActionIsCancelledWithItsIntention) {
  EXPECT_EQ(host.result_of("(work(100); .print(wrong)) ||| .wait(10); .wait(200); .print(done)"),
            "done");
  EXPECT_EQ(log, "+a cancelled -a ");
}

TEST_F(Environments, SettlingWaitsForEveryAgentOfTheInstant) {
  host.add("b", "!g. +!g <- for (.range(_, 1, 5000)) { true }; claim(N); .print(N).");
  EXPECT_EQ(host.result_of("claim(N); .wait(1); claim(M); .print(N, M)"), "b: 2; 21");
}

TEST_F(Environments, AnotherThreadCanPost) {
  world->keep_alive(true);
  const auto poster = std::async(std::launch::async, [&] {
    world->post([&] {
      world->add_percept("ring");
      world->keep_alive(false);
    });
  });
  EXPECT_EQ(host.result_of(".wait(ring); .print(heard)"), "heard");
  poster.wait();
}

TEST_F(Environments, AnExceptionOutsideAnActionEndsTheRun) {
  EXPECT_EQ(host.result_of("sabotage; .wait(9); .print(wrong)"), "");
  EXPECT_EQ(host.problems, "error: the environment failed: broken\n");
  EXPECT_EQ(host.exit_status(), 1);
}

TEST(Environment, MustBeKnownAndFitItsArguments) {
  Host host;
  EXPECT_THAT(error_of([&] { host.set_environment("proces"); }),
              HasSubstr("did you mean process?"));
  EXPECT_THAT(error_of([&] { host.set_environment("process"); }),
              HasSubstr("expected process(+Command[, +Options])"));
  EXPECT_THAT(error_of([&] { host.set_environment("listen(99999)"); }),
              HasSubstr("0 to 65535 for Port, but got 99999"));
}

TEST(Environment, OneThatFailsToStartLeavesNothingBehind) {
  Host host;
  bool was_called = false;
  host.library().environment(
      "doomed",
      [&](World& world) -> std::unique_ptr<Environment> {
        world.after(1, [&] { was_called = true; });
        world.wake_after(1, Atom{"ghost"});
        world.post([&] { was_called = true; });
        world.add_percept("ghost");
        world.keep_alive(true);
        throw Error("no");
      },
      "");
  host.add("a", "");
  EXPECT_EQ(error_of([&] { host.set_environment("doomed"); }), "no");
  EXPECT_EQ(host.run(), Progress::idle);
  EXPECT_FALSE(was_called);
  EXPECT_TRUE(host.query("a", "ghost").empty());
}

TEST_F(Environments, ATimerOrACancellationWakesItWithItsToken) {
  host.add("a", R"(!g. +!g <- ring(20, late); ring(10, first(1)); ring(10, "second");
                              hang(dropped) ||| .wait(15).)");
  host.run();
  EXPECT_EQ(log, "+a first(1)@10 \"second\"@10 dropped@15 late@20 ");
}

TEST_F(Environments, EndlessPostsHoldUpNoAgentAndNoStep) {
  const std::function<void()> again = [&] { world->post(again); };
  again();
  host.add("a", "!g. +!g <- show(p); .print(ran).");
  EXPECT_EQ(host.step(16), Progress::out_of_budget);
  EXPECT_EQ(host.output, "ran");
}

TEST_F(Environments, EndlessCallsInOneInstantAreAnError) {
  const std::function<void()> again = [&] { world->after(0, again); };
  again();
  EXPECT_EQ(host.step(16), Progress::out_of_budget);
  EXPECT_EQ(host.run(), Progress::stopped);
  EXPECT_THAT(host.problems, HasSubstr("time cannot move on"));
}

}  // namespace
}  // namespace conatus::test
