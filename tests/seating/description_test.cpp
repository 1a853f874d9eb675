// Rooms and people, from files and from terms.
#include "tests/seating/cafe.h"

namespace conatus::test {
namespace {

constexpr const char* all_chairs =
    ".findall(at(T, C, P), seating.chair(r, T, C, P, free), All); .print(All)";
constexpr const char* file_start = "version = 1\nsize = [8, 6]\nentrance = [0, 3]\n";

std::string from_file(const std::string& text, const std::string& then = all_chairs) {
  Host host;
  host.set_parameter("sun", 0.75);
  host.add_source("r.toml", text);
  return host.result_of(R"(seating.open(r, "r.toml"); )" + then);
}

std::string from_terms(const std::string& terms, const std::string& then = all_chairs) {
  return Host().result_of("seating.open(r, [size(8, 6), entrance([0, 3]), " + terms + "]); " +
                          then);
}

TEST(Description, AFileAndTermsGiveTheSameRoom) {
  const std::string expected =
      "[at(z,left,[1,2]),at(z,right,[3,2]),at(a,a_1,[6,4]),at(a,a_2,[4,4])]";
  EXPECT_EQ(from_file(std::string(file_start) + R"(
    [table.z]
    position = [2, 2]
    chair = { left = [1, 2], right = [3, 2] }
    [table.a]
    position = [5, 4]
    seats = 2
    radius = 1)"),
            expected);
  EXPECT_EQ(from_terms(R"(table(z, [position(2, 2), chair(left, [1, 2]), chair(right, [3, 2])]),
                          table(a, [position([5, 4]), seats(2), radius(1)]))"),
            expected);
}

TEST(Description, NamesAreAnyGroundTerms) {
  EXPECT_EQ(from_terms("table(table(1), [position(2, 2), chair(chair(1, 2), [1, 2])])"),
            "[at(table(1),chair(1,2),[1,2])]");
  EXPECT_EQ(from_file(std::string(file_start) + "[table.'By the door']\nposition=[2,2]\nseats=1"),
            R"([at("By the door","By the door_1",[2.6,2])])");
}

TEST(Description, AFileTakesParameters) {
  EXPECT_EQ(
      from_file(std::string(file_start) + "weather='$sun'\n[table.t]\nposition=[2,2]\nseats=1",
                "seating.setting(r, weather, W); seating.setting(r, size, S); .print(W, S)"),
      "0.75[8,6]");
}

TEST(Description, AFileIsRefusedWithItsLine) {
  const std::string table = std::string(file_start) + "[table.t]\nposition = [2, 2]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"size = [1, 1]", "r.toml:1: the file must start with version = 1"},
           {"version = 2", "r.toml:1: version 2 is from a newer conatus"},
           {file_start, "r.toml:1: room r has no table"},
           {table, "r.toml:4: room r: table t needs seats or chairs"},
           {table + "seats = 0", "r.toml:6: room r: table t: seats needs a whole number from 1"},
           {table + "seats = 2\nview = nan", "r.toml:7: view needs a finite number"},
           {table + "seats = 2\nview = 2", "r.toml:7: room r: table t: view needs a number from"},
           {table + "seats = 2\nbeta = 1", "r.toml:7: room r: table t: unknown key beta"},
           {table + "chair.c = [1]", "r.toml:6: room r: table t: chair c needs the list [x, y]"},
           {std::string(file_start) + "[[table]]", "r.toml:4: each table needs a name"}})
    EXPECT_THAT(from_file(text), HasSubstr(message));
}

