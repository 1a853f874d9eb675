// Endless work on the simulated clock, as a host sees it.
#include <conatus/conatus_c.h>

#include <cmath>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

constexpr const char* busy_source =
    "!count(0). !alarm. +!count(N) <- -+n(N); !count(N + 1). "
    "+!alarm <- .wait(1000); .print(alarm); .stopMAS.";

TEST(ThinkTime, WithoutItEndlessWorkMeetsTheLimitOfAnInstant) {
  Host host;
  host.set_limit("instant", 1e6);
  host.add("a", busy_source);
  EXPECT_EQ(host.step(2000, 1000), Progress::out_of_budget);
  EXPECT_EQ(host.step(2000), Progress::stopped);
  EXPECT_EQ(host.now(), 0);
  EXPECT_EQ(host.exit_status(), 1);
  EXPECT_THAT(host.problems, HasSubstr("instant=1000000"));
}

TEST(ThinkTime, LetsTheClockMoveBesideEndlessWork) {
  Host host;
  host.set_think_time(1);
  host.add("a", busy_source);
  EXPECT_EQ(host.step(500), Progress::on_time);
  EXPECT_EQ(host.now(), 500);
  EXPECT_NEAR(host.query("a", "n(N)").at(0).at("N").number(), 250, 10);
  EXPECT_EQ(host.run(), Progress::stopped);
  EXPECT_EQ(host.output + host.problems, "alarm");
  for (const double bad : {-1.0, std::nan("")})
    EXPECT_THAT(error_of([&] { host.set_think_time(bad); }), HasSubstr("from zero up"));
}

TEST(ThinkTime, APollNeedsNoneAndSeesWhatTheHostAdds) {
  Host host;
  host.add("a", "!poll. +!poll : open <- .print(conatus.seconds). +!poll <- !poll.");
  host.step(2000);
  host.add_belief("a", "open");
  host.step(1);
  EXPECT_EQ(host.output + host.problems, "2");
}

TEST(ThinkTime, IsThereInC) {
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1);
  EXPECT_EQ(conatus_set_think_time(system, -1), -1);
  EXPECT_EQ(conatus_set_think_time(system, 1), 0);
  conatus_add_source(system, "a.asl", busy_source);
  conatus_add_agent(system, "a", "a.asl");
  EXPECT_EQ(conatus_step(system, 500, 0), CONATUS_ON_TIME);
  EXPECT_EQ(conatus_step(system, 1000, 0), CONATUS_STOPPED);
  EXPECT_EQ(conatus_close(system), 0);
  EXPECT_EQ(conatus_exit_status(system), 0);
  conatus_destroy(system);
}

}  // namespace
}  // namespace conatus::test
