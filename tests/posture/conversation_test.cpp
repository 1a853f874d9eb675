#include <cmath>

#include "tests/posture/support.h"

namespace conatus::posture {
namespace {

constexpr const char* affiliation_query = "posture.attitude(X, _)";

// Tries to start a conversation, and prints why it could not.
std::string inviting(const std::string& partner, const std::string& then = ".wait(0)") {
  return "!main. +!main <- !posture::converse(" + partner + "); " + then +
         R"(. -!main[error_msg(Why)] <- .print(Why).)";
}

TEST(Conversation, FollowsTheClockFromWheneverItStarts) {
  Scene scene;
  scene.add_person("a", reciprocating(0.4, 0.5));
  scene.add_person("b", reciprocating(0.2, 0.5));
  scene.step(12'345);
  scene.add_goal("b", "posture::converse(a)");
  scene.step(1000);
  EXPECT_NEAR(scene.number("a", affiliation_query), 0.283883, 1e-6);
  EXPECT_NEAR(scene.number("b", affiliation_query), 0.179129, 1e-6);
  scene.step(59'000);
  EXPECT_NEAR(scene.number("a", "posture::shows(b, close, X)[source(percept)]"), 0.533333, 1e-6);
  EXPECT_EQ(scene.query("a", "posture::shows(_, _, _)").size(), 12U);
  EXPECT_TRUE(scene.holds("b", "posture::partner(a) & posture::dominant(a, close)"));
  EXPECT_EQ(scene.output + scene.problems, "");
}

TEST(Conversation, ThePartnerIsInViewOnceItHasStarted) {
  Scene scene;
  scene.add_person("a", "", inviting("b", "?posture::dominant(b, Type); .print(Type)"));
  scene.add_person("b", "");
  scene.step(1);
  EXPECT_EQ(scene.output, "neutral");
}

TEST(Conversation, LeavesNoTimerAndNoBeliefWhoeverEndsIt) {
  for (const char* leaver : {"a", "b"}) {
    Scene scene;
    int ends = 0;
    scene.on_trace([&](auto, const Value& event) { ends += event.is("posture_end", 1) ? 1 : 0; });
    scene.add_person("a", reciprocating(0.4, 0.5), inviting("b"));
    scene.add_person("b", reciprocating(0.2, 0.5));
    scene.step(2030);
    scene.add_goal(leaver, "posture::leave");
    EXPECT_EQ(scene.step(1), Progress::idle);
    for (const char* agent : {"a", "b"}) {
      EXPECT_FALSE(scene.holds(
          agent, "posture::partner(_) | posture::shows(_, _, _) | posture::dominant(_, _)"));
    }
    EXPECT_EQ(ends, 2);
    scene.step(60'000);
    EXPECT_NEAR(scene.number("a", affiliation_query), 0.4, 1e-6);
    EXPECT_EQ(scene.output + scene.problems, "");
  }
}

TEST(Conversation, EndsWhenThePartnerIsKilled) {
  Scene scene;
  scene.add_person("a", "",
                   inviting("b", ".wait(1050); .kill_agent(b)") +
                       R"(-posture::partner(Who) <- .print(Who, " has gone").)");
  scene.add_person("b", "");
  EXPECT_EQ(scene.step(1101), Progress::idle);
  EXPECT_EQ(scene.output + scene.problems, "b has gone");
}

TEST(Conversation, CrossedInvitationsMakeOnePair) {
  Scene scene;
  int frames = 0;
  scene.on_trace([&](auto, const Value& event) { frames += event.text() == "posture" ? 1 : 0; });
  scene.set_parameter("posture_trace_interval", 0.25);
  scene.add_person("a", "", inviting("b", ".wait(1010); !posture::leave"));
  scene.add_person("b", "", inviting("a", ".wait(1010); !posture::leave"));
  EXPECT_EQ(scene.step(1011), Progress::idle);
  EXPECT_EQ(frames, 10);
  EXPECT_EQ(scene.output + scene.problems, "");
}

TEST(Conversation, SaysWhyItCannotStart) {
  const auto refusal = [](const std::string& partner) {
    Scene scene;
    scene.add_person("shy", "", "posture::avoids(a).");
    scene.add_person("broken", "gains.close = -1");
    scene.add_person("b", "", inviting("c"));
    scene.add_person("c", "");
    scene.add("deaf", "");
    scene.step(1);
    scene.add_person("a", "", "!main. +!main <- !posture::converse(" + partner + R"().
      -!main[error(E)] : E \== internal_action <- .print(E).)");
    scene.step(6000);
    EXPECT_FALSE(scene.holds("a", "posture::partner(_)"));
    EXPECT_TRUE(scene.holds("b", "posture::partner(c)"));
    return scene.output;
  };
  EXPECT_EQ(refusal("shy"), "declined");
  EXPECT_EQ(refusal("b"), "busy");
  EXPECT_EQ(refusal("deaf"), "no_answer");
  EXPECT_EQ(refusal("broken"), "no_answer");
  EXPECT_EQ(refusal("nobody"), "receiver_not_found");
  EXPECT_EQ(refusal("a"), "wrong_arguments");
  EXPECT_EQ(refusal("[b]"), "wrong_arguments");
}

TEST(Conversation, FeelingsAreForOnePartner) {
  Scene scene;
  scene.add_person("a", "sliders.liking = 0.2",
                   "posture::feeling(b, liking, -1). " +
                       inviting("b", ".wait(30000); !posture::leave; !posture::converse(c)"));
  scene.add_person("b", "");
  scene.add_person("c", "");
  scene.step(29'000);
  EXPECT_NEAR(scene.number("b", "posture.shows(a, distant, X)"), 0.5, 1e-6);
  scene.step(30'000);
  EXPECT_NEAR(scene.number("c", "posture.shows(a, close, X)"), 0.1, 1e-6);
  EXPECT_FALSE(scene.holds("b", "posture.shows(a, _, _)"));
}

TEST(Conversation, ABadFeelingEndsItForBoth) {
  Scene scene;
  scene.add_person("a", "", "posture::feeling(b, liking, 2). " + inviting("b"));
  scene.add_person("b", "");
  EXPECT_EQ(scene.step(1), Progress::idle);
  EXPECT_EQ(scene.output, "posture.set: liking needs a number from -1 to 1, but got 2");
}

TEST(Conversation, ReactionsMayTakeTimeOrLeave) {
  Scene scene;
  scene.add_person("a", "", inviting("b") + R"(
    +posture::dominant(b, close) <- .print(close); .wait(8000); .print(done).
    +posture::dominant(b, distant) <- .print(distant); !posture::leave.)");
  scene.add_person("b", "sliders.liking = 1",
                   "+posture::partner(_) <- .wait(2000); posture.set(liking, -1).");
  EXPECT_EQ(scene.step(9000), Progress::idle);
  EXPECT_EQ(scene.output + scene.problems, "close; distant; done");
}

TEST(Conversation, AnyMixOfInvitationsAndPartingsEndsCleanlyOnAnyThreads) {
  const auto run = [](std::size_t threads) {
    Scene scene(Clock::simulated, threads);
    std::string events;
    scene.on_trace([&](std::string_view agent, const Value& event) {
      if (event.text() != "posture_begin") events += std::string(agent) + event.to_string();
    });
    for (const char* name : {"a", "b", "c", "d", "e"}) {
      scene.add_person(name, reciprocating(0.3, 0.5), R"(!main.
        +!main <- for (.range(_, 1, 60)) {
                    .all_names(All); .shuffle(All, [Other | _]); !try(Other);
                    .wait(100 * math.floor(math.random(3)));
                    if (math.random(1) < 0.6) { !posture::leave } };
                  !posture::leave.
        +!try(Other) <- !posture::converse(Other).
        -!try(_).)");
    }
    EXPECT_EQ(scene.step(13'000), Progress::idle);
    EXPECT_EQ(scene.problems, "");
    return events;
  };
  const std::string events = run(1);
  EXPECT_THAT(events, HasSubstr("posture_end"));
  EXPECT_TRUE(events == run(4));
}

TEST(Actions, WarnOfAHighLoopGainButGoOn) {
  Scene scene;
  scene.add_person("a", reciprocating(0.3, 1.5), inviting("b"));
  scene.add_person("b", reciprocating(0, -1.5));
  scene.step(60'000);
  EXPECT_EQ(
      scene.problems,
      "warning: the posture loop of a and b has a gain of 2.25; from 1 up it may not settle\n");
  EXPECT_NEAR(scene.number("b", affiliation_query), -0.138462, 1e-6);
}

TEST(Actions, ASliderCountsFromTheNextStepHoweverSeldomAnybodyLooks) {
  Scene scene;
  scene.add_source("p.toml", "version = 1");
  scene.add("a", R"(!main. +!main <- posture.load("p.toml"); .wait(1); posture.pair(b).)");
  scene.add("b",
            R"(!main. +!main <- posture.load("p.toml"); .wait(5000); posture.set(liking, 1).)");
  scene.step(7050);
  const double expected = 0.5 * (1 - std::exp(-2));
  EXPECT_NEAR(scene.number("a", "posture.shows(b, close, X)"), expected, 1e-12);
  EXPECT_NEAR(scene.number("b", "posture.shows(b, close, X)"), expected, 1e-12);
}

TEST(Actions, TheStepIsAParameter) {
  Scene scene;
  scene.set_parameter("posture_step", 2);
  scene.add_person("a", "sliders.liking = 1", "!posture::prepare.");
  scene.step(3900);
  EXPECT_NEAR(scene.number("a", affiliation_query), 0.5 * (1 - std::exp(-2)), 1e-12);
}

TEST(Actions, RefuseWhatMakesNoSense) {
  const std::string load = R"(posture.load("conatus/posture/profile.toml"); )";
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"posture.joints(_)", "a has no profile; posture.load gives one"},
           {load + "posture.set(mood, 1)", "unknown slider mood; there are friendliness"},
           {load + "posture.pair(a)", "a cannot be its own partner"},
           {load + "posture.pair(c)", "c has no profile"},
           {load + ".wait(1); posture.pair(b); posture.load(\"b.toml\")",
            "during a conversation"}}) {
    Scene scene;
    scene.add_person("b", "", "!posture::prepare.");
    EXPECT_THAT(scene.result_of(body), HasSubstr(message));
  }
  Scene scene;
  scene.set_parameter("posture_step", 0);
  EXPECT_THAT(scene.result_of(load + ".wait(0)"), HasSubstr("posture_step needs a number from"));
}

}  // namespace
}  // namespace conatus::posture
