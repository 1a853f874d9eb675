// Leaders, proposals, decision time and attention.
#include <map>

#include "tests/seating/cafe.h"

namespace conatus::test {
namespace {

std::vector<std::string> split_four() {
  return {person("barfly", 0.6), person("selfconscious", 0.5), person("barfly", 0.4),
          person("private", 0.3)};
}

TEST(Choosing, OneAloneTakesThreeSeconds) {
  Cafe cafe;
  cafe.guest("sam", "!seating::find_seat(cafe); ?seating::seat(T, C); .print(T, C)",
             person("selfconscious"));
  cafe.run();
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("3 sam b1 leader 3"));
  EXPECT_THAT(cafe.seen("chair_taken"), ElementsAre("8.59 sam b1 b1_1"));
  EXPECT_THAT(cafe.output, HasSubstr("b1b1_1"));
}

TEST(Choosing, ALeaderAnnouncesAndTheRestFollow) {
  Cafe cafe;
  cafe.party("p", {person("selfconscious", 0.3), person("barfly", 0.9), person("private", 0.3),
                   person("selfconscious", 0.2)});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_reserved", true), ElementsAre("3 p2 p b2 leader 3"));
  EXPECT_THAT(cafe.seen("table_proposed"), IsEmpty());
  EXPECT_THAT(cafe.query("owner", "seating.chair(cafe, b2, _, _, free)"), IsEmpty());
}

TEST(Choosing, ALeaderNeedsDominanceAndAMargin) {
  const auto pattern = [](double first, double second, const std::string& settings = "") {
    Cafe cafe(reference_cafe, settings);
    cafe.party("p", {person("private", first), person("private", second)});
    cafe.run();
    return cafe.seen("table_reserved").at(0);
  };
  EXPECT_EQ(pattern(0.7, 0.5), "3 p t5 leader 3");
  EXPECT_EQ(pattern(0.7, 0.51), "5 p t5 proposal 5");
  EXPECT_EQ(pattern(0.69, 0.1), "5 p t5 proposal 5");
  EXPECT_EQ(pattern(0.5, 0.5, "pattern(leader)"), "3 p t5 leader 3");
}

TEST(Choosing, TheBaselinePicksAnyEligibleTable) {
  Cafe cafe(reference_cafe, "pattern(random)");
  cafe.party("sitting", {"", "", ""});
  cafe.run();
  cafe.guest("a", "for (.range(_, 1, 300)) { !seating::find_seat(cafe, p, [a, b, c]) }");
  cafe.run();
  std::map<std::string, int> counts;
  for (const Cafe::Event& each : cafe.events) {
    if (each.event.text() == "table_reserved") ++counts[each.event[1][0].text()];
  }
  // The first party keeps one of the four tables for four. The others should get 100 each.
  std::vector<int> shares;
  for (const std::string table : {"t2", "t3", "t4", "b2"}) shares.push_back(counts[table]);
  const auto about_a_third = ::testing::AllOf(::testing::Gt(70), ::testing::Lt(130));
  EXPECT_THAT(shares, UnorderedElementsAre(1, about_a_third, about_a_third, about_a_third));
  EXPECT_EQ(counts.size(), 4);
}

TEST(Negotiating, TheFirstProposalIsAccepted) {
  Cafe cafe;
  cafe.party("p", {person("selfconscious", 0.6), person("private", 0.5)});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_voted"), ElementsAre("5 p 1 t5 2"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("5 p t5 proposal 5"));
}

TEST(Negotiating, TheSecondProposalIsAccepted) {
  Cafe cafe;
  cafe.party(
      "p", {person("barfly", 0.6), person("selfconscious", 0.5),
            person("private", 0.3) + "seating::extroversion(0.49).", person("selfconscious", 0.2)});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_proposed", true), ElementsAre("2 p1 p 1 b2", "5 p2 p 2 t3"));
  EXPECT_THAT(cafe.seen("table_answered", true),
              UnorderedElementsAre("2 p2 p 1 b2 no", "2 p3 p 1 b2 no", "2 p4 p 1 b2 no",
                                   "5 p1 p 2 t3 no", "5 p3 p 2 t3 nod", "5 p4 p 2 t3 yes"));
  EXPECT_THAT(cafe.seen("table_voted"), ElementsAre("5 p 1 b2 1", "8 p 2 t3 3"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("8 p t3 proposal 8"));
  EXPECT_THAT(cafe.seen("attention"), IsEmpty());
}

TEST(Negotiating, APairFallsBack) {
  Cafe cafe;
  cafe.party("p", {person("barfly", 0.6), person("selfconscious", 0.5)});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_voted"), ElementsAre("5 p 1 b2 1", "8 p 2 t5 1"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("8 p t5 fallback 8"));
  EXPECT_THAT(cafe.seen("attention"), ElementsAre("8 p"));
}

TEST(Negotiating, FourFallBackAndTheSeatedLook) {
  Cafe cafe;
  const std::string looks = "+seating::attention(P) <- .print(P, conatus.seconds).";
  cafe.guest("seated", "!seating::find_seat(cafe)", person("barfly") + looks);
  cafe.guest("outside", "true", looks);
  cafe.party("p", split_four());
  cafe.run();
  EXPECT_THAT(cafe.seen("table_voted"),
              ElementsAre("5 p 1 b2 2", "8 p 2 t3 2", "11 p 3 t2 1", "14 p 4 t4 1"));
  EXPECT_EQ(cafe.seen("table_reserved").back(), "14 p t3 fallback 14");
  EXPECT_EQ(cafe.output, "seated: p14");
}

TEST(Negotiating, PatienceWearsUntilTheLimit) {
  // The tables are worth 1 and 0.8 to one, and 0.5 and 1 to the other.
  const std::string room = R"(size(9, 9), entrance(0, 0),
      privacy_affinity(1, 0, 0, 0), self_affinity(0, 1, 0, 0),
      table(a, [position(1, 1), seats(2), perimeter(1), privacy(0.5)]),
      table(b, [position(5, 5), seats(2), perimeter(0.8), privacy(1)]))";
  const std::vector pair = {person("[1, 0, 0]"), person("[0, 1, 0]")};
  Cafe cafe(room);
  cafe.party("p", pair);
  cafe.run();
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("8 p b proposal 8"));
  EXPECT_THAT(cafe.seen("attention"), IsEmpty());

