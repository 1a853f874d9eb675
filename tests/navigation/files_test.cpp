#include "stdlib/navigation/clone_file.h"
#include "stdlib/navigation/plot.h"
#include "stdlib/navigation/training.h"
#include "tests/navigation/support.h"

namespace conatus::navigation {
namespace {

const std::string clean_rows =
    "a,0,1,5.5,-90,1,2,0,forward_left\n"
    "a,1,1,5.25,-86,1,2,0,left\n"
    "a,2,1,3,-82,1,2,0,\n"
    "b,0,-2,2,0,1,2,90,backward\n"
    "b,1,-1,2,0,1,2,90,\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t place = text.find(from); place != std::string::npos;
       place = text.find(from, place + to.size()))
    text.replace(place, from.size(), to);
  return text;
}

std::string learnt_from(const std::string& text) {
  return as_clone_file(read_recordings("r.csv", text));
}

TEST(Recordings, BecomeSamples) {
  const Clone clone = read_recordings("r.csv", header + clean_rows);
  ASSERT_EQ(clone.samples().size(), 3);
  EXPECT_THAT(parts_of(clone.samples()[2].state), is_near({3, 90, -90}));
  EXPECT_EQ(clone.samples()[0].previous, Action::none);
  EXPECT_EQ(clone.samples()[1].previous, Action::forward_left);
  EXPECT_EQ(clone.samples()[2].previous, Action::none);
  EXPECT_EQ(clone.settings.goal, 1.75);
}

TEST(Recordings, GiveTheSameCloneHoweverTheyWereSaved) {
  const std::string clean = header + clean_rows;
  const std::string semicolons = replaced(replaced(clean, ",", ";"), ".", ",");
  const std::string reordered =
      "Note,ACTION,Target Heading,target-y,TargetX,Heading,Y,X,Step,Trajectory\n"
      "\"slow, then\nfast\",Forward Left,0,2,1,-90,5.5,1,0,a\n,LEFT,0,2,1,-86,5.25,1,1,a\n"
      ",backward,90,2,1,0,2,-2,0,b\n,,0,2,1,-82,3,1,2,a\n,,90,2,1,0,2,-1,1,b";
  for (const std::string& text : {
           semicolons,
           reordered,
           "sep=;\nMy walks; 3 May, 2024\n;;;\n" + replaced(semicolons, "\n", "\n;;;;;;;;\n\n"),
           replaced(semicolons, ";", "\t"),
           replaced(replaced(clean, ",", ";"), "\n", ";;\n"),
           replaced(replaced(clean, "5.5", "\"5,5\""), "5.25", "\"5,25\""),
           replaced(clean, ",", " ,\u00A0"),
           replaced(clean, ",\n", "\n"),
           replaced(clean, ",\n", ",NA\n"),
           replaced(replaced(clean, "-", "\u2212"), "5.5", "+0.55E1"),
           replaced(clean, "b,0", "# The next day, indoors\n" + header + "b,0"),
           replaced(clean, "\nb,", "\n#2,"),
       })
    EXPECT_EQ(learnt_from(text), learnt_from(clean)) << text;
}

TEST(Recordings, ProblemsNameTheLineAndCause) {
  const auto with = [](std::string_view from, std::string_view to) {
    return replaced(header + clean_rows, from, to);
  };
  for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
           {"", "1: expected a header, with commas, semicolons or tabs between trajectory, step,"},
           {"Title\n" + header, "2: there are no rows under this header"},
           {"Title\n" + with("target_y", "ty"), "2: the header has no column named target_y"},
           {with("action", "action,X"), "1: columns 3 and 10 are both named x; rename one"},
           {with(",left", ",jump"), "3: \"jump\" is not an action; use one of forward, backward,"},
           {with(",left", ",\x1b[1mleft"), R"(3: "\x1b[1mleft" is not an action)"},
           {with("5.25", "nan"), "3: y needs a finite number, but is \"nan\""},
           {with("5.25", "1e999"), "3: y needs a finite number"},
           {with("5.25", "1e200"), "3: y needs a number from -1e+09 to 1e+09, but is 1e200"},
           {with("5.25", ""), "3: y needs a finite number, but is empty"},
           {with("5.25", "5,25"), "3: this row has 10 cells, but the header on line 1 has 9"},
           {with("5.25", "\"5,25\""), "3: y is 5,25, but line 2 has 5.5; use one decimal mark"},
           {with("5.25", "\"1,005.25\""), "3: y needs a finite number"},
           {replaced(with("5.25", "\"5,250\""), "5.5", "5"), "3: 5,250 may have decimals or thou"},
           {with("5.25", "\"5.25"), "3: this quote is never closed"},
           {with("a,1", ",1"), "3: trajectory needs a name or a number, but is empty"},
           {with("a,1", "a,0"), "3: step 0 of trajectory a follows step 0 on line 2"},
           {with(",left", ","), "4: trajectory a goes on, but line 3 has no action"},
           {with("90,\n", "90,left\n"), "6: trajectory b ends with an action"},
           {header + "a,0,1,1,0,0,0,0,\n", "2: no row has an action"},
           {header + "a,0,0,0,0,0,0,0,left\na,1,0,0,4,0,0,0,\n", "2: every row with an action has"},
       })
    EXPECT_THAT(error_of([&] { learnt_from(bad.first); }), StartsWith("r.csv:" + bad.second));
}

