// A wheel of fortune, whose state lasts through branches and through new versions of this plugin.
#include <conatus/conatus.h>

#include <cstdint>

namespace {

struct Wheel {
  int sector = 0;
  std::uint64_t random = 0;
  int spins = 0;

  void archive(conatus::Archive& state) {
    const unsigned version = state.version(2);
    state(sector);
    state.random_state(random);
    if (version >= 2) state(spins);  // Version 1 did not count them.
    state.require(sector <= state.parameter("sectors").number());
  }

  // In [0, 1), by a linear congruential generator.
  double draw() {
    random = (random * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<double>(random >> 11U) * 0x1p-53;
  }
};

int spin(conatus::Context& context) {
  auto& wheel = context.system_state<Wheel>();
  if (wheel.random == 0) wheel.random = static_cast<std::uint64_t>(context.random() * 0x1p53);
  context.metric("spins", ++wheel.spins);
  return wheel.sector = 1 + static_cast<int>(wheel.draw() * context.parameter("sectors").number());
}

}  // namespace

CONATUS_PLUGIN(library) {
  library.action("wheel.spin(-Sector)", spin, "The wheel stops at Sector, counted from 1.");
  library.state<Wheel>("wheel.wheel");
}
