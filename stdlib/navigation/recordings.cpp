#include "stdlib/navigation/recordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "stdlib/data/sheet.h"

namespace conatus::navigation {
namespace {

// Places in recording_headings(). A pose takes three.
constexpr std::size_t trajectory_column = 0;
constexpr std::size_t step_column = 1;
constexpr std::size_t agent_columns = 2;
constexpr std::size_t target_columns = 5;
constexpr std::size_t action_column = 8;

std::vector<data::Sheet::Heading> recording_headings() {
  return {{"trajectory"},     {"step", true},           {"x", true},
          {"y", true},        {"heading", true},        {"target_x", true},
          {"target_y", true}, {"target_heading", true}, {"action"}};
}

Pose pose_in(const data::Sheet& sheet, std::size_t first) {
  const auto part = [&](std::size_t offset) {
    return sheet.number(first + offset, largest_coordinate);
  };
  return {{part(0), part(1)}, part(2)};
}

Action action_in(const data::Sheet& sheet) {
  const std::string& name = sheet.text(action_column);
  if (const std::optional<Action> action = action_named(name)) return *action;
  // What R, pandas, databases and people write for an empty cell.
  for (const char* nothing : {"", "na", "n/a", "#n/a", "nan", "null"})
    if (data::plain_name(name) == nothing) return Action::none;
  sheet.refuse(sheet.line(), unknown_action(name));
}

// A trajectory's latest row.
struct Latest {
  std::size_t line = 0;
  double step = 0;
  Action action = Action::none;
  std::size_t run = 0;  // The trajectory's place in the file.
};

void check_order(const data::Sheet& sheet, const Latest& before, const Latest& now) {
  const std::string& name = sheet.text(trajectory_column);
  if (before.action == Action::none)
    sheet.refuse(now.line, fmt::format("trajectory {} goes on, but line {} has no action, which "
                                       "only its last row may lack",
                                       name, before.line));
  if (now.step <= before.step)
    sheet.refuse(now.line, fmt::format("step {} of trajectory {} follows step {} on line {}; steps "
                                       "must rise",
                                       now.step, name, before.step, before.line));
}

struct Recordings {
  std::vector<Run> runs;
  // In the order of the rows, among which trajectories may take turns.
  std::vector<Sample> samples;
  std::vector<double> final_distances;
};

// Version 1 needs no such line, so that any spreadsheet can make it.
void check_version(const std::string& file, std::string_view text) {
  constexpr std::string_view mark = "conatus recordings, version ";
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::size_t place = line.find(mark);
  if (place == std::string_view::npos) return;
  int version = 0;
  std::from_chars(line.data() + place + mark.size(), line.data() + line.size(), version);
  if (version > 1) {
    throw Error(fmt::format("{}:1: version {} is from a newer conatus; this one reads up to 1",
                            file, version));
  }
}

Recordings recordings_in(const std::string& file, std::string_view text) {
  check_version(file, text);
  data::Sheet sheet(file, text, recording_headings());
  std::map<std::string, Latest> trajectories;
  Recordings read;
  MemoryCharge memory(file);
  std::size_t first_line = 0;
  while (sheet.next()) {
    memory.add(2 * (sizeof(Sample) + sizeof(Frame)));  // Vectors keep spare room.
    if (first_line == 0) first_line = sheet.line();
    const std::string& name = sheet.text(trajectory_column);
    if (name.empty())
      sheet.refuse(sheet.line(), "trajectory needs a name or a number, but is empty");
    const double step = sheet.number(step_column, 1e15);
    const Pose agent = pose_in(sheet, agent_columns);
    const Pose target = pose_in(sheet, target_columns);
    const State state = state_of(agent, target);
    const auto [found, is_new] = trajectories.try_emplace(name, Latest{.run = read.runs.size()});
    if (is_new) read.runs.push_back({.has_arrived = true});
    const Latest now{sheet.line(), step, action_in(sheet), found->second.run};
    const Latest before = std::exchange(found->second, now);
    if (!is_new) check_order(sheet, before, now);
    read.runs[now.run].frames.push_back({agent, target, now.action});
    if (now.action == Action::none) {
      read.final_distances.push_back(state.rho);
    } else {
      read.samples.push_back({state, before.action, now.action});
    }
  }
  for (const auto& [name, last] : trajectories) {
    if (last.action != Action::none)
      sheet.refuse(last.line, fmt::format("trajectory {} ends with an action; its last row must "
                                          "hold its final pose and no action",
                                          name));
  }
  if (read.samples.empty())
    sheet.refuse(first_line, "no row has an action, so there is nothing to learn");
  if (std::ranges::all_of(read.samples,
                          [](const Sample& each) { return each.state.rho < least_rho_max; }))
    sheet.refuse(first_line, "every row with an action has the agent at the target's own position");
  return read;
}

}  // namespace

Clone read_recordings(const std::string& file, std::string_view text) {
  Recordings read = recordings_in(file, text);
  return Clone::from_recordings(file, std::move(read.samples), read.final_distances);
}

std::vector<Run> read_trajectories(const std::string& file, std::string_view text) {
  return recordings_in(file, text).runs;
}

std::string as_recordings(std::span<const Run> runs) {
  std::string text = "Synthetic: the runs of a clone\n";
  for (const data::Sheet::Heading& heading : recording_headings()) text += heading.name + ',';
  text += "arrived\n";
  for (std::size_t number = 0; number < runs.size(); ++number) {
    std::size_t step = 0;
    for (const auto& [agent, target, action] : runs[number].frames) {
      text += fmt::format("{},{},", number, step++);
      for (const Pose& pose : {agent, target})
        text +=
            fmt::format("{:.4f},{:.4f},{:.2f},", pose.position.x, pose.position.y, pose.heading);
      text += fmt::format("{},{}\n", action == Action::none ? "" : motion_of(action).name,
                          runs[number].has_arrived);
    }
  }
  return text;
}

}  // namespace conatus::navigation