TEST(Description, TermsAreRefusedByName) {
  const std::string table = "table(t, [position(2, 2), seats(2)])";
  for (const auto& [terms, message] : std::vector<std::pair<std::string, std::string>>{
           {"table(t, [seats(2)])", "room r: table t has no position"},
           {"table(t, [position(9, 2), seats(2)])", "position needs to be in the room of 8 by 6"},
           {"table(t, [position(2, a), seats(2)])", "table t: position: y needs a number"},
           {"table(t, [position(2, 2), seats(1.5)])", "seats needs a whole number"},
           {"table(t, [position(2, 2), seats(2), bar(1)])", "bar needs true or false, but got 1"},
           {"table(t, [position(2, 2), seats(2), chair(c, [1, 1])])", "number of its chairs, 1"},
           {"table(_, [])", "where table(Name, [...]) belongs"},
           {"table(t, 3)", "table t needs a list of properties, but got 3"},
           {table + ", table(t, [])", "room r: table t is given twice"},
           {table + ", table(u, [position(4, 4), chair(t_1, [1, 1])])", "t_1 is at two tables"},
           {table + ", sunny", "room r has sunny where key(Value) belongs"},
           {table + ", pattern(vote)", "pattern needs one of dominance, leader, random"},
           {table + ", round_time(0)", "round_time needs a number from 0.001"}})
    EXPECT_THAT(from_terms(terms), HasSubstr(message));
}

TEST(Description, BadArgumentsNameTheField) {
  for (const auto& [call, message] : std::vector<std::pair<std::string, std::string>>{
           {"affinity([1, 1], [0, 0, 0, 0], _)",
            "Traits needs the list [privacy, self_consciousness, bar_liking], but got [1,1]"},
           {"affinity([1, 2, 0], [0, 0, 0, 0], _)",
            "Traits: self_consciousness needs a number from 0 to 1, but got 2"},
           {"affinity(shy, [0, 0, 0, 0], _)", "Traits needs one of selfconscious, private"},
           {"affinity(neutral, [0, 0, 0], _)", "Features needs the list [perimeter, privacy,"},
           {"affinity(neutral, [0, 0, math.sqrt(-1), 0], _)", "Features: distance needs a number"},
           {"rank(r, [], 0, _)", "Size needs a whole number from 1"},
           {"rank(r, [dominance(-1)], 1, _)", "person: dominance needs a number from 0 to 1"},
           {"rank(r, [friends(sam)], 1, _)", "friends needs a list of agents' names"},
           {"rank(hall, [], 1, _)", "there is no room hall; seating.open makes one"},
           {"open(r, [])", "room r is already open, with another description"},
           {"open(s, cafe)", "room s needs a file's name or a list of properties"},
           {"configure(r, [size(1, 1)])", "room r: unknown key size"},
           {"setting(r, colour, _)", "unknown key colour"},
           {"party.enter(r, p, [b], [])", "the members of party p must include a"},
           {"party.enter(r, p, [a, a], [])", "party p lists a twice"}}) {
    EXPECT_THAT(from_terms("table(t, [position(2, 2), seats(2)])", "seating." + call),
                HasSubstr(message));
  }
}

TEST(Description, ARefusedChangeChangesNothing) {
  Cafe cafe;
  EXPECT_THAT(cafe.result_of("seating.configure(cafe, [beta(1), weather(2)])"),
              HasSubstr("weather needs a number from 0 to 1"));
  EXPECT_EQ(cafe.ask("seating.setting(cafe, beta, X)").number(), 0);
}

TEST(Description, OpeningAgainKeepsTheGuests) {
  Cafe cafe(small_room);
  cafe.party("p", {""}, 0, "seating.open(cafe, [" + std::string(small_room) + "])");
  cafe.run();
  EXPECT_EQ(cafe.output, "");
  EXPECT_EQ(cafe.holders("t"), "[p]");
}

TEST(Description, MembersMustAgreeOnWhoTheyAre) {
  Cafe cafe;
  cafe.party("p", {""});
  cafe.run();
  EXPECT_THAT(cafe.result_of("seating.party.enter(cafe, p, [a, p1], [])"),
              HasSubstr("party p is already in the room, with other members than [a,p1]"));
}

}  // namespace
}  // namespace conatus::test
