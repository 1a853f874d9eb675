// What a restored world must have in common with the one that was saved. A branch may change the
// rest of the file, such as its times and rates.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "stdlib/jobs/job_board.h"

namespace conatus::world {

class Outline {
 public:
  // For each one that the file uses.
  void note_parameter(const std::string& name, const Value& value) {
    parameters_.insert_or_assign(name, value);
  }
  // Once the file is read, and before anything has moved.
  void note_start(const Scene& scene);
  // Restoring throws Error, naming the parameters, if the world has another outline.
  void archive(Archive& state, const Scene& scene, const JobBoard& board) const;

 private:
  // By what the user would call that part of the world.
  using Fingerprints = std::map<std::string, std::uint64_t>;

  std::map<std::string, Value> parameters_;
  Fingerprints at_start_;
};

}  // namespace conatus::world
