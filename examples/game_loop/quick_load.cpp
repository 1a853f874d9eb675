// A game that saves in the middle of a guard's plan, and loads that again.
#include <conatus/conatus.h>

#include <iostream>

namespace {

void play() {
  conatus::System system(conatus::Clock::simulated, /*seed=*/1);
  int guard_x = 0;
  system.library().action("game.step(-X)", [&] { return ++guard_x; }, "Moves the guard.");
  system.library().state("game.guard", [&](conatus::Archive& state) { state(guard_x); });
  system.on_print([](std::string_view agent, std::string_view line) {
    std::cout << agent << ": " << line << '\n';
  });
  system.add_source("guard.asl", R"(
      !patrol.
      +!patrol <- .wait(1000); game.step(X); .print("at ", X); !patrol.)");
  system.add_agent("guard", "guard.asl");

  system.step(1500);
  const std::string saved = system.save();
  system.step(2000);
  std::cout << "the player is caught, and loads the game\n";
  system.restore(saved);
  system.step(1000);
}

}  // namespace

int main() try {
  play();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