  Cafe patient(room, "wear(0.19)");
  patient.party("p", pair);
  patient.run();
  EXPECT_THAT(patient.seen("table_reserved"), ElementsAre("8 p b fallback 8"));

  Cafe real(room,
            "scan_time(0.2), round_time(0.3), limit_base(0.2), limit_per_member(0.3), "
            "walking_speed(1000)",
            Clock::real);
  real.party("p", pair);
  real.run();
  EXPECT_THAT(real.seen("table_reserved"), ElementsAre(HasSubstr(" p b proposal 0.8")));
  EXPECT_THAT(real.seen("attention"), IsEmpty());
}

TEST(Negotiating, SilenceIsNotApproval) {
  Cafe cafe(small_room);
  cafe.guest("ann", "!seating::find_seat(cafe, p, [ann, bob])");
  cafe.guest("bob", ".wait(20000); !seating::find_seat(cafe, p, [ann, bob])");
  cafe.run();
  EXPECT_THAT(cafe.seen("table_voted"), ElementsAre("5 p 1 t 1"));
  // With nothing left to propose, the fallback comes at once.
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("5 p t fallback 5"));
  EXPECT_THAT(cafe.seen("attention"), IsEmpty());
  EXPECT_THAT(cafe.seen("chair_taken", true), ElementsAre("10 ann p t t_2", "25 bob p t t_1"));
}

TEST(Negotiating, ARoundPassesIfItsProposerIsAway) {
  Cafe cafe;
  cafe.guest("ann", "!seating::find_seat(cafe, p, [nobody, ann])");
  cafe.run();
  EXPECT_THAT(cafe.seen("table_proposed"), ElementsAre("2 p 1 t5"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("8 p t5 fallback 8"));
}

TEST(Negotiating, AnotherTakesOverFromAConvenerThatGoes) {
  for (const auto& [going, expected] : std::vector<std::pair<std::string, std::string>>{
           {".drop_intention(main)", "4.5 p2 p t3 leader 4.5"},
           {".kill_agent(p1)", "5 p2 p t3 leader 5"}}) {
    Cafe cafe;
    cafe.party("p", {person("barfly", 0.6) + "!go. +!go <- .wait(3500); " + going + ".",
                     person("private")});
    cafe.run();
    EXPECT_THAT(cafe.seen("table_reserved", true), ElementsAre(expected));
  }
}

TEST(Waiting, APartyWithNoTableDrawsAttentionOnceAndLeaves) {
  Cafe cafe;
  cafe.party("p", {"", "", "", "", ""});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_awaited"), ElementsAre("2 p"));
  EXPECT_THAT(cafe.seen("attention"), ElementsAre("17 p"));
  EXPECT_EQ(cafe.seen("room_left"), std::vector<std::string>(5, "62 cafe p"));
  EXPECT_THAT(cafe.output, HasSubstr("p5: no_table at 62"));
}

TEST(Waiting, AReleaseStartsAnotherScan) {
  Cafe cafe(small_room);
  cafe.party("p", {""}, 0, ".wait(12250); !seating::leave");
  cafe.party("q", {""}, 4);
  cafe.run();
  EXPECT_THAT(cafe.seen("table_released"), ElementsAre("20.25 p t"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("3 p t leader 3", "23.25 q t leader 19.25"));
  EXPECT_THAT(cafe.seen("attention"), ElementsAre("9 q"));
}

TEST(Waiting, AUselessReleaseDoesNotLengthenTheWait) {
  Cafe cafe(small_room);
  cafe.party("p", {""}, 0, "!seating::leave");
  cafe.party("q", {"", "", ""});
  cafe.run();
  EXPECT_THAT(cafe.seen("table_awaited"), ElementsAre("2 q", "10 q"));
  EXPECT_THAT(cafe.seen("table_given_up"), ElementsAre("62 q"));
}

}  // namespace
}  // namespace conatus::test
