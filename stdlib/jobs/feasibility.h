// What could ever be done in a world, with every door unlocked.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "stdlib/jobs/job_board.h"

namespace conatus::world {

// Actors who can all walk to each other.
struct Neighbourhood {
  Point anywhere;
  std::vector<Actor*> actors;
};

// Of those that the file gives a position.
[[nodiscard]] std::vector<Neighbourhood> neighbourhoods_of(Scene& scene);

class Feasibility {
 public:
  Feasibility(Scene& scene, const JobBoard& board) : scene_(&scene), board_(&board) {}

  // Refuses, at its table, a step that nobody could ever do.
  void check(const JobType& job, std::size_t index, const data::Field& table);

 private:
  [[nodiscard]] std::vector<Thing*> sites_of(const JobType& job, const StepType& step) const;
  void check_stock(const StepType& step, const data::Field& table) const;

  Scene* scene_;
  const JobBoard* board_;
  std::vector<Neighbourhood> neighbourhoods_;  // Found when they are first needed.
};

}  // namespace conatus::world
