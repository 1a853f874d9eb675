#include <conatus/conatus_c.h>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

using testing::Not;

std::size_t count_of(const std::string& part, const std::string& text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Problems, AListenerGetsEveryOneInFull) {
  Host host;
  host.add("a", "!m. +!m <- for (.range(_, 1, 500)) { !!bad }. +!bad <- .fail.");
  for (int index = 0; index < 300; ++index) host.add_goal("a", literal("lost", index));
  for (int index = 0; index < 200; ++index) host.send("host", "a", "shout", index);
  host.step(1);
  EXPECT_EQ(count_of("note: agent a, in +!bad", host.problems), 500U);
  EXPECT_EQ(count_of("no relevant plan for +!lost(", host.problems), 300U);
  EXPECT_EQ(count_of("ignored a message", host.problems), 200U);
  EXPECT_THAT(host.problems, Not(HasSubstr("not shown")));
}

TEST(Problems, AListenerHearsOfEveryBlockedIntention) {
  Host host;
  host.add("a", "!m. +!m <- for (.range(_, 1, 30)) { !!w }. +!w <- .wait(never).");
  host.run();
  EXPECT_EQ(count_of("still waiting", host.problems), 30U);
}

TEST(Problems, AQuerysWarningsNeedNoStep) {
  Host host;
  host.add("a", "");
  EXPECT_TRUE(host.query("a", "X = b & .range(_, 1, 40) & X + 1 > 0").empty());
  EXPECT_EQ(count_of("'+' needs numbers", host.problems), 40U);
}

TEST(Problems, WithNoListenerEachIsPrintedOrCounted) {
  testing::internal::CaptureStderr();
  {
    System system;
    system.add_source("a.asl", "");
    system.add_agent("a", "a.asl");
    for (int index = 0; index < 10; ++index) system.add_goal("a", literal("often", index));
    for (const char* name : {"one", "two", "three", "four"}) system.add_goal("a", literal(name));
    system.step(1);
  }
  const std::string errors = testing::internal::GetCapturedStderr();
  EXPECT_EQ(count_of("error: no relevant plan for +!often", errors), 3U);
  EXPECT_THAT(errors, HasSubstr("error: no relevant plan for +!four"));
  EXPECT_THAT(errors, HasSubstr("note: 7, such as: no relevant plan for +!often("));
}

TEST(Problems, ANullCallbackInCSendsThemToStandardError) {
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1);
  conatus_on_output(system, CONATUS_PROBLEM, nullptr, nullptr);
  conatus_add_source(system, "a.asl", "!g.");
  conatus_add_agent(system, "a", "a.asl");
  testing::internal::CaptureStderr();
  conatus_step(system, 1, 0);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("no relevant plan for +!g"));
  conatus_destroy(system);
}

}  // namespace
}  // namespace conatus::test
