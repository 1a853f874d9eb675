#include "tests/world/workshop.h"

namespace conatus::test {
namespace {

// Auctioneer a1 and two bidders, of which a2 wins ties. Each argument is AgentSpeak for one agent.
std::string auction(const std::string& rule, const std::string& first, const std::string& second,
                    const std::string& third) {
  const std::string library =
      R"({include("conatus/social.asl")} social::utility(Kind, _, 1) :- default::likes(Kind). )";
  Host host;
  host.add("a1", library + first + " social::rule(_, " + rule + R"(). !g.
      +!g <- !social::auction(t, none, [a1, a2, a3], outcome(_, Winner, Partner));
             ?social::balance(Balance); .print(Winner, " ", Partner, " ", Balance).)");
  if (second != "dead") host.add("a2", library + second);
  host.add("a3", library + third);
  host.step(1000);
  return host.output + host.problems;
}

TEST(Auctions, TheVectorsOfTheModelHold) {
  const std::string both = "likes(internal). likes(external).";
  EXPECT_EQ(auction("performance", "", "", ""), "a1: a1 none 0");
  EXPECT_EQ(auction("performance", "", "likes(performance).", "likes(performance)."),
            "a1: a2 none -1");
  EXPECT_EQ(auction("social", "", "", ""), "a1: a1 none 0");
  EXPECT_EQ(auction("social", "", "likes(internal).", "likes(external)."), "a1: a1 a3 0");
  EXPECT_EQ(auction("social", "social::favours(a3, 2, 0).", both, "likes(internal)."),
            "a1: a3 a3 1");
  EXPECT_EQ(auction("social", "social::favours(a2, 1, 0). social::favours(a3, 1, 4).",
                    "likes(internal).", "likes(external)."),
            "a1: a1 a3 -2");
}

TEST(Auctions, TheWeightsAreThoseOfTheVectors) {
  Host host;
  host.add("a",
           R"({include("conatus/social.asl")} social::favours(a2, 1, 0). social::favours(a3, 1, 4).
      !g. +!g <- !show; +social::weighting(printed); !show; -+social::weighting(none); !show.
      +!show : social::weighed(t, [bid(a3, t, 0, 0, 0), bid(a2, t, 0, 0, 0)], [a2, a3],
                               [bid(a2, _, _, _, I, _), bid(a3, _, _, _, _, E)])
        <- .print(I, " ", E).)");
  host.run();
  EXPECT_EQ(host.output, "2 2.5; 0.5 0.4; 1 1");
}

TEST(Auctions, TheAuctioneerWinsATieThatItIsIn) {
  EXPECT_EQ(auction("performance", "likes(performance).", "likes(performance).", ""),
            "a1: a1 none 0");
}

TEST(Auctions, NeitherADeadNorASilentBidderBlocksOne) {
  EXPECT_EQ(auction("performance", "", "dead", "likes(performance)."), "a1: a3 none -1");
  EXPECT_EQ(auction("performance", "", "+!kqml_received(_, _, _, _).", "likes(performance)."),
            "a1: a3 none -1");
}

TEST(Auctions, AHostCanReplaceANativeUtility) {
  Host host;
  host.library().action(
      "social.performance(+Call, +Status, +AsPrinted, ?Utility)",
      [](const Context& caller, const Value&, const Value&, bool) {
        return caller.agent() == "b" ? 0.7 : 0.2;
      },
      "", Touches::local);
  host.add_source("w.toml", workshop_file);
  host.set_environment(R"(world("w.toml"))");
  const std::string libraries = R"({include("conatus/task.asl")} {include("conatus/social.asl")})";
  host.add("a",
           libraries + "!g. +!g <- !social::auction(t, none, [a, b], Outcome); .print(Outcome).");
  host.add("b", libraries);
  host.run();
  EXPECT_EQ(host.output + host.problems, "outcome(performance,b,none)");
}

TEST(Auctions, SociabilityRegulatesItselfWithinBounds) {
  Host host;
  EXPECT_EQ(host.result_of(
                R"(.print([social.regulated(0.25, 1.25, 0.25, 0.375), social.regulated(0, 9, 0, 0),
                                      social.regulated(0.1, 0, 0, 0), social.regulated(1, 2, 0, 0)]))"),
            "[0.5,0.25,0,1]");
}

TEST(Tasks, AHookWhoseContextFailsIsPassedOver) {
  Workshop world;
  world.actor("x", "order(bolt, O); .wait(world::holding(O)); !now");
  world.actor("a",
              "!task::choose(attend(O)); !task::attend(O); !task::delegate(O); "
              "!task::choose(use(O, R)); !task::use(O, R); !task::choose(_); !task::give",
              R"({include("conatus/task.asl")} my::mood(good).
      +!task::allocate(_, _) : my::mood(bad) <- .fail.
      +!task::on(taken(_)) : never & 1 < 2 <- .fail.
      +!task::on(served(order(N, _, _))) : my::mood(good) & N == 1 <- .print(served).
      +!task::on(made(_, _)) : my::mood(good) <- .print(made).)");
  EXPECT_EQ(world.result(), "made; x: 22; served");
}

TEST(Dialogues, EveryRowOfTheTableIsPlayed) {
  const std::string use = "use(order(1, x, bolt), lathe)";
  const auto dialogue = [&](const std::string& outcome, const std::string& before, bool is_noisy) {
    Workshop world(workshop_file + (is_noisy ? "[settings]\nnoise_limit = 1" : ""));
    const std::string library = R"({include("conatus/conversation.asl")} conversation::aloud(_).
        conversation::wording(Act, Name) :- Act =.. [Atom, _, _] & .concat("", Atom, Name).)";
    world.actor(
        "a", before + "; !conversation::negotiate(" + use + ", outcome(" + outcome + "), [a, b])",
        library + " task::asking(order(1, x, bolt)).");
    world.actor("b", "true", library);
    return world.result();
  };
  const std::string far = "go([5, 0])";
  const std::string told = "7.5 s, to b: make; b: 7.5 s, to a: yes";
  const std::string shouted = "5 s, shouting to b: make; b: 5 s, shouting to a: ";
  EXPECT_EQ(dialogue("performance, a, none", "true", false), "0 s, to b: make; b: 0 s, to a: no");
  EXPECT_EQ(dialogue("performance, a, none", far, false), shouted + "no");
  EXPECT_EQ(
      dialogue("performance, a, none", ".send(b, achieve, try(go([4, 0]))); .wait(5000)", false),
      "");
  EXPECT_EQ(dialogue("performance, b, none", far, false), shouted + "yes");
  EXPECT_EQ(dialogue("performance, b, none", far, true), told);
  EXPECT_EQ(dialogue("social, a, none", "true", false), "");
  EXPECT_EQ(dialogue("social, a, b", "true", false),
            "0 s, to b: gossip; b: 0 s, to a: gossip_back");
  EXPECT_EQ(dialogue("social, b, b", far, true),
            told + "; 7.5 s, to b: gossip; b: 7.5 s, to a: gossip_back");
  EXPECT_EQ(dialogue("social, b, b", far, false), shouted + "yes");
}

}  // namespace
}  // namespace conatus::test
