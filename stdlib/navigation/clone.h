// A clone: what its owner did in each situation, and how it uses that.
// Doron Friedman and Peleg Tuchman, "Virtual Clones: Data-Driven Social Navigation".
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "stdlib/knn/index.h"
#include "stdlib/navigation/motion.h"
#include "stdlib/navigation/settings.h"

namespace conatus::navigation {

struct Sample {
  State state;
  Action previous = Action::none;
  Action action = Action::forward;
  bool is_generated = false;

  void archive(Archive& saved);
};

// Distances are divided by rho_max.
inline constexpr double least_rho_max = 1e-6;

// What the original recordings fix, whatever later becomes of the samples.
struct Origin {
  std::string source;  // The recordings' file.
  double rho_max = 1;
  double lambda = 0;  // What a different previous action adds to a distance.
};

[[nodiscard]] bool is_arrival(const State& state, const Settings& settings);

// Copies share the samples and their index, which never change.
class Clone {
 public:
  // To be restored.
  Clone() = default;
  // There is at least one sample.
  Clone(Origin origin, std::vector<Sample> samples, const Settings& chosen);
  // Works out the constants, from the samples and from the distance at which each trajectory ended.
  [[nodiscard]] static Clone from_recordings(std::string source, std::vector<Sample> samples,
                                             const std::vector<double>& final_distances);

  [[nodiscard]] const Origin& origin() const { return data_->origin; }
  [[nodiscard]] const std::vector<Sample>& samples() const { return data_->samples; }
  [[nodiscard]] const knn::Index& index() const { return data_->index; }

  [[nodiscard]] bool has_arrived(const State& state) const { return is_arrival(state, settings); }
  // For the index. If `previous` is none, it leaves previous actions out.
  [[nodiscard]] std::vector<double> query_for(const State& state, Action previous) const;
  // The vote of the k nearest samples; with `must_advance`, of those that move forward, if any do.
  [[nodiscard]] Action choose(const State& state, Action previous, bool must_advance = false) const;

  void archive(Archive& state);

  Settings settings;

 private:
  struct Data {
    Origin origin;
    std::vector<Sample> samples;
    knn::Index index;

    void archive(Archive& state);
  };

  std::shared_ptr<const Data> data_;
};

}  // namespace conatus::navigation
