// Claims, releases, chairs, and the hooks for walking and sitting.
#include "tests/seating/cafe.h"

namespace conatus::test {
namespace {

TEST(Claims, TheLowestNameWinsATieAndLosersChooseAgainWithoutAScan) {
  Cafe cafe;
  for (const std::string number : {"10", "9", "2", "11"}) {
    cafe.guest("g" + number, ".my_name(Me); !seating::find_seat(cafe, p(" + number + "), [Me])",
               person("private"));
  }
  cafe.run();
  EXPECT_THAT(cafe.seen("table_reserved"),
              ElementsAre("3 p(2) t3 leader 3", "4 p(9) b1 leader 4", "5 p(10) t5 leader 5",
                          "6 p(11) t2 leader 6"));
  EXPECT_THAT(cafe.seen("attention"), ElementsAre("5 p(11)"));
}

TEST(Claims, TheFirstToEnterWinsHoweverLongItsPlansAre) {
  Cafe cafe(small_room);
  cafe.party("z", {"", ""});
  cafe.party("a", {""}, 2);
  cafe.run();
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("5 z t proposal 5"));
  EXPECT_THAT(cafe.seen("table_lost"), ElementsAre("5 a t"));
}

TEST(Claims, AGroupWhoseTableGoesDuringARoundStartsAfresh) {
  Cafe cafe;
  cafe.party("p", {person("private"), person("private")});
  cafe.party("q", {person("private", 1), person("private")}, 1);
  cafe.run();
  EXPECT_THAT(cafe.seen("table_proposed"), ElementsAre("2 p 1 t5", "5 p 1 t3"));
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("4 q t5 leader 3", "8 p t3 proposal 8"));
}

TEST(Reservations, EndHoweverTheSearchDoes) {
  for (const std::string ending :
       {".drop_intention(main)", ".drop_all_desires", ".fail_goal(main)", ".succeed_goal(main)",
        ".fail_goal(seating::walk(_, _))", "!seating::leave", ".kill_agent(p1)"}) {
    SCOPED_TRACE(ending);
    Cafe cafe(small_room);
    cafe.party("p",
               {"+!seating::walk(_, _) <- .wait(9000). !go. +!go <- .wait(6000); " + ending + "."});
    cafe.step(5000);
    EXPECT_EQ(cafe.holders("t"), "[p]");
    cafe.step(1001);
    EXPECT_EQ(cafe.holders("t"), "[]");
    cafe.run();
    EXPECT_LT(cafe.now(), 10'000);
    EXPECT_THAT(cafe.seen("chair_taken"), IsEmpty());
  }
}

TEST(Reservations, LastUntilTheLastMemberLeaves) {
  Cafe cafe(small_room, "pattern(leader)");
  cafe.party("p", {"stay(1000).", "stay(5000)."}, 0, "?stay(T); .wait(T); !seating::leave");
  cafe.step(10'000);
  EXPECT_EQ(cafe.holders("t"), "[p]");
  EXPECT_THAT(cafe.query("p1", "seating::seat(_, _) | seating::table(_) | seating::party(_, _)"),
              IsEmpty());
  cafe.run();
  EXPECT_THAT(cafe.seen("table_released"), ElementsAre("13 p t"));
}

TEST(Reservations, LapseAfterAMinuteEvenIfTheWalkIsSuspended) {
  for (const std::string walk : {".wait(100000)", ".suspend"}) {
    Cafe cafe(small_room);
    cafe.party("p", {"+!seating::walk(_, _) <- " + walk +
                     ". !wake. +!wake <- .wait(70000); .resume(main)."});
    cafe.party("q", {""}, 30);
    cafe.run();
    EXPECT_THAT(cafe.seen("table_released"), ElementsAre("63 p t"));
    EXPECT_EQ(cafe.seen("table_reserved").back(), "66 q t leader 36");
    EXPECT_EQ(cafe.output, "p1: too_late at 63");
  }
}

TEST(Reservations, ThoseWaitingNoticeWhenAGuestIsKilled) {
  Cafe cafe(small_room);
  cafe.party("p", {""}, 0, ".wait(500); .kill_agent(p1)");
  cafe.party("q", {""}, 4);
  cafe.run();
  EXPECT_EQ(cafe.seen("table_reserved").back(), "12 q t leader 8");
}

TEST(Reservations, AFailurePlanMaySearchAgainAtOnce) {
  Cafe cafe(small_room);
  cafe.guest("sam", "!try", R"(
      +!try <- !seating::find_seat(cafe).
      -!try <- +tripped; !seating::find_seat(cafe).
      +!seating::walk(_, _) <- ?tripped.)");
  cafe.run();
  EXPECT_THAT(cafe.seen("table_released"), ElementsAre("3 sam t"));
  EXPECT_THAT(cafe.seen("chair_taken"), ElementsAre("6 sam t t_2"));
  EXPECT_EQ(cafe.holders("t"), "[sam]");
}

TEST(Reservations, EndWhenAHookFailsAndTheRoleLearnsWhy) {
  for (const std::string hook : {"walk", "sit"}) {
    Cafe cafe(small_room);
    cafe.guest("a", "!try", "+!seating::" + hook + R"((_, _) <- !stumble.
               +!stumble <- .fail(error(action_failed), env_failure_reason(wet)).
               +!try <- !seating::find_seat(cafe).
               -!try[error(E), env_failure_reason(R)]
                  <- seating.table(cafe, t, _, _, Parties); .print(E, " ", R, " ", Parties).)");
    cafe.run();
    EXPECT_EQ(cafe.output, "action_failed wet []");
  }
}

TEST(Reservations, AnotherSearchEndsTheFirst) {
  Cafe cafe(small_room);
  cafe.guest("a", "!!again; !seating::find_seat(cafe)",
             "+!again <- .wait(4000); !seating::find_seat(cafe); .print(seated).");
  cafe.run();
  EXPECT_EQ(cafe.output, "fail_goal at 4; seated");
  EXPECT_THAT(cafe.seen("table_reserved"), ElementsAre("3 a t leader 3", "7 a t leader 3"));
  EXPECT_EQ(cafe.holders("t"), "[a]");
}

TEST(Friends, ReserveOnlyTheChairsTheyNeed) {
  Cafe cafe("size(10, 10), entrance(0, 5), table(t, [position(6, 5), seats(4)])",
            "beta(0.2), pattern(leader)");
  cafe.party("host", {""});
  // It is enough that a follower knows the host.
  cafe.party("a", {"", "seating::friend(host1)."}, 10);
  cafe.party("b", {"seating::friend(host1).", ""}, 10);
  cafe.party("c", {"seating::friend(host1)."}, 10);
  cafe.party("stranger", {""}, 9);
  cafe.run();
  EXPECT_EQ(cafe.holders("t"), "[a,c,host]");
  EXPECT_THAT(cafe.seen("table_lost"), ElementsAre("13 b t"));
  EXPECT_THAT(cafe.query("owner", "seating.chair(cafe, t, _, _, free)"), IsEmpty());
}

TEST(Friends, MayTakeTheChairOfAMemberWhoNeverCame) {
  Cafe cafe(small_room, "beta(0.2), pattern(leader)");
  cafe.guest("ann", "!seating::find_seat(cafe, p, [ann, bob])");
  cafe.party("q", {"seating::friend(ann)."}, 30);
  cafe.guest("bob", ".wait(90000); !seating::find_seat(cafe, p, [ann, bob])");
  cafe.run();
  EXPECT_EQ(cafe.seen("table_reserved").back(), "67 q t leader 37");
  EXPECT_EQ(cafe.output, "bob: too_late at 90");
}

TEST(Chairs, GoNearestFirstInOrderOfArrival) {
  Cafe cafe(R"(size(10, 10), entrance(0, 5), pattern(leader), table(t, [position(6, 5),
               chair(east, [7, 5]), chair(north, [6, 6]), chair(west, [5, 5])]))");
  const auto walker = [](const std::string& time) {
    return "+!seating::walk(_, _) <- .wait(" + time + ").";
  };
  cafe.party("p", {walker("3000"), walker("1000"), walker("2000")});
  cafe.run();
  EXPECT_THAT(cafe.seen("chair_taken", true),
              ElementsAre("4 p2 p t west", "5 p3 p t north", "6 p1 p t east"));
}

