#include "stdlib/seating/settings.h"

namespace conatus::seating {
namespace {

struct NumberSetting {
  std::string_view key;
  double Settings::* field;
  double least;
  double most;
};

// Divisors and repeated waits need a floor above zero.
constexpr double tiny = 0.001;
constexpr double huge = 1e6;

constexpr std::array number_settings = {
    NumberSetting{"exact_fit", &Settings::exact_fit, 0, 1},
    NumberSetting{"loose_fit", &Settings::loose_fit, 0, 1},
    NumberSetting{"beta", &Settings::beta, 0, huge},
    NumberSetting{"friend_weight_alone", &Settings::friend_weight_alone, 0, huge},
    NumberSetting{"friend_weight_group", &Settings::friend_weight_group, 0, huge},
    NumberSetting{"weather", &Settings::weather, 0, 1},
    NumberSetting{"spacing_range", &Settings::spacing_range, tiny, huge},
    NumberSetting{"neighbour_range", &Settings::neighbour_range, tiny, huge},
    NumberSetting{"personal_space", &Settings::personal_space, 0, huge},
    NumberSetting{"leader_dominance", &Settings::leader_dominance, 0, 1},
    NumberSetting{"leader_margin", &Settings::leader_margin, 0, 1},
    NumberSetting{"wear", &Settings::wear, 0, 1},
    NumberSetting{"majority", &Settings::majority, 0, 1},
    NumberSetting{"speaking_extroversion", &Settings::speaking_extroversion, 0, 1},
    NumberSetting{"scan_time", &Settings::scan_time, 0, huge},
    NumberSetting{"decision_time", &Settings::decision_time, 0, huge},
    NumberSetting{"round_time", &Settings::round_time, tiny, huge},
    NumberSetting{"limit_base", &Settings::limit_base, 0, huge},
    NumberSetting{"limit_per_member", &Settings::limit_per_member, tiny, huge},
    NumberSetting{"waiting_time", &Settings::waiting_time, 0, huge},
    NumberSetting{"holding_time", &Settings::holding_time, tiny, huge},
    NumberSetting{"glance_time", &Settings::glance_time, tiny, huge},
    NumberSetting{"walking_speed", &Settings::walking_speed, tiny, huge},
};

constexpr std::array<std::string_view, trait_names.size()> affinity_keys = {
    "privacy_affinity", "self_affinity", "bar_affinity"};
constexpr std::array<std::string_view, 3> pattern_names = {"dominance", "leader", "random"};

}  // namespace

std::vector<std::string_view> Settings::keys() {
  std::vector<std::string_view> all = {"pattern", "weights"};
  all.insert(all.end(), affinity_keys.begin(), affinity_keys.end());
  for (const NumberSetting& each : number_settings) all.push_back(each.key);
  return all;
}

Settings Settings::with(const Property& given) const {
  Settings changed = *this;
  for (const NumberSetting& each : number_settings) {
    if (const Property* part = given.find(each.key))
      changed.*each.field = part->number(each.least, each.most);
  }
  for (std::size_t trait = 0; trait < affinity_keys.size(); ++trait) {
    if (const Property* part = given.find(affinity_keys.at(trait)))
      changed.affinities.at(trait) = part->numbers(feature_names, 0, 1);
  }
  if (const Property* part = given.find("weights"))
    changed.weights = part->numbers(factor_names, 0, huge);
  if (const Property* part = given.find("pattern")) {
    changed.pattern =
        static_cast<Pattern>(part->choice({pattern_names.begin(), pattern_names.end()}));
  }
  return changed;
}

std::optional<Value> Settings::find(std::string_view key) const {
  for (const NumberSetting& each : number_settings) {
    if (each.key == key) return this->*each.field;
  }
  for (std::size_t trait = 0; trait < affinity_keys.size(); ++trait) {
    const Features& row = affinities.at(trait);
    if (affinity_keys.at(trait) == key) return std::vector(row.begin(), row.end());
  }
  if (key == "weights") return std::vector(weights.begin(), weights.end());
  if (key == "pattern")
    return Atom{std::string(pattern_names.at(static_cast<std::size_t>(pattern)))};
  return std::nullopt;
}

void Settings::follow(const Settings& old, const Settings& now) {
  const auto take = [&](auto Settings::* field) {
    if (old.*field != now.*field) this->*field = now.*field;
  };
  take(&Settings::affinities);
  take(&Settings::weights);
  take(&Settings::pattern);
  for (const NumberSetting& each : number_settings) take(each.field);
}

void Settings::archive(Archive& state) {
  state(affinities, weights, pattern);
  state.require(pattern <= Pattern::random);
  for (const auto& [key, field, least, most] : number_settings) {
    state(this->*field);
    state.require(this->*field >= least && this->*field <= most);
  }
}

}  // namespace conatus::seating
