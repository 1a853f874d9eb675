#include "tests/posture/support.h"

namespace conatus::posture {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

TEST(ProfileFile, NamesTheLineAndTheField) {
  for (const auto& [text, message] : Refusals{
           {"slider.liking = 1", "unknown key slider"},
           {"sliders.likeing = 1", "unknown slider likeing; there are friendliness, confidence"},
           {"sliders.liking = 1.5", "liking needs a number from -1 to 1, but got 1.5"},
           {"sliders.liking = nan", "liking needs a number from -1 to 1"},
           {"sliders = 3", "sliders needs a table"},
           {"extra_sliders.liking = 1", "liking belongs under [sliders]"},
           {"extra_sliders.Mood = 1", R"(the name "Mood" must start with a to z)"},
           {"status.self.mood = 1", "unknown slider mood"},
           {"status.others.close = 1", "unknown key others"},
           {"status.other.close = inf", "close needs a finite number"},
           {"status.other.space-filling = 1", "unknown posture type space-filling"},
           {"status.other = { close = 1e308, distant = 1e308 }", "the weights of status are too"},
           {"gains.close = -1", "close needs a number from 0 up"},
           {"style.bow = 1", "unknown basic posture bow; there are nod, reach, turn"},
           {"style.nod = -1", "nod needs a number from 0 up"},
           {"time_constant = 0", "time_constant needs a number above 0"},
           {"variation.interval = [9, 8]", "interval needs a number from 9 up"},
           {"variation.fade = 6", "a fade of 6 s does not fit in an interval of 5 s"}}) {
    const std::string& source = text;
    EXPECT_THAT(error_of([&] { profile_from(source); }), HasSubstr("p.toml:2: " + message));
  }
}

TEST(RepertoireFile, NamesTheLineAndTheField) {
  for (const auto& [text, message] : Refusals{
           {R"(type = "cosy", rotations = {})", "unknown posture type cosy"},
           {R"(type = "close")", "bad needs the key rotations"},
           {R"(type = "close", rotations.knee = [1, 0, 0])", "unknown joint knee"},
           {R"(type = "close", rotations.neck = [1, 0])", "neck needs a list of 3"},
           {R"(type = "close", rotations.neck = [1, 0, nan])", "neck needs a number from -360"},
           {R"(type = "close", rotations.neck = [0, 108, 144])", "neck is 180 degrees from rest"},
           {R"(type = "close", rotations = { arms = [1, 0, 0], left = [1, 0, 0] })",
            "this posture moves left twice"}}) {
    const std::string source = std::string(small_repertoire) + "bad = { " + text + " }";
    EXPECT_THAT(error_of([&] { repertoire_from(source); }), HasSubstr("r.toml:12: " + message));
  }
  EXPECT_THAT(error_of([] { repertoire_from("version = 1\njoints.a.parent = 'a'"); }),
              HasSubstr("unknown earlier joint a; there are none"));
  EXPECT_THAT(error_of([] { repertoire_from("version = 1\njoints.a = {}\npairs.a = []"); }),
              HasSubstr("the pair a has the name of a joint"));
  EXPECT_THAT(error_of([] { repertoire_from("version = 2"); }), HasSubstr("newer conatus"));
}

TEST(ProfileFile, CanNameARepertoireAndUseParameters) {
  test::Host host;
  host.set_parameter("warmth", 0.25);
  host.add_source("r.toml", small_repertoire);
  host.add_source("p.toml", "version = 1\nrepertoire = 'r.toml'\nsliders.liking = '$warmth'");
  host.add_source("lost.toml", "version = 1\nrepertoire = 'nowhere.toml'");
  EXPECT_EQ(host.result_of(R"(posture.load("p.toml"); posture.slider(liking, L);
                              posture.skeleton(H, [_, J, _]); .print([L, H, J]))"),
            "[0.25,20,joint(name(left),parent(neck),offset([0,0,0]),bone([0,0,0]))]");
  EXPECT_THAT(host.result_of(R"(posture.load("lost.toml"))"),
              HasSubstr("lost.toml:2: repertoire: cannot find nowhere.toml"));
}

TEST(ProfileFile, TheBuiltInOneListsTheDefaults) {
  const auto behaviour = [](const std::string& file) {
    test::Host host;
    host.add_source("empty.toml", "version = 1");
    return host.result_of("posture.load(\"" + file + R"(");
      for (.member(Sign, [1, -1]) & .member(S, [friendliness, liking, confidence, superiority])) {
        posture.set(S, Sign * 0.7); .wait(3000); posture.joints(J); .print(J)
      })");
  };
  EXPECT_THAT(behaviour("empty.toml"), HasSubstr("joint(name(right_hip),rotation(["));
  EXPECT_EQ(behaviour("conatus/posture/profile.toml"), behaviour("empty.toml"));
}

}  // namespace
}  // namespace conatus::posture
