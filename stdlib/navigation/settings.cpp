#include "stdlib/navigation/settings.h"

#include <fmt/format.h>

#include <array>
#include <variant>

#include "stdlib/data/arguments.h"
#include "stdlib/navigation/motion.h"

namespace conatus::navigation {
namespace {

struct Setting {
  const char* name;
  std::variant<bool Settings::*, std::size_t Settings::*, double Settings::*> member;
  double least = 0;
  double most = 1000;
};

constexpr std::array<Setting, 24> all_settings = {{
    {"k", &Settings::k, 1, 1e6},
    {"printed_metric", &Settings::printed_metric},
    {"step_seconds", &Settings::step_seconds, 0.001},
    {"step_metres", &Settings::step_metres, 0.001},
    {"step_degrees", &Settings::step_degrees, 0.001, 180},
    {"step_limit", &Settings::step_limit, 1, 1e5},
    {"goal", &Settings::goal, 0, 3 * largest_coordinate},
    {"arrival_bearing", &Settings::arrival_bearing, 0, 180},
    {"arrival_facing", &Settings::arrival_facing, 0, 180},
    {"intrusion", &Settings::intrusion},
    {"guards", &Settings::guards},
    {"stall_metres", &Settings::stall_metres},
    {"stall_steps", &Settings::stall_steps, 1, 1e5},
    {"escape_steps", &Settings::escape_steps, 0, 1e5},
    {"homing_facing", &Settings::homing_facing, 0, 180},
    {"avoidance", &Settings::avoidance},
    {"clearance", &Settings::clearance},
    {"person_radius", &Settings::person_radius},
    {"look_ahead", &Settings::look_ahead},
    {"look_behind", &Settings::look_behind},
    {"detour_steps", &Settings::detour_steps, 1, 1e5},
    {"round_runs", &Settings::round_runs, 1, 1e4},
    {"nearest_start", &Settings::nearest_start},
    {"farthest_start", &Settings::farthest_start},
}};

void assign(bool& member, const Setting& setting, const Value& value) {
  if (!value.is("true", 0) && !value.is("false", 0))
    data::refuse_field(setting.name, "true or false", value);
  member = value.is("true", 0);
}

void assign(std::size_t& member, const Setting& setting, const Value& value) {
  member = data::whole_in(setting.name, value, static_cast<std::size_t>(setting.least),
                          static_cast<std::size_t>(setting.most));
}

void assign(double& member, const Setting& setting, const Value& value) {
  member = data::number_in(setting.name, value, setting.least, setting.most);
}

}  // namespace

void Settings::set(const std::string& name, const Value& value) {
  std::vector<const char*> names;
  for (const Setting& setting : all_settings) {
    if (setting.name == name)
      return std::visit([&](auto member) { assign(this->*member, setting, value); },
                        setting.member);
    names.push_back(setting.name);
  }
  throw Error(
      fmt::format("there is no setting named {}; there are {}", name, fmt::join(names, ", ")));
}

std::vector<Value> Settings::terms() const {
  std::vector<Value> terms;
  terms.reserve(all_settings.size());
  for (const Setting& setting : all_settings)
    terms.push_back(std::visit([&](auto member) { return literal(setting.name, this->*member); },
                               setting.member));
  return terms;
}

}  // namespace conatus::navigation
