// What a host in another language needs: declarations made at run time, pausing, rows and a trace.
#include "tests/interface/host.h"

namespace conatus::test {
namespace {

TEST(Dynamic, ASignatureSaysWhichArgumentsAreInputs) {
  const auto counts = [](const std::string& signature) {
    const dynamic::Shape shape = dynamic::shape_of(signature);
    return std::vector{shape.fewest_inputs, shape.most_inputs, shape.outputs};
  };
  EXPECT_THAT(counts("a.f"), ElementsAre(0, 0, 0));
  EXPECT_THAT(counts("a.f(?A, +B, -C, ?D)"), ElementsAre(2, 2, 2));
  EXPECT_THAT(counts("a.f(+A[, -B])"), ElementsAre(1, 2, 0));
  EXPECT_THAT(counts("a.f(+A, ...)"), ElementsAre(1, SIZE_MAX, 0));
}

TEST(Dynamic, ActionsRunAsTypedOnesDo) {
  Host host;
  dynamic::declare_action(host.library(), {"a.half(+N, -Half)"}, [](dynamic::Call& call) {
    return call.unify(1, call.builder().number(call.argument(0).number() / 2));
  });
  dynamic::declare_slow_action(host.library(), {"a.later(+N, -Same)"},
                               [](dynamic::Call& call, const Completion& done) {
                                 done.succeed(call.argument(0).to_value());
                               });
  EXPECT_EQ(host.result_of("a.half(5, H); a.later(H, L); .print(L)"), "2.5");
  EXPECT_THAT(host.result_of("a.half(X, _)"), HasSubstr("wrong_arguments"));
  EXPECT_THAT(error_of([&] { dynamic::declare_function(host.library(), {"a.f(-X)"}, {}); }),
              HasSubstr("all marked +"));
}

TEST(Hosting, APausedRunGoesOnWithTheNewsThatItHad) {
  Host host;
  host.library().action(
      "a.pause",
      [&](const Completion& done) {
        done.succeed();
        host.pause();
      },
      "");
  host.add("a", "!g. +!g <- .print(one); a.pause; .print(two); .wait(100); .print(three).");
  EXPECT_EQ(host.run(), Progress::paused);
  EXPECT_EQ(host.output, "one");
  EXPECT_EQ(host.run_until(60), Progress::on_time);
  EXPECT_EQ(host.now(), 60);
  EXPECT_EQ(host.run(), Progress::idle);
  EXPECT_EQ(host.output, "one; two; three");
}

TEST(Hosting, RowsAndATrace) {
  Host host;
  EXPECT_THAT(error_of([&] { return host.trace(); }), HasSubstr("start_trace"));
  host.start_trace();
  std::vector<std::string> rows;
  host.on_row([&](std::string_view agent, const Value& row) {
    rows.push_back(std::string(agent) + " " + row.to_string());
  });
  host.add("a", "!g. +!g <- conatus.record(r(x(1))); conatus.series(s, 2); .print(hi); .fail.");
  host.run();
  EXPECT_THAT(rows, ElementsAre("a r(x(1))", R"( series(name("s"),value(2)))"));
  EXPECT_EQ(host.unhandled_failures(), 1);
  EXPECT_THAT(host.trace(), HasSubstr(R"({"t":0,"kind":"print","agent":"a","text":"hi"})"));
  host.restore(host.save());
  EXPECT_THAT(host.trace(), ::testing::Not(HasSubstr(R"("hi")")));
}

TEST(Hosting, ATraceHasTheMessages) {
  Host host;
  host.start_trace();
  host.add("a", "!g. +!g <- .send(a, tell, one); .wait(100); .send(a, tell, two).");
  host.run_until(50);
  const std::string message = R"("kind":"message","agent":"a","to":"a","performative":"tell",)";
  EXPECT_THAT(host.trace(), HasSubstr(message + R"("content":"one")"));
  host.restore(host.save());
  host.run();
  EXPECT_THAT(host.trace(), HasSubstr(message + R"("content":"two")"));
}

}  // namespace
}  // namespace conatus::test
