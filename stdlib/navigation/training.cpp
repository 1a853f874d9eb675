#include "stdlib/navigation/training.h"

#include <cmath>
#include <map>
#include <span>
#include <tuple>
#include <utility>

namespace conatus::navigation {
namespace {

auto group_of(const Sample& sample) {
  constexpr double cell_metres = 0.5;
  constexpr double cell_degrees = 20;
  const auto [rho, theta, alpha] = sample.state;
  return std::tuple(std::floor(rho / cell_metres), std::floor((theta + 180) / cell_degrees),
                    std::floor((alpha + 180) / cell_degrees), sample.previous, sample.action);
}

}  // namespace

Clone generalised(const Clone& clone, const std::function<double()>& random,
                  const StepCounter& count_steps) {
  const Settings& settings = clone.settings;
  const auto between = [&](double least, double most) {
    return least + (random() * (most - least));
  };
  std::vector<Sample> samples = clone.samples();
  for (std::size_t each = 0; each < settings.round_runs; ++each) {
    const Run run = simulate(clone,
                             {between(settings.nearest_start, settings.farthest_start),
                              between(-180, 180), between(-180, 180)},
                             {}, count_steps);
    if (!run.has_arrived) continue;
    Action previous = Action::none;
    for (const Frame& frame : std::span(run.frames).first(run.frames.size() - 1)) {
      samples.push_back({state_of(frame.agent, frame.target), previous, frame.action, true});
      previous = frame.action;
    }
  }
  if (count_steps) count_steps(2 * samples.size());
  return {clone.origin(), std::move(samples), settings};
}

Clone quantised(const Clone& clone) {
  std::map<decltype(group_of({})), std::size_t> places;
  std::vector<Sample> means;
  std::vector<double> counts;
  for (const Sample& sample : clone.samples()) {
    const auto [found, is_new] = places.try_emplace(group_of(sample), means.size());
    if (is_new) {
      means.push_back({{}, sample.previous, sample.action, true});
      counts.push_back(0);
    }
    // No cell spans the wrap, so angles have plain means.
    Sample& mean = means[found->second];
    const double count = ++counts[found->second];
    for (const auto part : {&State::rho, &State::theta, &State::alpha})
      mean.state.*part += (sample.state.*part - mean.state.*part) / count;
    mean.is_generated = mean.is_generated && sample.is_generated;
  }
  return {clone.origin(), std::move(means), clone.settings};
}

}  // namespace conatus::navigation
