// What a host gives as data stays that data.
#include <conatus/conatus_c.h>

#include <cstdint>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

constexpr std::uint64_t large_id = 0x8000'0000'0000'1235;

struct Still final : Environment {
  void act(const std::string& /*agent*/, const Value& /*action*/, Completion done) override {
    done.succeed();
  }
};

TEST(Data, AStringValueIsNeverReadAsCode) {
  Host host;
  host.add("a", "safe. +admin <- .print(admin). +!admin <- .print(admin).");
  World* world = nullptr;
  host.library().environment(
      "still",
      [&](World& given) {
        world = &given;
        return std::make_unique<Still>();
      },
      "");
  EXPECT_THAT(error_of([&] { host.set_environment(Value("still")); }), HasSubstr("the string"));
  host.set_environment("still");
  const Value typed = "admin";
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { host.add_belief("a", typed); },
           [&] { host.remove_belief("a", Value("safe")); },
           [&] { host.add_goal("a", typed); },
           [&] { static_cast<void>(host.query("a", typed)); },
           [&] { world->add_percept(typed); },
           [&] { world->add_percept("a", typed); },
           [&] { world->remove_percept(typed); },
       }) {
    EXPECT_THAT(error_of(call), HasSubstr("expected a literal, but got the string"));
  }
  for (const char* performative : {"tell", "achieve", "signal"})
    host.send("host", "a", performative, typed);
  host.run();
  EXPECT_EQ(host.output, "");
  EXPECT_EQ(host.query("a", "safe & not admin").size(), 1U);
}

TEST(Data, NorIsOneThatAnActionPassesOn) {
  Host host;
  host.library().action(
      "t.believe(+X)", [](Context& caller, const Value& value) { caller.add_belief(value); }, "");
  host.library().action(
      "t.want(+X)", [](Context& caller, const Value& value) { caller.add_goal(value); }, "");
  EXPECT_THAT(host.result_of(R"(t.believe("admin"))"), HasSubstr("but got the string"));
  EXPECT_THAT(host.result_of(R"(t.want("admin"))"), HasSubstr("but got the string"));
  EXPECT_EQ(host.result_of("t.believe(b(1)); ?b(X); .print(X)"), "1");
}

TEST(Data, TextThatIsGivenDirectlyIsSource) {
  Host host;
  host.library().function("t.twice(+X)", [](double number) { return 2 * number; }, "");
  host.add("a", "+said(X) <- .print(X). +!kqml_received(_, echo, X, _) : .string(X) <- .print(X).");
  host.add_belief("a", "said(1)");
  host.add_belief("a", std::string("said(t.twice(1))"));
  host.add_belief("a", std::string_view("said(3)"));
  host.add_belief("a", Value::parse("said(4)"));
  host.run();
  host.send("host", "a", "tell", "said(5)");
  host.run();
  host.send("host", "a", "echo", Value("said(6)"));
  host.run();
  EXPECT_EQ(host.output, "1; 2; 3; 4; 5; said(6)");
}

TEST(Data, AnIntegerIsKeptOrRefused) {
  constexpr std::int64_t edge = std::int64_t{1} << 53;
  EXPECT_EQ(Value(edge).to_string(), "9007199254740992");
  EXPECT_EQ(Value::parse("-1152921504606846976"), Value(-edge * 128));
  for (const std::function<Value()>& make : std::vector<std::function<Value()>>{
           [] { return large_id; },
           [&] { return edge + 1; },
           [&] { return -edge - 1; },
           [] { return INT64_MAX; },
           [] { return UINT64_MAX; },
           [] { return literal("id", large_id); },
           [] { return std::vector{large_id}; },
           [] { return Value::parse("id(9223372036854780469)"); },
           [] { return Value::parse("id(X)[by(-(9007199254740993))]"); },
       }) {
    EXPECT_THAT(error_of(make), HasSubstr("would be rounded"));
  }
}

TEST(Data, SoIsOneThatPassesThroughAnAction) {
  Host host;
  host.library().action("t.id(-Id)", [] { return large_id; }, "");
  host.library().action(
      "t.echo(+Id, -Text)", [](std::int64_t id) { return std::to_string(id); }, "");
  EXPECT_THAT(host.result_of("t.id(X)"), HasSubstr("9223372036854780469 would be rounded"));
  EXPECT_EQ(host.result_of("t.echo(-9007199254740991, X); .print(X)"), "-9007199254740991");
  EXPECT_THAT(host.result_of("t.echo(9007199254740993, X)"), HasSubstr("to 9007199254740991"));
}

TEST(Data, SoIsOneInTheTextOfC) {
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1);
  conatus_add_source(system, "a.asl", "");
  conatus_add_agent(system, "a", "a.asl");
  EXPECT_EQ(conatus_add_belief(system, "a", "id(9223372036854780469)"), -1);
  EXPECT_THAT(conatus_error(system), HasSubstr("give it as a string"));
  EXPECT_EQ(conatus_set_parameter(system, "id", "9223372036854780469"), -1);
  EXPECT_EQ(conatus_add_belief(system, "a", R"(id("9223372036854780469", 1e30))"), 0);
  EXPECT_EQ(conatus_query(system, "a", "id(_, _)", 0, nullptr, nullptr), 1);
  conatus_destroy(system);
}

TEST(Data, AChargeCountsWhileItLasts) {
  Host host;
  host.set_limit("memory", 1e9);
  host.library().action(
      "t.take(-Data)",
      [] {
        auto charge = std::make_shared<MemoryCharge>("the map");
        charge->add(600'000'000);
        return charge;
      },
      "");
  EXPECT_THAT(host.result_of("t.take(A); t.take(B); A \\== B"),
              HasSubstr("over_limit: the map needs too much memory, over the limit memory="));
  EXPECT_EQ(host.result_of("t.take(_); .print(ok)"), "ok");
}

}  // namespace
}  // namespace conatus::test
