// A guard inside a game's own loop. Another agent's endless query never holds up a frame.
#include <conatus/conatus.h>

#include <iostream>

namespace {

constexpr const char* guard_source = R"(
  !patrol.
  +!patrol <- game.step(1); .wait(100); !patrol.
  +sees(Who) <- .drop_desire(patrol); .print("halt, ", Who, "!"); +challenged(Who).
)";

constexpr const char* dreamer_source = R"(
  bigger(N) :- bigger(N + 1).
  !dream.
  +!dream : bigger(0).
  -!dream[error(over_limit)].
)";

void play() {
  int guard_x = 0;
  conatus::System system(conatus::Clock::simulated, /*seed=*/1);
  system.on_print([](std::string_view agent, std::string_view line) {
    std::cout << agent << ": " << line << '\n';
  });
  system.library().action(
      "game.step(+Distance)", [&](int distance) { guard_x += distance; }, "Moves the guard.");
  system.add_source("guard.asl", guard_source);
  system.add_source("dreamer.asl", dreamer_source);
  system.add_agent("guard", "guard.asl");
  system.add_agent("dreamer", "dreamer.asl");
  system.library().state("game.guard", [&](conatus::Archive& state) { state(guard_x); });

  constexpr int thief_x = 3;
  for (int frame = 0; frame < 10'000; ++frame) {
    if (guard_x == thief_x) system.add_belief("guard", "sees(thief)");
    system.step(/*milliseconds=*/50, /*budget=*/50'000);
    for (const conatus::Answer& answer : system.query("guard", "challenged(Who)", 1)) {
      std::cout << "the " << answer.at("Who").to_string() << " is caught at " << guard_x << '\n';
      return;
    }
  }
}

}  // namespace

int main() {
  try {
    play();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
