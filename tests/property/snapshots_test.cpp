// A system that is saved and restored between its steps does what one that is left alone does.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "conatus/system.h"
#include "embed/snapshot/container.h"
#include "tests/property/property.h"

namespace conatus::engine::test {
namespace {

const std::filesystem::path depot = SOURCE_FOLDER "/tests/formats/snapshot";

// These pause in a context, in a loop's query and in a gathering, and one is found to poll.
constexpr std::string_view busy_source = R"(
  n(1). n(2). n(3).
  down(0).
  down(N) :- N > 0 & down(N - 1).
  slow(X) :- n(X) & down(150000).
  !choose(_). !gather. !loop. !poll. !ping(30). !talk.
  +!choose(X) : slow(X) & X > 5 <- .print(never).
  +!choose(X) : slow(X) & X > 2 <- .print(chose, X); +chosen.
  +!gather <- .findall(f(X, _), slow(X), All); .length(All, N); .print(N).
  +!loop <- for (slow(X) & .create_agent(helper)) { .print(X) }.
  +!poll : chosen & late <- .print(polled).
  +!poll <- !poll.
  +!ping(0) <- .wait(50); +late.
  +!ping(N) <- .send(b, tell, seen(N)); .random(R); .print(R); !ping(N - 1).
  +!talk <- F = n(X)[source(A), source(B)]; for (F) { .print(X, A, B); .wait(1) }.
  +seen(N)[source(From)] : N mod 7 == 0 <- .print(From, N); .send(From, achieve, missing).
)";

struct Recorded {
  std::string said;
  std::unique_ptr<conatus::System> system;

  void renew(std::size_t threads) {
    system = std::make_unique<conatus::System>(conatus::Clock::simulated, 7, threads);
    system->on_print([this](std::string_view agent, std::string_view line) {
      said += fmt::format("{} at {}: {}\n", agent, system->now(), line);
    });
    system->on_problem([this](std::string_view text) { said += text; });
  }
};

void check_steps(Choices& choices, const std::function<void(conatus::System&)>& load) {
  Recorded whole;
  Recorded cut;
  for (Recorded* run : {&whole, &cut}) {
    run->renew(1);
    load(*run->system);
  }
  while (!choices.is_spent()) {
    const auto milliseconds = static_cast<double>(choices.below(400));
    const std::uint64_t budget = 1 + choices.below(choices.one_in(2) ? 40 : 60'000);
    const Progress progress = whole.system->step(milliseconds, budget);
    require(cut.system->step(milliseconds, budget) == progress, "a step ended in another way");
    const std::string snapshot = cut.system->save();
    if (choices.one_in(4)) cut.renew(1 + choices.below(3));
    cut.system->restore(snapshot);
  }
  whole.system->run();
  cut.system->run();
  require(!whole.said.empty(), "nothing was said");
  require_same(cut.said, whole.said, "after restoring");
  require(cut.system->metrics() == whole.system->metrics(), "the metrics differ");
}

TEST(Snapshots, AnyStepMayBeFollowedByOne) {
  check({.cases = 20}, [](Choices& choices) {
    check_steps(choices, [](conatus::System& system) { system.load_project(depot); });
  });
}

TEST(Snapshots, HoldQueriesAndPollsThatAreUnderWay) {
  check({.cases = 5}, [](Choices& choices) {
    check_steps(choices, [](conatus::System& system) {
      system.add_source("busy.asl", busy_source);
      system.add_agent("a", "busy.asl");
      system.add_agent("b", "busy.asl");
    });
  });
}

// The checksum is made to fit, so this tests what lies behind it.
TEST(Snapshots, WhateverTheyHoldIsRestoredOrRefused) {
  Recorded run;
  run.renew(1);
  run.system->load_project(depot);
  run.system->step(2500);
  const std::string content = snapshot::unpack(run.system->save());
  const std::size_t start = content.rfind(".asl");  // So that no path changes.
  int refusals = 0;
  check({.cases = 1500, .most_choices = 8}, [&](Choices& choices) {
    std::string changed = content;
    while (!choices.is_spent())
      changed[start + choices.below(content.size() - start)] =
          static_cast<char>(choices.below(128));
    try {
      run.system->restore(snapshot::pack(changed));
    } catch (const Error&) {
      ++refusals;
    }
  });
  EXPECT_GT(refusals, 100);
}

TEST(Snapshots, AWaitThatDoesNotFitItsIntentionIsRefusedBeforeItRuns) {
  Recorded run;
  run.renew(1);
  run.system->add_source("a.asl", "!a. !b. +!a <- .wait(100); +a. +!b <- .wait(x, 200, _); +b.");
  run.system->add_agent("a", "a.asl");
  run.system->step(50);
  const std::string content = snapshot::unpack(run.system->save());
  int refusals = 0;
  for (std::size_t index = content.rfind(".asl"); index < content.size(); ++index) {
    for (const char small : {'\0', '\2', '\4'}) {
      std::string changed = content;
      changed[index] = small;
      try {
        run.system->restore(snapshot::pack(changed));
        run.system->step(1000);
      } catch (const Error&) {
        ++refusals;
      }
    }
  }
  EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace conatus::engine::test
