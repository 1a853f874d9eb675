#include "tests/world/workshop.h"

namespace conatus::test {
namespace {

std::string refusal_of(const std::string& text) {
  return error_of([&] { Workshop(text).run(); });
}

TEST(WorldFile, EachFaultIsRefusedWithItsLineAndCause) {
  const std::string object = "[[objects]]\nclass = \"place\"\n";
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"[classes]\na = { is = \"acter\" }", "3: unknown class acter; there are a, actor"},
           {"[classes]\na = { is = \"b\" }\nb = { is = \"a\" }",
            "3: these classes inherit in a cycle: a, b"},
           {"[classes]\na = { is = \"a\" }", "3: these classes inherit in a cycle: a"},
           {"[classes]\na = {}\na = {}", "4: Error while parsing key-value pair: cannot redefine"},
           {"[classes.a]\nis = \"resource\"\nuse_time = -1",
            "4: use_time needs a number from 0 to 1000000000, but got -1"},
           {"[classes.a]\nis = \"resource\"\nuse_time = nan",
            "4: use_time needs a number from 0 to"},
           {"[classes.a]\nis = \"resource\"\nuse_tme = 1",
            "4: unknown key use_tme; a may have is, use_time"},
           {"[classes.a]\nis = \"resource\"\nslots = 1.5", "4: slots needs a whole number from 1"},
           {"[classes.a]\nis = \"resource\"\nsupplies = \"place\"", "4: place is not a product"},
           {"[classes.a]\nis = [\"actor\", \"place\"]", "2: a can be only one of"},
           {"[classes.a]\nis = \"actor\"\nperceives = [\"all\"]",
            "4: there are no percepts called all"},
           {"[classes.Big]", "2: a name is a small letter"},
           {object + "at = [0, 0]\n[[objects]]\nclass = \"place\"\nat = [1, 1]",
            "6: there is already an object named place"},
           {object, "2: place needs a position"},
           {object + "at = [1]", "4: at needs a list of 2, but got a list of 1"},
           {object + "at = [0, 0]\nalong = []", "5: at and along cannot go together"},
           {object + "at = [0, 0]\ncount = \"$n\"", "5: there is no parameter named n"},
           {object + "at = [1, 1]\n[[obstacles]]\nbox = [[0, 0], [2, 2]]",
            "4: place would be at [1, 1], in an obstacle"},
           {"[objects]\nclass = \"place\"", "2: write [[objects]], with two brackets"},
           {"[[relations]]\nname = \"f\"\npairs = [[\"p\", \"q\"]]", "4: no object named p"},
           {"[setings]", "2: unknown key setings"}}) {
    EXPECT_THAT(refusal_of("version = 1\n" + text), HasSubstr("w.toml:" + expected));
  }
  EXPECT_THAT(refusal_of(""), HasSubstr("w.toml:1: the file must start with version = 2"));
  EXPECT_THAT(refusal_of("version = 3"), HasSubstr("from a newer conatus"));
}

TEST(WorldFile, PropertiesAreInheritedAndTheNearestCounts) {
  Workshop world;
  world.actor("a", R"(world.property(bolt1, shiny, S); world.property(bolt1, weight, W);
      world.property(a, speed, V); .findall(C, world.class(bolt2, C), L);
      .print(S, " ", W, " ", V, " ", L, " ", world.count(metal)))");
  EXPECT_EQ(world.result(), "true 2 1 [bolt,product,metal] 3");
}

TEST(WorldFile, RelationsFormANetwork) {
  Workshop world;
  world.actor(
      "a",
      R"(.findall(F, world::friend(a, F), Mine); .findall(F, world.related(friend, b, F), Theirs);
      world.separation(friend, c, a, Steps); .print(Mine, Theirs, Steps);
      if (not world.separation(friend, a, x, _)) { .print(apart) })");
  EXPECT_EQ(world.result(), "[b][a,c]2; apart");
}

TEST(WorldFile, RoutesGoRoundObstaclesAndNeverBetweenTwoThatTouch) {
  const std::string start = R"(version = 1
      objects = [{ name = "a", class = "actor", at = [0, 0] }]
      obstacles = [{ box = [[1, -1], [2, 0]] }, { corners = [[1, 0], [2, 0], [2, 5], [1, 5]] }]
      [settings]
      step = 0
      clearance = 1.4142135623730951
      )";
  Workshop open(start);
  open.actor("a", "go([3, 0]); .print(math.round(conatus.seconds * 1000)); !try(go([1.5, 2]))");
  // By [0, -1] and [3, -2].
  EXPECT_EQ(open.result(), "6162; no_route([1.5,2])");
  Workshop walled(start + "room = [[-1, -1], [4, 5]]");
  walled.actor("a", "!try(go([3, 0]))");
  EXPECT_EQ(walled.result(), "no_route([3,0])");
}

}  // namespace
}  // namespace conatus::test
