#include "stdlib/navigation/clone_file.h"

#include <fmt/format.h>

#include <utility>

#include "stdlib/data/toml.h"

namespace conatus::navigation {
namespace {

constexpr std::size_t clone_file_version = 1;
constexpr double largest_rho = 3 * largest_coordinate;

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char each : text) {
    const auto code = static_cast<unsigned char>(each);
    const bool is_special = code < ' ' || code == 0x7F || each == '"' || each == '\\';
    quoted += is_special ? fmt::format("\\u{:04X}", code) : std::string(1, each);
  }
  return quoted + '"';
}

Action action_from(const data::Field& field, bool may_be_none) {
  const std::optional<Action> action = action_named(field.text());
  if (!action || (action == Action::none && !may_be_none))
    field.refuse(unknown_action(field.text()));
  return *action;
}

Sample sample_from(const data::Field& row) {
  const std::vector<data::Field>& parts = row.items(6);
  return {{parts[0].number(0, largest_rho), parts[1].number(-180, 180), parts[2].number(-180, 180)},
          action_from(parts[3], true),
          action_from(parts[4], false),
          parts[5].truth()};
}

Value value_from(const data::Field& field) {
  if (field.is_truth()) return field.truth();
  if (field.is_text()) return field.text();
  return field.number();
}

Settings settings_from(const data::Field& table) {
  // The other settings have defaults.
  Settings settings{.goal = table["goal"].number()};
  for (const data::Field& entry : table.entries()) {
    const Value value = value_from(entry);
    try {
      settings.set(entry.key(), value);
    } catch (const Error& error) {
      entry.refuse(error.what());
    }
  }
  return settings;
}

}  // namespace

std::string as_clone_file(const Clone& clone) {
  const Origin& origin = clone.origin();
  std::string text = fmt::format(
      "# A navigation clone for conatus.\nversion = {}\nsource = {}\nrho_max = {}\nlambda = {}\n\n"
      "# rho, theta, alpha, previous action, action, generated\nsamples = [\n",
      clone_file_version, toml_string(origin.source), origin.rho_max, origin.lambda);
  for (const auto& [state, previous, action, is_generated] : clone.samples())
    text += fmt::format("[{}, {}, {}, \"{}\", \"{}\", {}],\n", state.rho, state.theta, state.alpha,
                        motion_of(previous).name, motion_of(action).name, is_generated);
  text += "]\n\n[settings]\n";
  for (const Value& setting : clone.settings.terms())
    text += fmt::format("{} = {}\n", setting.text(), setting[0].to_string());
  return text;
}

Clone read_clone_file(const std::string& file, std::string_view text) {
  const data::Field root = data::Field::parse(file, text);
  root.require_version(clone_file_version);
  root.allow_only({"version", "source", "rho_max", "lambda", "samples", "settings"});
  Origin origin{root["source"].text(), root["rho_max"].number(least_rho_max, largest_rho),
                root["lambda"].number(0, 1)};
  std::vector<Sample> samples;
  for (const data::Field& row : root["samples"].items()) samples.push_back(sample_from(row));
  if (samples.empty()) root["samples"].refuse("samples needs at least one sample");
  return {std::move(origin), std::move(samples), settings_from(root["settings"])};
}

}  // namespace conatus::navigation
