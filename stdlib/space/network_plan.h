// The links that a network starts with: a generator, or a file.
#pragma once

#include <string>
#include <vector>

#include "conatus/archive.h"
#include "conatus/memory_charge.h"
#include "stdlib/data/random_stream.h"

namespace conatus::space {

struct Link {
  std::uint32_t one = 0;
  std::uint32_t other = 0;
  double weight = 1;

  void archive(Archive& state) { state(one, other, weight); }
};

struct NetworkPlan {
  enum class Kind : std::uint8_t {
    empty,
    complete,
    star,
    ring,
    lattice,
    random,
    small_world,
    scale_free,
    file
  };

  Kind kind = Kind::empty;
  double size = 0;    // The generator's first argument.
  double chance = 0;  // Of rewiring.
  std::string file;
  std::vector<std::string> nodes;  // The file's, which its links number.
  std::vector<Link> links;

  void archive(Archive& state);
};

// The node of a file that an agent stands for.
struct Claim {
  std::string node;
  bool is_chosen = false;  // With network.join(Node). Otherwise it is the agent's name.
};

// For anything but a file. Throws Error.
[[nodiscard]] NetworkPlan generator_named(const Value& shape);
// The links between the agents, which are numbered as they come. `claims` may be empty unless the
// plan is a file. Throws Error.
[[nodiscard]] std::vector<Link> links_of(const NetworkPlan& plan, std::uint32_t agents,
                                         const std::vector<Claim>& claims,
                                         data::RandomStream random, MemoryCharge& memory);

}  // namespace conatus::space
