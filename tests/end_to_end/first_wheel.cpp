// Version 1 of examples/plugin/wheel.cpp, as far as its snapshots go.
#include <conatus/conatus.h>

#include <cstdint>

namespace {

struct Wheel {
  int sector = 0;
  std::uint64_t random = 1;

  void archive(conatus::Archive& state) {
    state.version(1);
    state(sector);
    state.random_state(random);
  }
};

int spin(conatus::Context& context) { return context.system_state<Wheel>().sector = 7; }

}  // namespace

CONATUS_PLUGIN(library) {
  library.action("wheel.spin(-Sector)", spin, "The wheel stops at 7.");
  library.state<Wheel>("wheel.wheel");
}