TEST(Chairs, KeepAwayFromStrangersInExtendedMode) {
  const auto chair = [](const std::string& beta, const std::string& clauses = "") {
    Cafe cafe(R"(size(10, 10), entrance(0, 5),
                 table(b, [position(3, 5), bar(true), chair(stool, [4, 5])]),
                 table(t, [position(6, 5), chair(west, [5, 5]), chair(east, [7, 5])]))",
              "beta(" + beta + ")");
    cafe.party("p", {person("barfly")});
    cafe.party("q", {clauses}, 10);
    cafe.run();
    return cafe.ask("seating::seat(t, X)", "q1").text();
  };
  EXPECT_EQ(chair("0"), "west");
  EXPECT_EQ(chair("0.2"), "east");
  EXPECT_EQ(chair("0.2", "seating::friend(p1)."), "west");
}

TEST(Hooks, WorkBeforeOrAfterTheInclude) {
  const std::string library = R"({include("conatus/seating.asl")})";
  const std::string role = R"(
      seating::profile(P) :- P = [1, 0.3, 0].
      seating::position(Point) :- at(Point).
      !main.
      +!main <- !seating::find_seat(cafe); ?seating::seat(T, C); .print(seat(T, C)).
      +!seating::walk(T, Point) : seating::table(T) <- .print(walk(T, Point)); +at([11, 8]).
      +!seating::sit(C, Point) <- .print(sit(C, Point)). )";
  for (const std::string& source : {library + role, role + library}) {
    Cafe cafe;
    cafe.add("a", source);
    cafe.run();
    EXPECT_EQ(cafe.output, "walk(t3,[11,7]); sit(t3_2,[11,7.6]); seat(t3,t3_2)");
  }
}

}  // namespace
}  // namespace conatus::test
