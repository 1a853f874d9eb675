// The game, with no display. It owns the bodies, and conatus has the guards' minds.
#pragma once

#include <conatus/conatus.h>

#include <cstdint>
#include <map>
#include <string>

#include "level.h"

namespace museum {

inline constexpr double sight_range = 5.5;
inline constexpr double half_field_of_view = 0.7;  // In radians.

struct Guard {
  enum class Mood : std::uint8_t { calm, wary, alert };

  Point at;
  double heading = 0;
  Mood mood = Mood::calm;
  // The walk, which is over if `arrival` is cancelled.
  Point target;
  double speed = 0;
  conatus::Completion arrival;

  void archive(conatus::Archive& state) {
    state(at.x, at.y, heading, mood, target.x, target.y, speed, arrival);
  }
};

// All that a saved game holds besides the minds.
struct Scene {
  enum class Outcome : std::uint8_t { open, caught, escaped };

  std::map<std::string, Guard> guards;
  Point thief = way_out;
  bool has_jewel = false;
  Outcome outcome = Outcome::open;

  void archive(conatus::Archive& state) { state(guards, thief.x, thief.y, has_jewel, outcome); }
};

class Game {
 public:
  explicit Game(const std::string& plans);

  // `direction` is where the player pushes the thief.
  void advance(double seconds, Point direction);
  void save();
  // The last save, or else the start.
  void load();
  void open_viewer();

  [[nodiscard]] const Scene& scene() const { return scene_; }
  // The last line that it has printed.
  [[nodiscard]] const std::string& news() const { return news_; }

 private:
  void declare_actions();
  void add_guard(const std::string& name, const std::string& plans, const std::vector<Point>& beat);
  void move_thief(Point stride);
  void show_thief_to(const std::string& name, const Guard& guard);
  void take_edited_plans();
  void say(std::string line);

  Scene scene_;
  std::string saved_;
  std::string news_;
  std::string mistake_;  // In the plans, when they were last read.
  double seconds_to_next_look_ = 0;
  conatus::System system_{conatus::Clock::game, /*seed=*/1};
};

}  // namespace museum
