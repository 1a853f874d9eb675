#include "tools/labs/navigation_lab.h"

#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "embed/data_file.h"
#include "stdlib/navigation/recordings.h"
#include "stdlib/navigation/training.h"
#include "tools/labs/frames.h"

namespace conatus::engine::labs {
namespace {

using navigation::Clone;
using navigation::Pose;
using nlohmann::json;

constexpr std::size_t kept_clones = 8;
constexpr std::size_t most_rounds = 5;
constexpr std::size_t most_walked_steps = 1000;
constexpr std::size_t largest_file = 10'000'000;
constexpr std::size_t most_cells = 20 * most_frames;
constexpr std::size_t plotted_stride = 4;
constexpr double map_cell_metres = 0.25;
constexpr int map_reach = 60;  // Cells, each way from the target.

// A person may stop anywhere this near. Where they do becomes the clone's own goal.
constexpr navigation::Settings steered = {.goal = 2.5};

// The index cannot tell samples apart if they are all alike, and then every step scans them.
class Deadline {
 public:
  explicit Deadline(std::stop_token closing) : closing_(std::move(closing)) {}

  void check() const {
    if (closing_.stop_requested()) throw Error("conatus is closing");
    if (std::chrono::steady_clock::now() > end_)
      throw Error("this clone needs more than a minute; give it fewer or more varied approaches");
  }

 private:
  std::stop_token closing_;
  std::chrono::steady_clock::time_point end_ =
      std::chrono::steady_clock::now() + std::chrono::minutes(1);
};

// `name` is only for messages.
std::string text_of_upload(const std::string& name, const Given& base64,
                           const syntax::Encoding& encoding) {
  std::string bytes;
  if (!absl::Base64Unescape(base64.text(2 * largest_file), &bytes)) base64.refuse("base64");
  std::string text = text_of_data(syntax::decode_source(name, {}, bytes, for_data(encoding)));
  const auto cells = std::ranges::count_if(
      text, [](char each) { return each == ',' || each == ';' || each == '\t' || each == '\n'; });
  if (bytes.size() > largest_file || std::cmp_greater(cells, most_cells) ||
      std::cmp_greater(std::ranges::count(text, '\n'), most_frames)) {
    throw Error(fmt::format("{} is too large for the lab, which takes {} MB, {} rows and {} cells",
                            name, largest_file / 1'000'000, most_frames, most_cells));
  }
  return text;
}

Clone practised(Clone clone, std::size_t rounds, const Deadline& deadline) {
  std::mt19937_64 bits(1);
  for (std::size_t round = 0; round < rounds; ++round) {
    clone = navigation::generalised(clone, [&] {
      deadline.check();
      return static_cast<double>(bits() >> 11U) * 0x1p-53;
    });
  }
  return clone;
}

json outcome_of(const navigation::Run& run, std::size_t stride) {
  return {{"frames", frames_of(run, stride)},
          {"arrived", run.has_arrived},
          {"intruded", run.has_intruded}};
}

}  // namespace

json NavigationLab::rules() {
  return {{"step_seconds", steered.step_seconds},
          {"goal", steered.goal},
          {"arrival_bearing", steered.arrival_bearing},
          {"intrusion", steered.intrusion},
          {"most_rounds", most_rounds},
          {"most_frames", most_frames},
          {"largest_file", largest_file}};
}

json NavigationLab::walk(const Given& request) {
  navigation::Run walked;
  Pose pose = pose_from(request["pose"]);
  for (const Given& action : request["actions"].items(0, most_walked_steps)) {
    walked.frames.push_back({pose, {}, action_from(action)});
    pose = navigation::after(pose, walked.frames.back().action, steered);
  }
  walked.frames.push_back({pose});
  const navigation::State state = navigation::state_of(pose, {});
  return {{"frames", frames_of(walked)},
          {"arrived", navigation::is_arrival(state, steered)},
          {"distance", state.rho},
          {"facing_error", navigation::facing_error(state)}};
}

json NavigationLab::read(const Given& request, const syntax::Encoding& encoding) {
  const std::scoped_lock lock(turn_);
  const std::string& name = request["name"].text();
  json approaches = json::array();
  for (const navigation::Run& each :
       navigation::read_trajectories(name, text_of_upload(name, request["base64"], encoding)))
    approaches.push_back(frames_of(each));
  return approaches;
}

json NavigationLab::train(const Given& request) {
  const std::scoped_lock lock(turn_);
  const Deadline deadline(closing_);
  const std::size_t rounds = request["rounds"].whole(most_rounds);
  // By way of the file's text, so that this is the very clone that the download gives.
  const std::string text = navigation::as_recordings(runs_from(request["approaches"]));
  const Clone clone = practised(navigation::read_recordings("approaches", text), rounds, deadline);
  json runs = json::array();
  for (const navigation::State& start : navigation::evaluation_starts()) {
    deadline.check();
    runs.push_back(outcome_of(navigation::simulate(clone, start), plotted_stride));
  }
  clones_.emplace(++trained_count_, clone);
  if (clones_.size() > kept_clones) clones_.erase(clones_.begin());
  return {{"clone", trained_count_},
          {"samples", clone.samples().size()},
          {"goal", clone.settings.goal},
          {"runs", std::move(runs)}};
}

json NavigationLab::run(const Given& request) {
  const std::scoped_lock lock(turn_);
  const navigation::State start = navigation::state_of(pose_from(request["pose"]), {});
  return outcome_of(navigation::simulate(clone_of(request), start), 1);
}

json NavigationLab::map(const Given& request) {
  const std::scoped_lock lock(turn_);
  const Deadline deadline(closing_);
  const Clone& clone = clone_of(request);
  const double turned = request["turned"].number(-180, 180);
  json actions = json::array();
  for (int row = -map_reach; row < map_reach; ++row) {
    deadline.check();
    for (int column = -map_reach; column < map_reach; ++column) {
      Pose pose{{(column + 0.5) * map_cell_metres, (row + 0.5) * map_cell_metres}};
      pose.heading = navigation::facing_error(navigation::state_of(pose, {})) + turned;
      navigation::Memory fresh;
      actions.push_back(navigation::motion_of(navigation::steer(clone, pose, {}, {}, fresh)).name);
    }
  }
  return {{"cell", map_cell_metres}, {"side", 2 * map_reach}, {"actions", std::move(actions)}};
}

const Clone& NavigationLab::clone_of(const Given& request) const {
  const auto found = clones_.find(request["clone"].whole(std::numeric_limits<std::size_t>::max()));
  if (found == clones_.end())
    throw Error(
        fmt::format("only the latest {} clones are kept; train this one again", kept_clones));
  return found->second;
}

}  // namespace conatus::engine::labs
