// Saving, restoring and reloading, as a host does them.
#include <conatus/conatus_c.h>

#include <deque>
#include <set>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

// It takes a second over each action, and counts them.
class Oven : public Environment {
 public:
  explicit Oven(World& world) : world_(&world) {
    world.print("the oven is lit");
    world.add_percept("baked(0)");
  }

  void act(const std::string& /*agent*/, const Value& /*action*/, Completion done) override {
    trays_.push_back(std::move(done));
    world_->wake_after(1000, "ring");
  }
  void woken(const Value& /*token*/) override {
    world_->remove_percept("baked(_)");
    world_->add_percept(literal("baked", ++baked_));
    trays_.front().succeed();
    trays_.pop_front();
  }

 protected:
  World* world_;
  std::deque<Completion> trays_;
  int baked_ = 0;
};

struct SavedOven : Oven {
  using Oven::Oven;
  void archive(Archive& state) override { state(trays_, baked_); }
};

struct ForgetfulOven : Oven {
  using Oven::Oven;
  void archive(Archive& state) override { state(baked_); }
};

template <typename Kind>
struct Bakery : Host {
  Bakery() {
    library().environment("oven", [](World& world) { return std::make_unique<Kind>(world); }, "");
  }
  void open() {
    set_environment("oven");
    add("a", "!go. +!go <- bake; bake; bake; .print(done). +baked(N) <- .print(N).");
    step(1500);
  }
};

struct Purse {
  double coins = 0;
  std::shared_ptr<Purse> partner;

  void archive(Archive& state) { state(coins, partner); }
};

void declare_purses(Library& library) {
  library.action(
      "t.earn(-Coins)", [](Context& caller) { return ++caller.state<Purse>().coins; }, "");
  library.action("t.purse(-Purse)", [] { return std::make_shared<Purse>(); }, "");
  library.action(
      "t.put(+Purse, -Coins)", [](const std::shared_ptr<Purse>& purse) { return ++purse->coins; },
      "");
}

TEST(Snapshot, RestoringARunningSystemGoesBackInMidPlan) {
  Host host;
  host.add("a", "!go. +!go <- +reward(5); .wait(100); .print(paid). +reward(N) <- .print(N).");
  host.step(50);
  const std::string saved = host.save();
  host.add("b", "");
  host.run();
  host.restore(saved);
  EXPECT_EQ(host.now(), 50);
  EXPECT_THAT(host.agents(), ElementsAre("a"));
  host.run();
  EXPECT_EQ(host.output, "5; paid; paid");
}

TEST(Snapshot, HoldsAnEnvironmentWithItsActionsTimersAndPercepts) {
  Bakery<SavedOven> first;
  first.open();
  Bakery<SavedOven> second;
  second.restore(first.save());
  second.run();
  EXPECT_EQ(first.output, "environment: the oven is lit; 0; 1");
  EXPECT_EQ(second.output, "2; done; 3");
  EXPECT_EQ(second.now(), 3000);
}

TEST(Snapshot, WhatCannotBeSavedIsNamed) {
  Bakery<Oven> no_hook;
  no_hook.open();
  EXPECT_EQ(error_of([&] { return no_hook.save(); }),
            "cannot save the run: the environment oven: it does not define archive()");
  no_hook.run();
  EXPECT_THAT(no_hook.output, HasSubstr("done; 3"));

  Bakery<ForgetfulOven> forgetful;
  forgetful.open();
  EXPECT_THAT(error_of([&] { return forgetful.save(); }), HasSubstr("agent a: it waits for bake"));

  const auto refusal = [](const std::string& body) {
    Host host;
    Completion kept;
    declare_purses(host.library());
    host.library().action("t.slow", [&](Completion done) { kept = std::move(done); }, "");
    host.library().action(
        "t.each(-N)",
        []() -> Answers<int> {
          co_yield 1;
          co_yield 2;
        },
        "");
    host.add("a", "!go. +!go <- " + body + "; .wait(100).");
    host.step(1);
    return error_of([&] { return host.save(); });
  };
  EXPECT_THAT(refusal("t.earn(_)"),
              ::testing::ContainsRegex("agent a: .*needs library.state<.*Purse>"));
  EXPECT_THAT(refusal("t.purse(P); +has(P)"),
              ::testing::ContainsRegex("agent a: it holds a .*Purse"));
  EXPECT_THAT(refusal("t.slow"), HasSubstr("agent a: it waits for t.slow"));
  EXPECT_THAT(refusal("for (t.each(N)) { .wait(10) }"), HasSubstr("agent a: a loop over t.each"));
}

TEST(Snapshot, DeclaredStateAndObjectsKeepTheirIdentity) {
  Host host;
  int visits = 0;
  declare_purses(host.library());
  host.library().state<Purse>("t.purse");
  host.library().state("t.visits", [&](Archive& state) { state(visits); });
  host.add("b", "+has(P) <- .wait(20); t.put(P, N); .print(N).");
  host.add("a", R"(!go. +!go <- t.earn(_); t.purse(P); t.put(P, _); .send(b, tell, has(P));
                                .wait(10); t.earn(E); t.put(P, N); t.purse(Q); P < Q; .print(E, N).)");
  host.step(5);
  visits = 3;
  const std::string saved = host.save();
  host.run();
  visits = 4;
  host.restore(saved);
  host.run();
  EXPECT_EQ(host.output, "22; b: 3; 22; b: 3");
  EXPECT_EQ(visits, 3);
}

