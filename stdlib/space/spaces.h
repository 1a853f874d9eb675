// The state that agents share. During a round they read it, and only add requests.
#pragma once

#include <memory>

#include "stdlib/space/grid.h"
#include "stdlib/space/layers.h"
#include "stdlib/space/network.h"
#include "stdlib/space/plane.h"
#include "stdlib/space/published.h"

namespace conatus::space {

struct Spaces;

// What one commit has changed, and the agents that were killed before it.
struct Changes {
  std::vector<Published::Change> values;
  std::vector<std::pair<Slot, Cell>> on_grid;  // With where each came from.
  std::vector<Plane::Move> on_plane;           // The same.
  std::vector<std::pair<Slot, Slot>> links;
  std::vector<Layers::Request> in_layers;
  std::vector<Slot> gone;

  void archive(Archive& state, const Spaces& spaces);
};

struct Spaces {
  Members members;
  Published published;
  // Each is null until an agent creates it.
  std::unique_ptr<Grid> grid;
  std::unique_ptr<Plane> plane;
  std::unique_ptr<Network> network;
  Layers layers;

  // These throw Error if there is none.
  [[nodiscard]] Grid& the_grid() const { return grid ? *grid : refuse_missing<Grid>("grid"); }
  [[nodiscard]] Plane& the_plane() const { return plane ? *plane : refuse_missing<Plane>("plane"); }
  [[nodiscard]] Network& the_network() const {
    return network ? *network : refuse_missing<Network>("network");
  }

  [[nodiscard]] bool has_requests() const;
  // Takes a killed agent out of everything.
  void remove(Slot slot, Changes& changes);
  void archive(Archive& state);

 private:
  template <typename Space>
  [[noreturn]] static Space& refuse_missing(const std::string& name) {
    throw Error("there is no " + name + " so far. One agent makes it with " + name +
                ".create, and then calls ticks.start; the others can use it from +setup on");
  }
};

}  // namespace conatus::space
