#include <random>

#include "tests/game/support.h"

namespace conatus::test {
namespace {

constexpr const char* listener = R"(+at(X) <- .print("+", X).  -at(X) <- .print("-", X).)";

TEST(Removing, CancelsActionsAndFreesTheName) {
  GameHost host;
  Completion walk;
  host.library().action("game.walk", [&](const Completion& done) { walk = done; }, "");
  host.add("a", "!go. !wait. +!go <- game.walk. +!wait <- .wait(50); .print(late).");
  const AgentId id = host.id_of("a");
  host.frames(1);
  host.remove_agent("a");
  EXPECT_FALSE(host.has_agent("a"));
  EXPECT_EQ(error_of([&] { static_cast<void>(host.name_of(id)); }),
            "there is no agent with the id 1");
  EXPECT_EQ(error_of([&] { host.remove_agent("a"); }), "there is no agent named a");
  host.frames(10);
  EXPECT_TRUE(walk.is_cancelled());
  EXPECT_EQ(host.output, "");
  EXPECT_EQ(host.name_of(host.id_of(host.add_agent("a", "a.asl"))), "a");
}

TEST(Removing, WorksInTheMiddleOfARoundAndFromCallbacks) {
  for (const Clock clock : {Clock::simulated, Clock::game}) {
    for (std::uint64_t budget = 1; budget < 40; budget += 3) {
      Host host(clock);
      host.add_source("talker.asl",
                      "!go. +!go <- .broadcast(tell, hi); .print(hi); .wait(5); !go.");
      for (int count = 0; count < 6; ++count) host.add_agent("talker", "talker.asl");
      host.problems.clear();
      host.step(5, budget);
      for (const char* name : {"talker", "talker_5"}) host.remove_agent(name);
      host.on_print([&](std::string_view agent, std::string_view /*line*/) {
        if (agent == "talker_2" && host.has_agent("talker_2")) host.remove_agent("talker_2");
      });
      for (int frame = 0; frame < 5; ++frame) host.step(5);
      EXPECT_THAT(host.agents(), ElementsAre("talker_1", "talker_3", "talker_4"));
      EXPECT_EQ(host.problems, "");
    }
  }
}

TEST(Pausing, KeepsMailAndTimersForLater) {
  for (const Clock clock : {Clock::simulated, Clock::game}) {
    Host host(clock);
    host.add("a", "!go. +!go <- .wait(30); .print(woke). +hi <- .print(hi).");
    host.step(10);
    host.pause_agent("a");
    host.send("host", "a", "tell", "hi");
    for (int frame = 0; frame < 10; ++frame) host.step(10);
    EXPECT_EQ(host.output, "");
    host.resume_agent("a");
    host.step(0);
    EXPECT_EQ(host.output, "woke; hi");
  }
}

TEST(DroppingAGoal, ReachesItWhereverItIs) {
  for (const char* plans :
       {"+!go(_) <- .wait(1e6); .print(no).", "+!go(N) <- !go(N + 1).",
        "+!go(_) : .range(X, 1, 1e9) & X < 0.", "+!go(_) <- .range(X, 1, 1e9) & X < 0; .print(no).",
        "+!go(_) <- !search; .print(no). +!search : .range(X, 1, 1e9) & X < 0.",
        "+!go(_) <- for (.range(X, 1, 1e9) & X < 0) { .print(no) }."}) {
    GameHost host;
    host.add("a", std::string(plans) + "+!hi <- .print(hi).");
    host.add_goal("a", "go(1)");
    host.frames(3, 1000);
    EXPECT_EQ(host.drop_goal("a", "other"), 0) << plans;
    EXPECT_EQ(host.drop_goal("a", "go(_)"), 1) << plans;
    host.add_goal("a", "hi");
    EXPECT_EQ(host.step(10, 1000), Progress::idle) << plans;
    EXPECT_EQ(host.output + host.problems, "hi") << plans;
  }
}

TEST(Setting, ReplacesAndRaisesNoEventForTheSameValue) {
  GameHost host;
  host.add("a", listener);
  for (const auto& [value, changes] : {std::pair(1, true), {1, false}, {2, true}, {2, false}}) {
    EXPECT_EQ(host.set_percept("a", literal("at", value)), changes);
    host.frames(1);
  }
  EXPECT_EQ(host.output, "+1; -1; +2");
  EXPECT_EQ(host.all("a", "at(X)[source(percept)]"), "[2]");
}

TEST(Setting, AnAgentThatIsBehindHearsOnlyTheLatestValue) {
  for (const auto& [plans, heard] :
       {std::pair(listener, "-0; +99"), {"-at(X) <- .print(\"-\", X).", "-0"}}) {
    GameHost host;
    host.add("a", plans);
    host.set_percept("a", "at(0)");
    host.frames(1);
    host.output.clear();
    for (int value = 1; value < 100; ++value) host.set_percept("a", literal("at", value));
    host.frames(1);
    EXPECT_EQ(host.output, heard);
  }
}

TEST(Setting, EndsAWaitForTheValue) {
  GameHost host;
  host.add("a", R"(!near. !gone. !news.
      +!near <- .wait(at(X) & X > 2); .print(near).  +!gone <- .wait(not hp(9)); .print(hurt).
      +!news <- .wait({+ammo(0)}); .print(empty).)");
  for (int frame = 0; frame < 4; ++frame) {
    host.set_percept("a", literal("at", frame));
    host.set_belief("a", literal("hp", 9 - (frame / 2)));
    host.set_percept("a", literal("ammo", 1 - frame));
    host.frames(1);
  }
  EXPECT_EQ(host.output, "empty; hurt; near");
}

TEST(Setting, LeavesOtherKeysAndSourcesAlone) {
  GameHost host;
  host.add("a", "hp(orc, 1). hp(elf, 2). hp(imp, 3)[source(bob)].");
  EXPECT_TRUE(host.set_belief("a", "hp(orc, 2 + 3)", 1));
  EXPECT_FALSE(host.set_belief("a", "hp(elf, 2)", 1));
  EXPECT_EQ(host.all("a", "hp(_, X)"), "[2,3,5]");
  EXPECT_TRUE(host.set_percept("a", "hp(elf, 2)"));
  EXPECT_TRUE(host.set_belief("a", "hp(rat, 7)"));
  EXPECT_EQ(host.all("a", "hp(X, _)[source(self)]"), "[rat]");
  EXPECT_EQ(host.all("a", "hp(X, _)"), "[elf,imp,rat]");
  EXPECT_TRUE(host.set_percept("a", "hp(elf, 2)[sure]"));
  EXPECT_FALSE(host.set_percept("a", "hp(elf, 2)[sure]"));
  EXPECT_TRUE(host.set_percept("a", "hp(elf, 2)"));
  EXPECT_TRUE(host.query("a", "hp(_, _)[sure]").empty());
}

TEST(Setting, RefusesWhatIsNoValue) {
  GameHost host;
  host.add("a", "");
  EXPECT_THAT(error_of([&] { host.set_percept("a", "at(_)"); }),
              HasSubstr("cannot hold a variable"));
  EXPECT_THAT(error_of([&] { host.set_belief("a", Value("at(1)")); }), HasSubstr("the string"));
  EXPECT_EQ(error_of([&] { host.set_belief("a", "at(1)", 2); }),
            "at(1) has too few arguments for 2 to be keys");
  EXPECT_THAT(error_of([&] { host.set_percept("a", "at(1)[source(bob)]"); }),
              HasSubstr("has one source"));
}

TEST(Removal, TakesEveryMatchAndSaysHowMany) {
  GameHost host;
  host.add("a", std::string(listener) + " at(0)[source(bob)].");
  for (const char* percept : {"at(0)", "at(1)", "at(2)[sure]"}) host.add_percept("a", percept);
  host.add_belief("a", "at(3)");
  EXPECT_EQ(host.remove_percepts("a", "at(_)"), 3);
  EXPECT_EQ(host.all("a", "at(X)"), "[0,3]");
  host.frames(1);
  host.output.clear();
  EXPECT_EQ(host.remove_beliefs("a", "at(_)"), 2);
  EXPECT_EQ(host.remove_beliefs("a", "at(_)"), 0);
  host.frames(1);
  EXPECT_EQ(host.output, "-3; -0");
}

TEST(Batches, TakeTermsOrNumbers) {
  GameHost host;
  host.add("a", "+!hi <- .print(hi).");
  host.add("b", "");
  const std::vector<AgentId> ids = {host.id_of("a"), host.id_of("b")};
  EXPECT_EQ(host.update(std::vector<Update>{{ids[0], Change::add_goal, literal("hi")},
                                            {ids[1], Change::add_belief, literal("seen", 1)},
                                            {ids[1], Change::add_belief, literal("seen", 1)}}),
            2);
  const Prepared position = host.prepare("at(me, X, [Y, X])");
  EXPECT_THAT(position.variables(), ElementsAre("X", "Y"));
  EXPECT_EQ(host.update(Change::set_percept, position, ids, std::vector<double>{1, 2, 3, 4}), 2);
  EXPECT_EQ(host.update(Change::set_percept, position, ids, std::vector<double>{1, 2, 5, 6}), 1);
  EXPECT_EQ(host.all("b", "at(_, _, X)"), "[[6,5]]");
  EXPECT_EQ(host.update(Change::remove_percepts, host.prepare("at(_, _, _)"), ids, {}), 2);
  host.frames(1);
  EXPECT_EQ(host.output, "hi");

  EXPECT_EQ(error_of([&] { host.update(Change::set_percept, position, ids, {}); }),
            "2 agents and 2 variables need 4 numbers, but got 0");
  EXPECT_EQ(error_of([&] { GameHost().update(Change::set_percept, position, {}, {}); }),
            "another system has prepared this term");
}

// The batch writes numbers in place where it can, and set_percept never does.
TEST(Batches, HaveTheEffectOfSingleUpdatesWhateverComesBetween) {
  std::array<GameHost, 2> hosts;
  const std::array<std::string, 3> names = {"a", "b", "c"};
  for (GameHost& host : hosts) {
    for (const std::string& name : names) {
      host.add(name, R"(+!show <- .findall(at(K, X, Y), at(K, X, Y), All); .print(All).
          +!await <- .wait(at(_, 3, _)); .print(three).  +!forget <- .abolish(at(_, _, _)).
          +!keep : at(K, X, Y) <- .findall(B, .belief(B) & B = at(_, _, _), L); .wait(30); .print(L).
          +!keep.  +!other <- .abolish(at(_, _, _)); +at(you, 0, 0)[source(percept)].)");
    }
  }
  const Prepared position = hosts[0].prepare("at(me, X, Y)");
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int frame = 0; frame < 1500; ++frame) {
    const std::string& name = names.at(random() % 3);
    const std::size_t choice = random() % 24;
    for (GameHost& host : hosts) {
      constexpr std::array goals = {"show", "show", "await", "forget", "keep", "other"};
      if (choice < goals.size()) host.add_goal(name, goals.at(choice));
      if (choice == 6) host.set_percept(name, "at(me, far, away)");
      if (choice == 7 && frame % 5 == 0) host.restore(host.save());
      if (choice != 8) continue;
      host.remove_agent(name);
      host.add_agent(name, name + ".asl");
    }
    std::vector<AgentId> ids;
    std::vector<double> numbers;
    std::size_t changed = 0;
    for (const std::string& each : names) {
      ids.push_back(hosts[0].id_of(each));
      const auto x = static_cast<double>(random() % 5);
      numbers.insert(numbers.end(), {x, 7});
      changed += hosts[1].set_percept(each, literal("at", Atom{"me"}, x, 7)) ? 1U : 0U;
    }
    ASSERT_EQ(hosts[0].update(Change::set_percept, position, ids, numbers), changed) << frame;
    for (GameHost& host : hosts) host.frames(1);
  }
  EXPECT_THAT(hosts[0].output, HasSubstr("three"));
  EXPECT_EQ(hosts[0].output + hosts[0].problems, hosts[1].output);
}

TEST(PreparedQueries, TakeInputsAndOutlastARestore) {
  GameHost host;
  host.add("a", "hp(orc, 4). hp(elf, 9). hp(imp, 1).");
  const Prepared stronger = host.prepare("Least = Least & hp(Who, N) & N > Least & not hp(_, 0)");
  host.restore(host.save());
  const AgentId id = host.id_of("a");
  const std::vector<Value> three = {3};
  EXPECT_THAT(host.ask(id, stronger, three),
              ElementsAre(ElementsAre(Atom{"orc"}, 4), ElementsAre(Atom{"elf"}, 9)));
  EXPECT_EQ(host.ask(id, stronger, three, 1).size(), 1);
  EXPECT_THAT(error_of([&] { static_cast<void>(host.prepare("hp(")); }), HasSubstr("cannot read"));
}

TEST(Ids, StayExactThroughPlansMailAndSnapshots) {
  constexpr Id id = {0x8000'0000'0000'1235};
  GameHost host;
  std::vector<Id> hit;
  host.library().action("game.hit(+Who)", [&](Id target) { hit.push_back(target); }, "");
  host.add("a", "+sees(Who) <- .send(b, achieve, hit(Who)).");
  host.add("b", "+!hit(Who) <- game.hit(Who).");
  host.add_percept("a", literal("sees", id));
  host.add_percept("a", literal("sees", Id{id.number + 1}));
  host.restore(host.save());
  host.frames(1);
  EXPECT_THAT(hit, ElementsAre(id, Id{id.number + 1}));
  EXPECT_EQ(Value::parse(Value(id).to_source()).id(), id);
  for (const char* other : {"id(1.5, 0)", "id(-1, 0)", "id(0, 4294967296)", "id(a, 0)", "7"})
    EXPECT_EQ(Value::parse(other).id(), std::nullopt) << other;
}

TEST(ProblemRecords, NameTheAgentThePlaceAndTheKind) {
  GameHost host;
  std::vector<std::string> seen;
  host.on_report([&](const Problem& each) {
    EXPECT_THAT(each.text, HasSubstr(each.message));
    seen.push_back(each.kind + " " + each.agent + " " + each.file + ":" +
                   std::to_string(each.line) + ":" + std::to_string(each.column));
  });
  host.add("a", "!go.\n+!go : .nth(1, [], _).\n+!go <- !no(1).\n+!no(2).");
  host.frames(1);
  EXPECT_NE(error_of([&] { host.add("b", "\n+!go <- ) ."); }), "no error");
  EXPECT_THAT(seen,
              ElementsAre(testing::StartsWith("condition a a.asl:2:"), "no_applicable a a.asl:3:10",
                          testing::StartsWith("source  b.asl:2:")));
}

TEST(FileReader, GivesAProjectItsSourcesAndItsWorld) {
  std::map<std::string, std::string> pack = {
      {"pack/level.mas2j", R"(MAS level { environment: world("room.toml") agents: a ai/a.asl; })"},
      {"pack/room.toml",
       "version = 2\n[classes]\nbox = {}\n[[objects]]\nclass = 'box'\nat = [1, 2]"},
      {"pack/ai/a.asl", "\xEF\xBB\xBF{include(\"words.asl\")}\r\n+!say <- !word."},
      {"pack/ai/words.asl", "+!word : world.position(box, At) <- .print(At)."}};
  GameHost host;
  host.set_file_reader([&](const std::string& path) -> std::optional<std::string> {
    if (path == "pack/torn.asl") throw Error("the pack is damaged");
    return pack.contains(path) ? std::optional(pack.at(path)) : std::nullopt;
  });
  host.load_project("pack/level.mas2j");
  host.add_goal("a", "say");
  host.frames(1);
  EXPECT_EQ(host.reload(), 0);
  host.restore(host.save());
  pack["pack/ai/words.asl"] = "+!word <- .print(new).";
  EXPECT_EQ(host.reload(), 1);
  host.add_goal("a", "say");
  host.frames(1);
  EXPECT_EQ(host.output, "[1,2]; new");
  EXPECT_THAT(error_of([&] { host.add_agent("b", "torn.asl"); }),
              HasSubstr("cannot read pack/torn.asl: the pack is damaged"));
  EXPECT_THAT(error_of([&] { host.add_agent("b", "none.asl"); }),
              HasSubstr("cannot find none.asl"));
}

TEST(Allocator, CannotChangeOnceItHasBeenUsed) {
  GameHost().add("a", "");
  EXPECT_THAT(error_of([] { set_allocator(*std::pmr::new_delete_resource()); }),
              HasSubstr("before any other use"));
}

}  // namespace
}  // namespace conatus::test