TEST(Snapshot, ASlowActionGoesOnIfItsLibraryKeepsItsCompletion) {
  Completion kept;
  const auto declare = [&](Host& host) {
    host.library().action("t.ask(-Reply)", [&](Completion done) { kept = std::move(done); }, "");
    host.library().state("t.asked", [&](Archive& state) { state(kept); });
  };
  Host first;
  Host second;
  declare(first);
  declare(second);
  first.add("a", "!go. +!go <- t.ask(R); .print(R).");
  EXPECT_EQ(first.step(1), Progress::waiting);
  second.restore(first.save());
  kept.succeed(42);
  second.run();
  EXPECT_EQ(second.output, "42");
}

TEST(Snapshot, OneThatCannotBeUsedChangesNothing) {
  Bakery<SavedOven> bakery;
  bakery.open();
  const std::string saved = bakery.save();
  Host host;
  host.add("a", "!go. +!go <- .wait(10); .print(alive).");
  EXPECT_THAT(error_of([&] { host.restore(saved); }), HasSubstr("declares the environment oven"));
  for (std::size_t index = 0; index < saved.size(); ++index) {
    std::string changed = saved;
    changed[index] ^= 0x10;
    EXPECT_THAT(error_of([&] { bakery.restore(changed); }), HasSubstr("cannot restore")) << index;
    EXPECT_THAT(error_of([&] { bakery.restore(saved.substr(0, index)); }),
                HasSubstr("cannot restore"));
  }
  host.run();
  bakery.run();
  EXPECT_EQ(host.output, "alive");
  EXPECT_THAT(bakery.output, HasSubstr("0; 1; 2; done; 3"));
}

TEST(Snapshot, AnotherSeedBranches) {
  Host host;
  host.add("a", "!go. +!go <- .wait(10); .random(R); .print(R).");
  host.step(1);
  const std::string saved = host.save();
  const auto draw = [&](std::optional<std::uint64_t> seed) {
    host.restore(saved, seed);
    host.output.clear();
    host.run();
    return host.output;
  };
  EXPECT_EQ(draw({}), draw(1));
  EXPECT_EQ(draw(2), draw(2));
  EXPECT_EQ(std::set({draw(1), draw(2), draw(3)}).size(), 3);
}

TEST(Snapshot, OneLeavesNoLimitOrThinkTimeForTheNext) {
  Host slow;
  slow.set_think_time(7);
  slow.set_limit("depth", 5);
  Host deep;
  deep.add("a", "!down(9). +!down(0) <- .print(bottom). +!down(N) <- !down(N - 1); true.");
  Host host;
  host.restore(slow.save());
  host.restore(deep.save());
  host.run();
  EXPECT_EQ(host.output, "bottom");
  EXPECT_EQ(host.now(), 0);
  slow.restore(deep.save());
  slow.run();
  EXPECT_THAT(slow.problems, HasSubstr("depth=5"));
}

TEST(Snapshot, AHookThatRestoresOtherFieldsIsNamed) {
  int gold = 1;
  int lives = 2;
  int level = 3;
  Host old;
  old.library().state("game.hero", [&](Archive& state) { state(gold, lives); });
  old.library().state("game.map", [&](Archive& state) { state(level); });
  Host host;
  host.library().state("game.hero", [&](Archive& state) { state(gold); });
  host.library().state("game.map", [&](Archive& state) { state(level, lives); });
  EXPECT_THAT(error_of([&] { host.restore(old.save()); }),
              HasSubstr("game.hero: it restores other fields than were saved"));
}

TEST(Snapshot, IsNotForCallbacks) {
  Host host;
  host.library().action("t.save", [&] { return !host.save().empty(); }, "");
  EXPECT_THAT(host.result_of("t.save"), HasSubstr("cannot be called while the system is running"));
}

TEST(Snapshot, InC) {
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 1, 1);
  struct Level {
    double height = 3;
    std::string name = "cave";
  } level;
  const auto archive_level = [](void* user, conatus_archive* archive) {
    Level& own = *static_cast<Level*>(user);
    const void* bytes = own.name.data();
    std::size_t size = own.name.size();
    if (conatus_archive_number(archive, &own.height) < 0 ||
        conatus_archive_bytes(archive, &bytes, &size) < 0)
      return -1;
    if (conatus_archive_is_restoring(archive) == 1)
      own.name.assign(static_cast<const char*>(bytes), size);
    return 0;
  };
  ASSERT_EQ(conatus_declare_state(conatus_library_of(system), "level", archive_level, &level), 0);
  conatus_add_source(system, "a.asl", "at(1).");
  conatus_add_agent(system, "a", "a.asl");
  std::size_t size = 0;
  const void* saved = conatus_save(system, &size);
  ASSERT_NE(saved, nullptr) << conatus_error(system);
  conatus_remove_belief(system, "a", "at(1)");
  level = {9, "tower"};
  EXPECT_EQ(conatus_restore(system, saved, size - 1), -1);
  EXPECT_STREQ(conatus_error(system), "cannot restore the snapshot: it is damaged or cut short");
  EXPECT_EQ(conatus_restore_with_seed(system, saved, size, 2), 0);
  EXPECT_EQ(conatus_query(system, "a", "at(1)", 0, nullptr, nullptr), 1);
  EXPECT_EQ(std::pair(level.height, level.name), std::pair(3.0, std::string("cave")));
  conatus_add_source(system, "a.asl", "here :- at(1).");
  EXPECT_EQ(conatus_reload(system), 1);
  EXPECT_EQ(conatus_query(system, "a", "here", 0, nullptr, nullptr), 1);
  conatus_destroy(system);
}

}  // namespace
}  // namespace conatus::test
