#include "tools/labs/posture_lab.h"

#include <array>
#include <nlohmann/json.hpp>

#include "agents/built_in.h"
#include "stdlib/posture/variation.h"

namespace conatus::engine::labs {
namespace {

using nlohmann::json;

constexpr double posture_step = 0.1;
constexpr std::size_t most_posture_steps = 600;
// Variation replays every shift since the start.
constexpr double latest_posture_time = 86'400;

struct Entry {
  std::string_view name;
  std::string_view text;
};

constexpr std::array example_profiles = {
#include "tools/labs/profiles.inc"
};

struct Case {
  const char* title;
  const char* caption;
  std::array<const char*, 2> people;
};

// Figure 2 of Gillies and Ballin, as examples/postures casts it. The second faces the camera.
constexpr std::array<Case, 6> published_cases = {{
    {"Mutual liking", "They like each other, and both lean in.", {"ada", "abe"}},
    {"Rebuffed", "Bea leans in, and Bob turns away.", {"bea", "bob"}},
    {"Both dominant", "Each claims rank, and takes up space.", {"cleo", "carl"}},
    {"Submission", "Dan takes up space, and Dot shrinks.", {"dot", "dan"}},
    {"Drawn to confidence", "Eve is at ease, and Eli leans toward her.", {"eli", "eve"}},
    {"Dislike with rank", "Both turn away. Finn stands tall, and Fay shrinks.", {"finn", "fay"}},
}};

// One slider for two other-weights: above 0 it reciprocates, and below 0 it compensates.
struct Reciprocity {
  const char* name;
  posture::Axis axis;
  std::size_t high_type;  // Its opposite is next in posture_types.
};

constexpr std::array<Reciprocity, 2> reciprocities = {
    {{"returns_warmth", posture::affiliation, 0}, {"challenges", posture::status, 2}}};
static_assert(posture::posture_types[1].name == "distant" &&
              posture::posture_types[3].name == "shrinking");

json sliders_of(const posture::Profile& profile) {
  json sliders = json::object();
  for (const posture::Slider& slider : profile.sliders) sliders[slider.name] = slider.value;
  for (const auto& [name, axis, type] : reciprocities)
    sliders[name] = profile.other_weights[axis][type];
  return sliders;
}

posture::Attitude attitude_of(const Given& person) {
  const std::vector<Given> axes = person["attitude"].items(2, 2);
  return {axes[0].number(-100, 100), axes[1].number(-100, 100)};
}

json showing(const posture::Disposition& disposition, const std::vector<double>& shares) {
  const posture::Repertoire& repertoire = *disposition.profile().repertoire;
  const posture::PerType values = disposition.types();
  json types = json::array();
  for (std::size_t type = 0; type < values.size(); ++type)
    types.push_back({{"type", posture::posture_types[type].name}, {"value", values[type]}});
  json joints = json::array();
  for (const auto& [w, x, y, z] : posture::pose(repertoire, values, shares)) {
    joints.push_back({{"name", repertoire.joints[joints.size()].name}, {"rotation", {w, x, y, z}}});
  }
  return {{"attitude", disposition.attitude()},
          {"dominant", disposition.dominant()},
          {"heading", repertoire.heading},
          {"types", types},
          {"joints", joints}};
}

}  // namespace

PostureLab::PostureLab() {
  const auto built_in_repertoire = [](const std::string& file) {
    const std::optional<std::string_view> text = agents::built_in(file);
    if (!text) throw Error(file + " is not built in");
    return std::make_shared<const posture::Repertoire>(
        posture::read_repertoire(data::Field::parse(file, *text)));
  };
  for (const auto& [file, text] : example_profiles) {
    profiles_.emplace(
        file.substr(0, file.find('.')),
        posture::read_profile(data::Field::parse(std::string(file), text), built_in_repertoire));
  }
}

json PostureLab::cases() const {
  json listed = json::array();
  for (const auto& [title, caption, names] : published_cases) {
    json people = json::array();
    for (const char* name : names) {
      people.push_back({{"profile", name},
                        {"sliders", sliders_of(profiles_.at(name))},
                        {"attitude", posture::Attitude{}}});
    }
    listed.push_back({{"title", title}, {"caption", caption}, {"people", people}});
  }
  return {{"cases", listed}, {"step_seconds", posture_step}};
}

json PostureLab::step(const Given& request) const {
  const std::vector<Given> people = request["people"].items(2, 2);
  const std::array profiles = {profile_of(people[0]), profile_of(people[1])};
  std::array pair = {posture::Disposition(profiles[0], posture_step, attitude_of(people[0])),
                     posture::Disposition(profiles[1], posture_step, attitude_of(people[1]))};
  const auto steps = static_cast<std::int64_t>(request["steps"].whole(most_posture_steps));
  posture::run_steps(pair.front(), &pair.back(), steps);

  const double time = request["time"].number(0, latest_posture_time);
  json shown = json::array();
  for (std::size_t side = 0; side < pair.size(); ++side)
    shown.push_back(
        showing(pair[side], posture::Variation(profiles[side], side, 0).shares_at(time)));
  return {{"people", shown}, {"loop_gain", posture::loop_gain(*profiles[0], *profiles[1])}};
}

std::shared_ptr<const posture::Profile> PostureLab::profile_of(const Given& person) const {
  const auto found = profiles_.find(person["profile"].text());
  if (found == profiles_.end()) person["profile"].refuse("the name of someone in a case");
  auto profile = std::make_shared<posture::Profile>(found->second);
  const Given sliders = person["sliders"];
  for (posture::Slider& slider : profile->sliders)
    slider.value = sliders[slider.name].number(-1, 1);
  for (const auto& [name, axis, type] : reciprocities) {
    const double weight = sliders[name].number(-1, 1);
    profile->other_weights[axis][type] = weight;
    profile->other_weights[axis][type + 1] = -weight;
  }
  return profile;
}

}  // namespace conatus::engine::labs
