#include "stdlib/navigation/clone.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace conatus::navigation {
namespace {

constexpr double lambda_share = 0.05;
constexpr double goal_margin = 0.25;

// The mean of |a - b| over all ordered pairs. Each gap between neighbours counts once for each
// pair that spans it.
double mean_difference(const std::vector<double>& sorted) {
  const auto count = static_cast<double>(sorted.size());
  double sum = 0;
  for (std::size_t each = 1; each < sorted.size(); ++each) {
    const auto below = static_cast<double>(each);
    sum += (sorted[each] - sorted[each - 1]) * below * (count - below);
  }
  return 2 * sum / (count * count);
}

knn::Index index_of(const Origin& origin, const std::vector<Sample>& samples) {
  std::vector<double> values;
  values.reserve(4 * samples.size());
  for (const Sample& sample : samples) {
    const auto [rho, theta, alpha] = sample.state;
    values.insert(values.end(), {rho, theta, alpha, static_cast<double>(sample.previous)});
  }
  return {{{knn::Kind::linear, 1 / origin.rho_max},
           {knn::Kind::angular},
           {knn::Kind::angular},
           {knn::Kind::categorical, origin.lambda}},
          std::move(values)};
}

}  // namespace

bool is_arrival(const State& state, const Settings& settings) {
  return state.rho <= settings.goal && std::abs(state.theta) <= settings.arrival_bearing &&
         std::abs(facing_error(state)) <= settings.arrival_facing;
}

Clone::Clone(Origin origin, std::vector<Sample> samples, const Settings& chosen)
    : settings(chosen) {
  knn::Index built = index_of(origin, samples);
  data_ = std::make_shared<Data>(Data{std::move(origin), std::move(samples), std::move(built)});
}

Clone Clone::from_recordings(std::string source, std::vector<Sample> samples,
                             const std::vector<double>& final_distances) {
  std::vector<double> distances(samples.size());
  std::ranges::transform(samples, distances.begin(),
                         [](const Sample& sample) { return sample.state.rho; });
  std::ranges::sort(distances);
  const double rho_max = distances.back();
  const double mean_final = std::accumulate(final_distances.begin(), final_distances.end(), 0.0) /
                            static_cast<double>(final_distances.size());
  return {{std::move(source), rho_max, lambda_share * mean_difference(distances) / rho_max},
          std::move(samples),
          {.goal = mean_final + goal_margin}};
}

std::vector<double> Clone::query_for(const State& state, Action previous) const {
  // The paper prints (1 + cos x) / 2, which is (1 - cos(x + 180)) / 2.
  const double offset = settings.printed_metric ? 180 : 0;
  return {state.rho, state.theta + offset, state.alpha + offset,
          previous == Action::none ? knn::any : static_cast<double>(previous)};
}

Action Clone::choose(const State& state, Action previous, bool must_advance) const {
  const auto advances = [&](std::size_t row) {
    return motion_of(samples()[row].action).advance > 0;
  };
  const std::vector<knn::Neighbour> neighbours = index().nearest(
      query_for(state, previous), settings.k, must_advance ? advances : knn::Filter());
  if (neighbours.empty()) return choose(state, previous);
  return static_cast<Action>(knn::vote(neighbours, [&](std::size_t row) {
    return static_cast<std::size_t>(samples()[row].action);
  }));
}

void Sample::archive(Archive& saved) {
  saved(state.rho, state.theta, state.alpha, previous, action, is_generated);
  saved.require(previous <= Action::none && action < Action::none &&
                std::isfinite(state.rho + state.theta + state.alpha));
}

void Clone::Data::archive(Archive& state) {
  state(origin.source, origin.rho_max, origin.lambda, samples);
  state.require(!samples.empty() && origin.rho_max >= least_rho_max && origin.lambda >= 0);
  if (state.is_restoring()) index = index_of(origin, samples);
}

void Clone::archive(Archive& state) {
  state.version(1);
  state(data_);
  state.require(data_ != nullptr);
  for (const Value& setting : state.pass(settings.terms())) {
    if (state.is_restoring()) settings.set(setting.text(), setting[0]);
  }
}

}  // namespace conatus::navigation
