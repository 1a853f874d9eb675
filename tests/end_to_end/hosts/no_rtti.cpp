// A host that is compiled with -fno-rtti, and uses all that goes by a type.
#include <conatus/conatus.h>

#include <iostream>

namespace {

struct Sword {
  int edge = 3;
  void archive(conatus::Archive& state) { state(edge); }
};

struct Room final : conatus::Environment {
  void act(const std::string& /*agent*/, const conatus::Value& /*action*/,
           conatus::Completion /*done*/) override {
    throw conatus::Error("locked");
  }
  void archive(conatus::Archive& /*state*/) override {}
};

}  // namespace

int main() {
  conatus::System system(conatus::Clock::game);
  conatus::Library& library = system.library();
  library.state<Sword>("sword");
  library.environment("room", [](conatus::World&) { return std::make_unique<Room>(); }, "");
  library.action("game.forge(-Sword)", [] { return std::make_shared<Sword>(); }, "");
  library.action(
      "game.swing(+Sword, -Harm)",
      [](conatus::Context& caller, const std::shared_ptr<Sword>& sword) {
        return sword->edge + caller.state<Sword>().edge;
      },
      "");
  system.on_print([](std::string_view, std::string_view line) { std::cout << line << '\n'; });
  system.set_environment("room");
  system.add_source("a.asl", R"(!go. !ask.
      +!go <- game.forge(Sword); .wait(5); game.swing(Sword, Harm); .print(Harm); open.
      -!go[error_msg(Why)] <- .print(Why).
      +!ask <- world.position(a, _).  -!ask <- .print("no world").)");
  system.add_agent("a", "a.asl");
  system.step(10);
  system.restore(system.save());
  system.step(10);
}
