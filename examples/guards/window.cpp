#include "window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <memory>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace museum {
namespace {

constexpr int tile_pixels = 40;
constexpr SDL_Color floor_colour = {30, 33, 44, 255};
constexpr SDL_Color wall_colour = {88, 96, 122, 255};
constexpr SDL_Color exit_colour = {46, 125, 90, 255};
constexpr SDL_Color thief_colour = {236, 239, 244, 255};
constexpr SDL_Color jewel_colour = {80, 220, 240, 255};
// By Guard::Mood.
constexpr std::array<SDL_Color, 3> mood_colours = {
    {{110, 160, 255, 255}, {255, 200, 70, 255}, {255, 85, 85, 255}}};

class Canvas {
 public:
  explicit Canvas(SDL_Renderer& renderer) : renderer_(&renderer) {}

  void draw(const Scene& scene) {
    fill({0, 0, width * tile_pixels, height * tile_pixels}, floor_colour);
    fill(square(way_out), exit_colour);
    for (const auto& [name, guard] : scene.guards) field_of_view(guard);
    for (int index = 0; index < width * height; ++index) {
      const auto [row, column] = std::div(index, width);
      const Point tile = {static_cast<double>(column), static_cast<double>(row)};
      if (is_wall(tile)) fill(square(tile), wall_colour);
    }
    polygon(scene.thief, 0.3, 24, thief_colour);
    polygon(scene.has_jewel ? scene.thief : pedestal, 0.22, 6, jewel_colour);
    for (const auto& [name, guard] : scene.guards) polygon(guard.at, 0.35, 24, colour_of(guard));
    if (scene.outcome != Scene::Outcome::open) {
      const bool is_caught = scene.outcome == Scene::Outcome::caught;
      fill({0, 0, width * tile_pixels, height * tile_pixels},
           is_caught ? SDL_Color{200, 30, 30, 70} : SDL_Color{30, 200, 90, 70});
    }
    SDL_RenderPresent(renderer_);
  }

 private:
  static SDL_Color colour_of(const Guard& guard) {
    return mood_colours.at(static_cast<std::size_t>(guard.mood));
  }
  static SDL_Rect square(Point tile) {
    return {static_cast<int>(tile.x) * tile_pixels, static_cast<int>(tile.y) * tile_pixels,
            tile_pixels, tile_pixels};
  }
  static Point towards(double angle) { return {std::cos(angle), std::sin(angle)}; }

  void fill(const SDL_Rect& area, SDL_Color colour) {
    SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(renderer_, &area);
  }
  // Triangles from the middle to `rim(0)`, `rim(1)` and so on.
  void fan(Point middle, int count, SDL_Color colour, const auto& rim) {
    std::vector<SDL_Vertex> vertices;
    for (int index = 0; index < count; ++index) {
      for (const Point point : {middle, middle + rim(index), middle + rim(index + 1)}) {
        const auto [x, y] = (point + Point{0.5, 0.5}) * tile_pixels;
        vertices.push_back({{static_cast<float>(x), static_cast<float>(y)}, colour, {}});
      }
    }
    SDL_RenderGeometry(renderer_, nullptr, vertices.data(), 3 * count, nullptr, 0);
  }
  void polygon(Point middle, double radius, int sides, SDL_Color colour) {
    fan(middle, sides, colour,
        [&](int corner) { return towards(2 * std::numbers::pi * corner / sides) * radius; });
  }
  void field_of_view(const Guard& guard) {
    constexpr int rays = 48;
    SDL_Color colour = colour_of(guard);
    colour.a = 55;
    fan(guard.at, rays, colour, [&](int ray) {
      const Point way = towards(guard.heading + (half_field_of_view * ((2.0 * ray / rays) - 1)));
      return way * sight(guard.at, way, sight_range);
    });
  }

  SDL_Renderer* renderer_;
};

// Gives false once the player has had enough.
bool take_keys(Game& game) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const SDL_Keycode key = is_press ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_F5) game.save();
    if (key == SDLK_F9) game.load();
    if (key == SDLK_v) game.open_viewer();
  }
  return true;
}

Point pushed_direction() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  return {static_cast<double>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
          static_cast<double>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
}

double time_scale() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  if (keys[SDL_SCANCODE_SPACE] != 0) return 0;
  return keys[SDL_SCANCODE_LSHIFT] != 0 ? 0.25 : 1;
}

}  // namespace

void play_in_window(Game& game) {
  const auto require = [](bool has_worked) {
    if (!has_worked) throw std::runtime_error(std::string(SDL_GetError()) + "; try --headless");
  };
  require(SDL_Init(SDL_INIT_VIDEO) == 0);
  const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window(
      SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * tile_pixels,
                       height * tile_pixels, 0),
      SDL_DestroyWindow);
  require(window != nullptr);
  SDL_Renderer* renderer = SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC);
  require(renderer != nullptr);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  Canvas canvas(*renderer);
  for (Uint64 last = SDL_GetTicks64(); take_keys(game); SDL_Delay(2)) {
    const Uint64 now = SDL_GetTicks64();
    // After a stall, such as a breakpoint in the viewer, nobody jumps through a wall.
    const double seconds =
        std::min(static_cast<double>(now - std::exchange(last, now)) / 1000, 0.05);
    game.advance(seconds * time_scale(), pushed_direction());
    canvas.draw(game.scene());
    const std::string title =
        "Arrows move, Shift slows, Space pauses, F5 saves, F9 loads, V opens the viewer | " +
        game.news().substr(0, game.news().find('\n'));
    if (title != SDL_GetWindowTitle(window.get())) SDL_SetWindowTitle(window.get(), title.c_str());
  }
}

}  // namespace museum
