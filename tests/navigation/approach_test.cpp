#include "tests/navigation/support.h"

namespace conatus::navigation {
namespace {

// Its agent walks straight ahead, and from its usual start takes 16 steps to reach the origin.
struct Walker : Host {
  Walker() {
    add_source("forward.csv", always_recorded("forward"));
    add_source("left.csv", always_recorded("left"));
    on_trace([this](std::string_view, const Value& event) { events.push_back(event); });
  }

  std::string walk(const std::string& body, const std::string& clauses = "") {
    return result_of(body + "; !report", clauses + R"(
        {include("conatus/navigation.asl")}
        navigation::style("forward.csv").
        navigation::pose([2.02, 0, 180]).
        +!report : navigation::pose([X, _, _]) <- .printf("%.2f at %.2f", X, conatus.seconds).)");
  }

  std::vector<Value> events;
};

TEST(Approach, WalksToAFixedPose) {
  Walker host;
  EXPECT_EQ(host.walk("!navigation::approach([0, 0, 0])"), "1.22 at 0.80");
  ASSERT_EQ(host.events.size(), 20);
  EXPECT_EQ(host.events.front().to_string(), "approach_started(target([0,0,0]))");
  EXPECT_EQ(host.events[1].to_string(),
            "approach_surveyed(target([0,0,0]),pose([0,0,0]),obstacles([]))");
  EXPECT_EQ(host.events[12].to_string(), host.events[1].to_string());
  EXPECT_THAT(host.events[2].to_string(), StartsWith("approach_step(action(forward),pose([1.97,"));
  EXPECT_EQ(host.events.back().to_string(),
            "approach_ended(target([0,0,0]),outcome(arrived),steps(16),intruded(false))");
  EXPECT_EQ(host.problems, "");
}

TEST(Approach, AsksAnAgentWhereItIsAtEveryStep) {
  Walker host;
  host.add("bob",
           "navigation::pose([0, 0, 0]). !go. +!go <- .wait(420); -+navigation::pose([-1, 0, 0]).");
  EXPECT_EQ(host.walk("!navigation::approach(bob)"), "0.22 at 1.80");
}

TEST(Approach, FailsIfItsTargetDisappears) {
  for (const char* bob :
       {"navigation::pose([0, 0, 0]). !go. +!go <- .wait(420); .kill_agent(bob).",
        "navigation::pose([0, 0, 0]). !go. +!go <- .wait(420); -navigation::pose(_).",
        "+?navigation::pose(_) <- .wait(5000)."}) {
    Walker host;
    host.add("bob", bob);
    EXPECT_EQ(host.walk("!navigation::approach(bob)"),
              "target_gone: the approach to bob has lost its target");
    EXPECT_EQ(host.problems, "");
  }
  EXPECT_THAT(Walker().walk("!navigation::approach(nobody)"), StartsWith("target_gone"));
}

TEST(Approach, DoesNotAskATargetThatTheHookHasLost) {
  for (const char* hook : {"navigation::target_pose(bob, [0, 0, 0]) :- conatus.seconds < 0.3.",
                           "navigation::target_pose(Who, Pose) :- seen(Who, Pose).",
                           "navigation::target_pose(bob, [0, 0, 0]). !go. +!go <- .wait(99); "
                           "-navigation::target_pose(_, _)."}) {
    Walker host;
    host.add("bob", "navigation::pose([0, 0, 0]).");
    EXPECT_THAT(host.walk("!navigation::approach(bob)", hook), StartsWith("target_gone"));
  }
}

TEST(Approach, FailsAfterItsLastStep) {
  Walker host;
  EXPECT_THAT(host.walk("!navigation::approach([0, 0, 0])", "navigation::style(\"left.csv\")."),
              StartsWith("timed_out: the approach to [0,0,0] took too many steps"));
  EXPECT_EQ(host.events.back()[2].to_string(), "steps(1000)");
}

TEST(Approach, FailsCleanlyInADeadEnd) {
  EXPECT_THAT(Walker().walk(
                  "!navigation::approach([0, 0, 0])",
                  "navigation::obstacle([2 + math.cos(A), math.sin(A)], 0.5) :- .range(A, 0, 6)."),
              StartsWith("timed_out"));
}

TEST(Approach, FailsWithoutAStyle) {
  EXPECT_THAT(
      Host().result_of("!navigation::approach(bob)", "{include(\"conatus/navigation.asl\")}"),
      StartsWith("no_style: there is no belief navigation::style"));
}

TEST(Approach, CanBeStoppedReplacedOrDropped) {
  const std::string errand = R"(
      +!errand <- !navigation::approach([0, 0, 0]); .print("arrived").
      -!errand[error(E)] <- .print(E).)";
  const auto result = [&](const std::string& then) {
    return Walker().walk("!!errand; .wait(220); " + then, errand);
  };
  EXPECT_EQ(result("!navigation::stop; .wait(1000)"), "interrupted; 1.77 at 1.22");
  // The old step ends at 0.25 s, and 31 more follow it.
  EXPECT_EQ(result("!navigation::approach([-1, 0, 0])"), "interrupted; 0.22 at 1.80");
  EXPECT_EQ(result(".drop_intention(navigation::approach(_)); .wait(1000)"), "1.82 at 1.22");
  EXPECT_EQ(result(".drop_intention(errand); !errand"), "arrived; 1.22 at 0.82");
}

TEST(Approach, SignalsAnIntrusionOnce) {
  EXPECT_THAT(Walker().walk("!navigation::approach([0, 0, 180])",
                            "+navigation::intruded(T) <- .print(sorry(T))."),
              StartsWith("sorry([0,0,180]); timed_out"));
}

TEST(Approach, TheRoleCanKeepThePositionAndTakeTheSteps) {
  const std::string body = R"(
      at([3.02, 0]).
      navigation::own_pose(Position) :- at(Position).
      +!navigation::step(forward, [X, Y, 180], Seconds) <- .wait(2000 * Seconds); -+at([X, Y]).)";
  EXPECT_EQ(Walker().walk("!navigation::approach([0, 0, 0])", body), "1.22 at 3.60");
}