TEST(Recordings, RunsCanBeReadBack) {
  const Clone clone = read_recordings(
      "runs.csv", as_recordings(std::vector{simulate(always("forward"), {2.02, 0, 180})}));
  EXPECT_EQ(clone.samples().size(), 16);
  EXPECT_NEAR(clone.settings.goal, 1.22 + 0.25, 1e-9);
}

TEST(CloneFile, KeepsEverythingExactly) {
  Clone recorded = read_recordings("C:\\\"odd\"\n\u00E9.csv", always_recorded("forward"));
  recorded.settings = {
      .k = 3, .step_metres = 0.1 / 3, .goal = 5, .guards = false, .clearance = 1e-5};
  const Clone clone = generalised(recorded, Dice(1));
  const Clone again = read_clone_file("c.toml", as_clone_file(clone));
  ASSERT_GT(clone.samples().size(), 10);
  ASSERT_EQ(again.samples().size(), clone.samples().size());
  for (std::size_t each = 0; each < clone.samples().size(); ++each)
    ASSERT_EQ(parts_of(again.samples()[each].state), parts_of(clone.samples()[each].state));
  EXPECT_EQ(again.origin().source, clone.origin().source);
  EXPECT_EQ(again.settings.terms(), clone.settings.terms());
  EXPECT_EQ(as_clone_file(again), as_clone_file(clone));
}

// Files like this one exist, so it must load for ever.
const std::string first_version = R"(version = 1
source = "ann.csv"
rho_max = 10
lambda = 0.0136
samples = [
[2, 0, 180, "none", "forward_left", true],
]
[settings]
goal = 1.5
k = 2
)";

TEST(CloneFile, ReadsTheFirstVersion) {
  const Clone clone = read_clone_file("c.toml", first_version);
  EXPECT_EQ(clone.choose({}, Action::none), Action::forward_left);
  EXPECT_TRUE(clone.samples()[0].is_generated);
  EXPECT_EQ(clone.origin().lambda, 0.0136);
  EXPECT_EQ(clone.settings.k, 2);
}

TEST(CloneFile, ProblemsNameTheLineAndCause) {
  const auto problem = [](std::string_view from, std::string_view to) {
    return error_of([&] { (void)read_clone_file("c.toml", replaced(first_version, from, to)); });
  };
  EXPECT_THAT(problem("version = 1", "version = 2"), HasSubstr("version"));
  EXPECT_THAT(problem("rho_max = 10", "rho_max = 0"), StartsWith("c.toml:3: rho_max"));
  EXPECT_THAT(problem("forward_left", "none"), StartsWith("c.toml:6: \"none\" is not an action"));
  EXPECT_THAT(problem("[2, 0", "[nan, 0"), StartsWith("c.toml:6: "));
  EXPECT_THAT(problem("[2, 0", "#"), StartsWith("c.toml:5: samples needs at least one"));
  EXPECT_THAT(problem("k = 2", "k = 0.5"), StartsWith("c.toml:10: k needs a whole number"));
  EXPECT_THAT(problem("k = 2", "kk = 2"), StartsWith("c.toml:10: there is no setting named kk"));
  EXPECT_THAT(problem("goal = 1.5", ""), HasSubstr("goal"));
}

TEST(Plot, KeepsAFileNameAsText) {
  const Clone clone = read_recordings("<b>&.csv", always_recorded("forward"));
  const std::string svg = plot(clone, {}, std::vector{simulate(clone, {2, 0, 180})});
  EXPECT_THAT(svg, HasSubstr("&#60;b&#62;&#38;.csv"));
  EXPECT_THAT(svg, HasSubstr(">1 arrived<"));
}

}  // namespace
}  // namespace conatus::navigation
