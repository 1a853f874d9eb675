#include "tools/labs/frames.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace conatus::engine::labs {
namespace {

navigation::Pose pose_in(const std::vector<Given>& parts) {
  const auto part = [&](std::size_t index) {
    return parts[index].number(-navigation::largest_coordinate, navigation::largest_coordinate);
  };
  return {{part(0), part(1)}, part(2)};
}

}  // namespace

navigation::Pose pose_from(const Given& given) { return pose_in(given.items(3, 3)); }

navigation::Action action_from(const Given& given) {
  const std::optional<navigation::Action> action = navigation::action_named(given.text());
  if (!action) given.refuse("the name of an action");
  return *action;
}

std::vector<navigation::Run> runs_from(const Given& approaches) {
  std::vector<navigation::Run> runs;
  std::size_t count = 0;
  for (const Given& approach : approaches.items(1, most_frames)) {
    const std::vector<Given> frames = approach.items(1, most_frames);
    count += frames.size();
    if (count > most_frames) approaches.refuse(fmt::format("at most {} steps in all", most_frames));
    navigation::Run& run = runs.emplace_back(navigation::Run{.has_arrived = true});
    for (const Given& frame : frames) {
      const std::vector<Given> parts = frame.items(4, 4);
      run.frames.push_back({pose_in(parts), {}, action_from(parts[3])});
      const bool is_last = run.frames.size() == frames.size();
      if ((run.frames.back().action == navigation::Action::none) != is_last)
        parts[3].refuse(is_last ? "none, since it is the last" : "an action that moves");
    }
  }
  return runs;
}

nlohmann::json frames_of(const navigation::Run& run, std::size_t stride) {
  nlohmann::json frames = nlohmann::json::array();
  for (std::size_t index = 0; index < run.frames.size(); ++index) {
    if (index % stride != 0 && index + 1 != run.frames.size()) continue;
    const auto& [agent, target, action] = run.frames[index];
    const auto [place, heading] = navigation::pose_of(navigation::state_of(agent, target));
    frames.push_back(
        nlohmann::json::array({place.x, place.y, heading, navigation::motion_of(action).name}));
  }
  return frames;
}

}  // namespace conatus::engine::labs
