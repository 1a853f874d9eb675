#include "stdlib/posture/profile.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "stdlib/data/arguments.h"
#include "stdlib/posture/names.h"

namespace conatus::posture {
namespace {

using data::Field;

constexpr const char* stock_repertoire = "conatus/posture/repertoire.toml";

// None if the table is left out.
std::span<const Field> entries_of(const Field& parent, std::string_view key) {
  const Field* table = parent.find(key);
  return table != nullptr ? data::entries_up_to(*table, most_names) : std::span<const Field>();
}

double read_positive(const Field& field) {
  if (field.number() <= 0)
    field.refuse(fmt::format("{} needs a number above 0, but got {}", field.key(), field.number()));
  return field.number();
}

std::size_t type_of(const Field& field) {
  return index_of_key(field, names_of(posture_types), "posture type");
}

Slider& slider_of(const Field& field, Profile& profile) {
  return profile.sliders[index_of_key(field, names_of(profile.sliders), "slider")];
}

// New sliders have a table of their own, so that a misspelt one is not taken for new.
void read_sliders(const Field& file, Profile& profile) {
  for (const Field& extra : entries_of(file, "extra_sliders")) {
    for (const Slider& slider : profile.sliders) {
      if (slider.name == extra.key()) extra.refuse(extra.key() + " belongs under [sliders]");
    }
    profile.sliders.push_back({new_name(extra), extra.number(-1, 1)});
  }
  for (const Field& field : entries_of(file, "sliders"))
    slider_of(field, profile).value = field.number(-1, 1);
}

void read_weights(const Field& file, Axis axis, Profile& profile) {
  const Field* table = file.find(axis_names[axis]);
  if (table == nullptr) return;
  table->allow_only({"self", "other"});
  double reach = 0;
  for (const Field& weight : entries_of(*table, "self")) {
    slider_of(weight, profile).weights[axis] = weight.number();
    reach += std::abs(weight.number());
  }
  for (const Field& weight : entries_of(*table, "other")) {
    profile.other_weights[axis][type_of(weight)] = weight.number();
    reach += std::abs(weight.number());
  }
  // An attitude and its target can be twice that far apart.
  if (reach > Field::largest / 4)
    table->refuse(fmt::format("the weights of {} are too large to add up", table->key()));
}

Rhythm read_rhythm(const Field& table) {
  table.allow_only({"enabled", "interval", "fade"});
  Rhythm rhythm;
  if (const Field* enabled = table.find("enabled")) rhythm.is_enabled = enabled->truth();
  if (const Field* interval = table.find("interval")) {
    rhythm.shortest = interval->items(2)[0].number(0.1);
    rhythm.longest = interval->items(2)[1].number(rhythm.shortest);
  }
  if (const Field* fade = table.find("fade")) rhythm.fade = fade->number(0);
  if (rhythm.fade > rhythm.shortest) {
    table.refuse(fmt::format("a fade of {} s does not fit in an interval of {} s", rhythm.fade,
                             rhythm.shortest));
  }
  return rhythm;
}

std::shared_ptr<const Repertoire> find_repertoire(const Field* field,
                                                  const RepertoireSource& source) {
  if (field == nullptr) return source(stock_repertoire);
  const std::string& name = field->text();
  try {
    return source(name);
  } catch (const Error& error) {
    field->refuse(fmt::format("repertoire: {}", error.what()));
  }
}

}  // namespace

Profile read_profile(const Field& file, const RepertoireSource& source) {
  file.require_version(1);
  file.allow_only({"version", "time_constant", "neutral_below", "repertoire", "sliders",
                   "extra_sliders", "affiliation", "status", "gains", "style", "variation"});
  Profile profile;
  if (const Field* time = file.find("time_constant")) profile.time_constant = read_positive(*time);
  if (const Field* least = file.find("neutral_below")) profile.neutral_below = least->number(0, 1);
  read_sliders(file, profile);
  for (const Axis axis : {affiliation, status}) read_weights(file, axis, profile);
  for (const Field& gain : entries_of(file, "gains")) profile.gains[type_of(gain)] = gain.number(0);
  if (const Field* variation = file.find("variation")) profile.rhythm = read_rhythm(*variation);

  profile.repertoire = find_repertoire(file.find("repertoire"), source);
  const std::vector<std::string> postures = names_of(profile.repertoire->postures);
  profile.style.assign(postures.size(), 1);
  for (const Field& weight : entries_of(file, "style"))
    profile.style[index_of_key(weight, postures, "basic posture")] = weight.number(0);
  return profile;
}

void Profile::archive(Archive& state) {
  state(sliders, other_weights, gains, time_constant, neutral_below, rhythm.is_enabled,
        rhythm.shortest, rhythm.longest, rhythm.fade, repertoire, style);
  state.require(repertoire != nullptr && style.size() == repertoire->postures.size() &&
                rhythm.shortest > 0 && rhythm.longest >= rhythm.shortest);
}

}  // namespace conatus::posture