TEST(Approach, HooksMayFollowTheInclude) {
  EXPECT_EQ(Walker().result_of("!navigation::approach([0, 0, 0])", R"(
                {include("conatus/navigation.asl")}
                navigation::style("left.csv").
                navigation::own_pose([5, 0, 90]).
                +!navigation::step(Action, Pose, _) <- .print(Action, Pose);
                   .fail(error(stuck), error_msg("")).)"),
            "left[5,0,94]; stuck: ");
}

TEST(Approach, AvoidsPeopleOtherThanItselfAndItsTarget) {
  const auto first_action = [](const std::string& name) {
    Walker host;
    host.walk("!navigation::approach(bob)",
              "navigation::target_pose(bob, [0, 0, 0]). "
              "navigation::person(" +
                  name + ", [1.5, 0.59]).");
    return host.events.at(2)[0].to_string();
  };
  EXPECT_EQ(first_action("eve"), "action(left)");
  EXPECT_EQ(first_action("bob"), "action(forward)");
  EXPECT_EQ(first_action("a"), "action(forward)");
}

TEST(Approach, AStyleMayBeAConfiguredClone) {
  EXPECT_EQ(Walker().walk(R"(navigation.load("forward.csv", C);
                navigation.configure(C, [step_metres(0.2), step_seconds(1), goal(0.5)], Quick);
                -+navigation::style(Quick); !navigation::approach([0, 0, 0]))"),
            "0.42 at 8.00");
}

TEST(Actions, AgentsShareAFilesCloneUntilItChanges) {
  Walker host;
  host.add("bob", R"(clone(C) :- navigation.load("forward.csv", C).)");
  host.library().action(
      "test.rewrite(+File)",
      [&](const std::string& file) { host.add_source(file, always_recorded("left")); }, "");
  EXPECT_EQ(
      host.result_of(R"(navigation.load("forward.csv", C); .send(bob, askOne, clone(_), clone(C));
                              test.rewrite("forward.csv");
                              navigation.load("forward.csv", D); C \== D; .print(ok))"),
      "ok");
}

TEST(Actions, GiveStatesAndProperties) {
  Walker host;
  EXPECT_EQ(host.result_of("navigation.state([-2, 2, 0], [1, 2, 90], S); .print(S)"), "[3,90,-90]");
  EXPECT_EQ(host.result_of(R"(navigation.load("left.csv", C);
                for (.member(P, [goal(_), k(_), guards(_), samples(_), generated(_), source(_)])) {
                   navigation.property(C, P); .print(P) })"),
            "goal(1.25); k(1); guards(true); samples(1); generated(0); source(\"left.csv\")");
}

TEST(Actions, BadArgumentsNameTheField) {
  Walker host;
  for (const auto& [call, message] : std::vector<std::pair<std::string, std::string>>{
           {"state([1, 2], [0, 0, 0], S)", "Pose needs [X, Y, Heading], but got [1,2]"},
           {"state([1, 2, 3], [0, 0, north], S)", "Heading in TargetPose needs a number"},
           {"state([1, _, 3], [0, 0, 0], S)",
            "Y in Pose needs a number from -1e+09 to 1e+09, but is unbound"},
           {"load(\"absent.csv\", D)", "absent.csv"},
           {"quantise(\"left.csv\", D)", "Clone needs a clone"},
           {"configure(C, [k(0)], D)", "k needs a whole number from 1"},
           {"configure(C, [guards(1)], D)", "guards needs true or false, but got 1"},
           {"configure(C, [speed(1)], D)", "there is no setting named speed; there are k, "},
           {"configure(C, [guards], D)", "a setting needs a name and a value"},
           {"generalise(C, -1, D)", "Rounds needs a whole number from 0 to 100"},
           {"save(C, \"left.csv\")", "File needs a name that ends in .toml"},
           {"evaluate(C, [plot(a)], R)", "plot needs a file's name"},
           {"evaluate(C, [fast], R)", "an option needs obstacles(List), "},
           {"evaluate(C, [obstacles([disc([0, 0], -1)])], R)", "Radius in a disc needs a number"},
           {"decide(C, [1, 0, 0], [0, 0, 0], [wall], start, S)", "an obstacle needs disc("},
           {"decide(C, [1, 0, 0], [0, 0, 0], [], none, S)", "Memory needs start, or"},
           {"decide(C, [1, 0, 0], [0, 0, 0], [], memory(99, [0, 0], 0, 0, 0, 0), S)",
            "Memory needs"}})
    EXPECT_THAT(host.result_of("navigation.load(\"left.csv\", C); navigation." + call),
                HasSubstr(message));
}

}  // namespace
}  // namespace conatus::navigation
