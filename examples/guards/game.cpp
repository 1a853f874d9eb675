#include "game.h"

#include <algorithm>
#include <iostream>
#include <numbers>

namespace museum {
namespace {

using conatus::literal;

constexpr double thief_speed = 4;
constexpr double reach = 0.7;

void walk(Guard& guard, double seconds) {
  if (guard.arrival.is_cancelled()) return;
  const Point way = next_tile(guard.at, guard.target) - guard.at;
  if (way.length() == 0) return std::exchange(guard.arrival, {}).succeed();
  const double stride = guard.speed * seconds;
  guard.heading = std::atan2(way.y, way.x);
  guard.at =
      way.length() > stride ? guard.at + (way * (stride / way.length())) : (guard.at + way).tile();
}

bool sees(const Guard& guard, Point thing) {
  const Point way = thing - guard.at;
  const double distance = way.length();
  if (distance < reach) return true;
  const double turn =
      std::remainder(std::atan2(way.y, way.x) - guard.heading, 2 * std::numbers::pi);
  return std::abs(turn) < half_field_of_view &&
         sight(guard.at, way * (1 / distance), sight_range) >= distance;
}

}  // namespace

Game::Game(const std::string& plans) {
  system_.on_print([this](std::string_view agent, std::string_view line) {
    say(std::string(agent).append(": ").append(line));
  });
  declare_actions();
  system_.library().state("game.scene", [this](conatus::Archive& state) { state(scene_); });
  add_guard("ada", plans, {{14, 7}, {2, 7}, {21, 7}});
  add_guard("bo", plans, {{8, 1}, {15, 1}, {15, 5}, {8, 5}});
  add_guard("cy", plans, {{17, 5}, {22, 5}, {22, 2}, {17, 2}});
  saved_ = system_.save();
}

void Game::declare_actions() {
  conatus::Library& library = system_.library();
  library.action(
      "game.walk_to(+X, +Y, +Speed)",
      [this](conatus::Context& caller, double x, double y, double speed, conatus::Completion done) {
        if (is_wall({x, y}) || !(speed > 0)) return done.fail("it needs a floor tile and a speed");
        Guard& guard = scene_.guards.at(caller.agent());
        guard.target = Point{x, y}.tile();
        guard.speed = speed;
        guard.arrival = std::move(done);
      },
      "Walks to that tile, round the walls.");
  library.action(
      "game.turn(+Degrees)",
      [this](conatus::Context& caller, double degrees) {
        scene_.guards.at(caller.agent()).heading += degrees * std::numbers::pi / 180;
      },
      "Turns on the spot.");
  library.action(
      "game.show(+Mood)",
      [this](conatus::Context& caller, const conatus::Atom& mood) {
        constexpr std::array<std::string_view, 3> moods = {"calm", "wary", "alert"};
        const auto* found = std::ranges::find(moods, mood.name);
        if (found == moods.end()) throw conatus::Error("a mood is calm, wary or alert");
        scene_.guards.at(caller.agent()).mood = static_cast<Guard::Mood>(found - moods.begin());
      },
      "Shows the player how the guard feels.");
  library.action(
      "game.arrest", [this] { scene_.outcome = Scene::Outcome::caught; }, "Ends the game.");
}

void Game::add_guard(const std::string& name, const std::string& plans,
                     const std::vector<Point>& beat) {
  std::vector<conatus::Value> points;
  points.reserve(beat.size());
  for (const auto [x, y] : beat) points.push_back(conatus::Value::list({x, y}));
  scene_.guards[name].at = beat.front();
  system_.add_agent(name, plans);
  system_.add_belief(name, literal("beat", points));
}

void Game::advance(double seconds, Point direction) {
  seconds_to_next_look_ -= seconds;
  if (seconds_to_next_look_ <= 0) take_edited_plans();
  // Once it is over, time stands still. The viewer is still answered.
  if (scene_.outcome != Scene::Outcome::open) seconds = 0;
  if (direction.length() > 0 && seconds > 0)
    move_thief(direction * (thief_speed * seconds / direction.length()));
  for (auto& [name, guard] : scene_.guards) {
    walk(guard, seconds);
    show_thief_to(name, guard);
  }
  system_.step(seconds * 1000, /*budget=*/5000);
}

// Each axis by itself, so that the thief slides along a wall.
void Game::move_thief(Point stride) {
  constexpr double radius = 0.3;
  for (const Point part : {Point{stride.x, 0}, Point{0, stride.y}}) {
    const Point next = scene_.thief + part;
    const auto is_blocked = [&](Point corner) { return is_wall(next + (corner * radius)); };
    if (std::ranges::none_of(std::array<Point, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                             is_blocked))
      scene_.thief = next;
  }
  if (scene_.thief.tile() == pedestal && !std::exchange(scene_.has_jewel, true))
    say("you have the jewel");
  if (scene_.thief.tile() == way_out && scene_.has_jewel) {
    scene_.outcome = Scene::Outcome::escaped;
    say("you have got away");
  }
}

// Only a change raises an event, so this can say the same in every frame.
void Game::show_thief_to(const std::string& name, const Guard& guard) {
  if (sees(guard, scene_.thief)) {
    system_.set_percept(name, literal("sees", scene_.thief.tile().x, scene_.thief.tile().y));
  } else {
    system_.remove_percepts(
        name, literal("sees", conatus::Value::variable(), conatus::Value::variable()));
  }
  (scene_.thief - guard.at).length() < reach
      ? void(system_.set_percept(name, literal("within_reach")))
      : void(system_.remove_percepts(name, literal("within_reach")));
}

// After a mistake the guards keep the plans that they have.
void Game::take_edited_plans() {
  seconds_to_next_look_ = 0.5;
  try {
    if (system_.reload() > 0) say("the guards have new plans");
    mistake_.clear();
  } catch (const conatus::Error& error) {
    if (std::exchange(mistake_, error.what()) != error.what()) say(mistake_);
  }
}

void Game::save() {
  saved_ = system_.save();
  say("saved");
}

void Game::load() {
  system_.restore(saved_);
  say("loaded");
}

void Game::open_viewer() {
  try {
    say("Open " + system_.open_viewer());
  } catch (const conatus::Error& error) {
    say(error.what());
  }
}

void Game::say(std::string line) {
  std::cout << line << '\n' << std::flush;
  news_ = std::move(line);
}

}  // namespace museum
