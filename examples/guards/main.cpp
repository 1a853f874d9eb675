// Steal the jewel, and get back to the way out:  guards [--headless] [PLANS]
#include <iostream>
#include <stdexcept>

#include "window.h"

namespace {

// Each line is save, load or view; or wait, left, right, up or down, with a number of frames.
void play_script(museum::Game& game, std::istream& script) {
  const std::map<std::string, museum::Point> directions = {
      {"wait", {0, 0}}, {"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}};
  for (std::string word; script >> word;) {
    if (word == "save") {
      game.save();
    } else if (word == "load") {
      game.load();
    } else if (word == "view") {
      game.open_viewer();
    } else if (int frames = 0; directions.contains(word) && script >> frames) {
      for (; frames > 0; --frames) game.advance(1.0 / 60, directions.at(word));
    } else {
      throw std::runtime_error("expected a line such as `save` or `left 30`, but got " + word);
    }
  }
}

}  // namespace

int main(int count, char** given) try {
  std::vector<std::string> arguments(given + 1, given + count);
  const bool is_headless = std::erase(arguments, "--headless") > 0;
  museum::Game game(arguments.empty() ? USUAL_PLANS : arguments.front());
  is_headless ? play_script(game, std::cin) : museum::play_in_window(game);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
