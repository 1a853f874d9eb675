#include "tests/world/workshop.h"

namespace conatus::test {
namespace {

constexpr const char* order_a_bolt = "order(bolt, _)";
constexpr const char* take_an_order = "claim(O); O = order(_, C, _); go(C); attend(O); go(lathe); ";

TEST(WorldActions, APollSeesSomebodyInTheMiddleOfAWalk) {
  for (const std::string look :
       {"while (world.distance(x, Start) < 2) {}", ".wait(world.distance(x, Start) >= 2)"}) {
    Workshop world;
    world.actor("x", "world.position(x, [X, Y]); go([X + 8, Y])");
    world.actor("a", "world.position(x, Start); " + look +
                         "; .print(math.round(world.distance(x, Start) * 10))");
    world.run();
    EXPECT_EQ(world.output, "20") << look;
  }
}

TEST(WorldActions, AnOrderGoesFromItsClientToAMachineAndBack) {
  Workshop world;
  world.actor("x", "order(bolt, O); .wait(world::holding(O)); !now; consume(O); !now; leave");
  world.actor("a", take_an_order +
                       std::string(R"(queue(lathe); occupy(lathe); load(lathe, O); release(lathe);
      pick(O); go(x); give(O, x); !try(give(O, x)); ?world::served(N); .print(N, " ", world.time_spent(a, use)))"));
  EXPECT_EQ(world.result(), "x: 22; not_held(order(1,x,bolt)); 1 10; x: 23");
}

TEST(WorldActions, AnUnmetPreconditionGivesAReasonAndChangesNothing) {
  Workshop world;
  world.actor("a",
              R"(!try(occupy(lathe)); !try(go(moon)); !try(fly); !try(go(b)); !try(queue(crate));
      !try(order(stool, _)); !try(sit(stool)); !try(enter); go(crate); pick(bolt1); pick(bolt2); !try(pick(bolt3));
      ?world::count(crate, N); .print(N); put(bolt1, crate); !try(put(bolt1, crate)); leave; !try(go(crate)))");
  world.actor("stranger", "!try(go(crate)); become(client); enter; go([1, 0]); !now");
  EXPECT_EQ(world.result(),
            "too_far(lathe); stranger: not_an_actor(stranger); unknown_object(moon); "
            "unknown_action(fly,0); absent(b); "
            "not_a_resource(crate); not_supplied(stool); too_far(stool); present(a); stranger: 1; "
            "full(a); 1; "
            "not_held(bolt1); absent(a)");
}

TEST(WorldActions, AnAnswerThatCouldNotUnifyIsRefusedFirst) {
  Workshop world;
  world.actor("x",
              "!try(order(bolt, mine)); leave; !try(enter(stool, sofa)); "
              ".print(.count(world::waiting(_) | world::present(_)))");
  EXPECT_EQ(world.result(), "x: not_a_variable(mine); x: not_a_variable(sofa); x: 0");
}

TEST(WorldActions, OnlyNearActorsSeeWhatAContainerHolds) {
  Workshop world;
  world.actor("a", "!look; go([7, 0]); !look; go([0, 0]); !look",
              "+!look : world::count(crate, N) <- .print(N, .count(world::in(_, crate))).");
  EXPECT_EQ(world.result(), "30; 33; 30");
}

TEST(WorldActions, APositionChangesOnceALegAndADroppedWalkStopsWhereItIs) {
  Workshop world;
  world.actor("a",
              "go([8, 0]) ||| (.wait(3000); world.position(a, P); .print(P)); go([3, 1]); !now");
  world.actor("b", "true", "+world::at(a, X, Y) <- .print([X, Y]).");
  EXPECT_EQ(world.result(), "b: [0,0]; [3,0]; b: [3,0]; 4; b: [3,1]");
}

TEST(WorldActions, AQueueIsInOrderAndForgetsThoseWhoGiveUpOrDie) {
  Workshop world;
  world.actor("a", "go(lathe); occupy(lathe); .wait(20000); .kill_agent(a)");
  world.actor("b",
              "go(lathe); !try(occupy(lathe)); queue(lathe) ||| .wait(9000); .wait(1000); "
              "?world::queue(lathe, Q); .print(Q)");
  world.actor("c", "go(lathe); queue(lathe); occupy(lathe); !now");
  EXPECT_EQ(world.result(), "b: taken(lathe); b: [c]; c: 22");
}

TEST(WorldActions, APlaceHoldsOneActorUntilItLeaves) {
  Workshop world;
  world.actor("a", "reserve(stool); go(stool); sit(stool); .wait(1000); .kill_agent(a)");
  world.actor(
      "b",
      ".wait(1); !try(reserve(stool)); .wait(not world::taken(stool, _)); reserve(stool); !now");
  EXPECT_EQ(world.result(), "b: taken(stool); b: 3");
}

TEST(WorldActions, AChatStopsBothWalkersButNotAMachine) {
  Workshop world;
  world.actor("x", order_a_bolt);
  world.actor("a", take_an_order + std::string("occupy(lathe); load(lathe, O); meet(c, 60); !now; "
                                               "chat(c) |&| (release(lathe); !now)"));
  world.actor("c", ".wait(10000); go([6, 2]); go([-1, 2]); !now; !try(chat(x))");
  EXPECT_EQ(world.result(), "16.5; 18; c: 23; c: too_far(x)");
}

TEST(WorldActions, AMeetingThatNeverHappensExpires) {
  Workshop world;
  world.actor("a", "!try(meet(c, 5)); !now");
  world.actor("c", "true");
  EXPECT_EQ(world.result(), "missed; 5.25");
}

TEST(WorldActions, NoiseCountsEveryoneAndNeighboursMore) {
  Workshop world(workshop_file + "[settings]\nnoise_limit = 22");
  world.actor("a", "true", "+world::noise(Level) <- world.noise(a, Level); .print(Level).");
  world.actor("b", ".wait(1000); go([2, 0])");
  EXPECT_EQ(world.result(), "high; low");
}

TEST(WorldActions, WhatADeadWorkerOwnedAndCarriedWaitsForAnother) {
  Workshop world;
  world.actor("x", order_a_bolt);
  world.actor(
      "a",
      take_an_order +
          std::string("occupy(lathe); load(lathe, O); release(lathe); pick(O); .kill_agent(a)"));
  world.actor("b", "claim(O); ?world::owns(O, EnvironmentHost); .print(EnvironmentHost); !now");
  EXPECT_EQ(world.result(), "b: shelved(lathe); b: 18");
}

TEST(WorldActions, AHostAddsActionsAndWalksTheActors) {
  Host host;
  SemanticLayer* layer = nullptr;
  std::vector<std::string> walks;
  host.library().environment(
      "mine",
      [&](World& world) {
        auto made = std::make_unique<SemanticLayer>(world, "w.toml");
        layer = made.get();
        layer->add_effect("polished", [&](const Value& effect) {
          layer->set_property(effect[0].text(), "gloss", 9);
        });
        layer->add_action(
            "polish", 1,
            [&](const std::string& actor, const Value& action, const Completion& done) {
              if (!layer->is_a(action[0].text(), "metal")) return done.fail(Atom{"not_metal"});
              layer->spend(actor, 3, literal("polished", action[0]), done);
            });
        layer->set_mover([&](const std::string& actor, const std::vector<Point>& route) {
          walks.push_back(actor + std::to_string(route.size()));
        });
        return made;
      },
      "");
  host.add_source("w.toml", workshop_file);
  host.set_environment("mine");
  host.add(
      "a",
      R"(!g. +!g <- polish(bolt1); world.property(bolt1, gloss, G); .print(G, " ", conatus.seconds);
      go(stool); world.position(a, P); .print(P); go(crate). -!g[env_failure_reason(R)] <- .print(R).)");
  host.step(60'000);
  layer->move("a", {1, 0});
  EXPECT_EQ(layer->position("a").x, 1);
  EXPECT_EQ(host.output, "9 3");
  layer->end_walk("a", true);
  host.step(1000);
  layer->end_walk("a", false);
  host.step(1000);
  EXPECT_EQ(host.output, "9 3; [2,0]; no_route([9,0])");
  EXPECT_THAT(walks, ElementsAre("a1", "a1", "a0"));
  EXPECT_THAT(error_of([&] { layer->set_property("a", "speed", 0); }), HasSubstr("built in"));
}

// An environment of the host's own that is a semantic layer.
struct Studio : Host {
  explicit Studio(const std::string& file) {
    add_source("w.toml", file);
    library().environment(
        "studio",
        [this](World& world) {
          auto made = std::make_unique<SemanticLayer>(world, "w.toml");
          layer = made.get();
          return made;
        },
        "A semantic layer.");
    set_environment("studio");
  }

  SemanticLayer* layer = nullptr;
};

TEST(Hosts, AWaiterWhoseWalkFailsTriesAgain) {
  Studio studio(workshop_file);
  std::vector<std::string> walkers;
  studio.layer->set_mover([&](const std::string& actor, const std::vector<Point>& route) {
    if (!route.empty()) walkers.push_back(actor);
  });
  studio.add("a", R"({include("conatus/worker.asl")})");
  studio.add("x", "!g. +!g <- world::order(bolt, O); .wait(world::holding(O)); .print(served).");
  int walks = 0;
  for (int second = 0; second < 60; ++second) {
    studio.step(1000);
    // The first of every two fails.
    for (const std::string& actor : std::exchange(walkers, {}))
      studio.layer->end_walk(actor, walks++ % 2 == 1);
  }
  EXPECT_EQ(studio.output + studio.problems, "x: served");
  EXPECT_EQ(walks, 6);
}

TEST(Hosts, AWaiterInAnotherEnvironmentSaysWhatItNeeds) {
  struct Obliging : Environment {
    void act(const std::string& /*agent*/, const Value& /*action*/, Completion done) override {
      done.succeed();
    }
  };
  Host host;
  host.library().environment(
      "obliging", [](World& /*world*/) { return std::make_unique<Obliging>(); },
      "Every action succeeds.");
  host.set_environment("obliging");
  host.add("a", R"({include("conatus/waiter.asl")})");
  host.step(1000);
  EXPECT_THAT(host.problems, testing::HasSubstr("it needs `environment: world("));
}

// Its actions, effects and mover are added as it is made, and so again when it is restored.
struct Forge : Host {
  explicit Forge(bool has_mover = true) {
    add_source("w.toml", R"(version = 2
        objects = [{ name = "a", class = "actor", at = [0, 0] }])");
    library().environment(
        "forge",
        [this, has_mover](World& world) {
          auto made = std::make_unique<SemanticLayer>(world, "w.toml");
          layer = made.get();
          layer->add_effect("heated", [this](const Value& effect) { heat += effect[0].number(); });
          layer->add_action("heat", 1, [this](const auto& actor, const auto& action, auto done) {
            layer->spend(actor, 3, literal("heated", action[0]), std::move(done));
          });
          layer->add_action("rest", 0, [this](const auto& actor, const auto&, auto done) {
            layer->spend(actor, 3, std::move(done), [this] { heat = 0; });
          });
          if (has_mover) layer->set_mover([](const auto& /*actor*/, const auto& /*route*/) {});
          return made;
        },
        "A semantic layer.");
  }

  SemanticLayer* layer = nullptr;
  double heat = 0;
};

TEST(Hosts, EffectsAndWalksOutliveASave) {
  Forge first;
  first.set_environment("forge");
  first.add("a", "!g. +!g <- heat(7); go([5, 0]); .print(there); rest.");
  first.step(1000);
  Forge second;
  second.restore(first.save());
  second.step(3000);
  EXPECT_EQ(second.heat, 7);

  const std::string walking = second.save();
  EXPECT_THAT(error_of([&] { Forge(false).restore(walking); }), HasSubstr("call set_mover"));
  first.restore(walking);
  first.layer->end_walk("a", true);
  first.step(1000);
  EXPECT_EQ(first.output + first.problems, "there");
  EXPECT_THAT(error_of([&] { static_cast<void>(first.save()); }), HasSubstr("give it an effect"));
  first.step(3000);
  EXPECT_FALSE(first.save().empty());
}

TEST(Hosts, ChangeObjectsAndPostJobs) {
  Studio studio(R"(version = 2
      objects = [{ name = "a", class = "actor", at = [0, 0] }, { class = "resource", at = [90, 0] }]
      settings = { avoidance = false }
      jobs.polish.steps = [{ name = "rub", at = "resource", time = 5 }])");
  SemanticLayer& layer = *studio.layer;
  studio.add("a", R"({include("conatus/worker.asl")}
                     +!task::on(done(step(job(N, _, _), _))) <- .print(N, " ", conatus.seconds).)");
  const std::string bench = layer.add_object("", "resource", {30, 0});
  layer.move_object(bench, {3, 0});
  layer.cancel_job(layer.post_job("polish"));
  static_cast<void>(layer.post_job("polish", {literal("priority", 1)}));
  studio.step(4000);
  layer.remove_object(bench);  // In the middle of the step, which starts again at the other.
  studio.step(200'000);
  EXPECT_EQ(studio.output + studio.problems, "2 96");
  EXPECT_EQ(studio.metrics().at("jobs_done"), 1);
  EXPECT_THROW(layer.remove_object("a"), Error);
  EXPECT_THROW(static_cast<void>(layer.post_job("other")), Error);
}

}  // namespace
}  // namespace conatus::test
