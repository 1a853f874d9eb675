#include "runtime/interface/metrics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace conatus::engine {
namespace {

std::string name_of_reporter(const Reporter& reporter) {
  return reporter.agent.empty() ? "the environment" : "agent " + reporter.agent;
}

std::string with_aggregate(std::optional<Aggregate> aggregate) {
  if (!aggregate) return "with no aggregate";
  return fmt::format("with {}", aggregate_names.at(static_cast<std::size_t>(*aggregate)));
}

std::string shared_metric_error(const std::string& name, const Reporter& first,
                                const Reporter& second) {
  return fmt::format(
      "{0} and {1} both set the metric {2}, and only one value could be kept; say how to combine "
      "them, as in conatus.metric(Name, Value, sum), with one of {3}, or give each a metric of "
      "its own",
      name_of_reporter(first),
      first.agent == second.agent ? "a later agent of that name" : name_of_reporter(second), name,
      fmt::join(aggregate_names, ", "));
}

double combine(Aggregate aggregate, double earlier, double value) {
  if (aggregate == Aggregate::last) return value;
  if (aggregate != Aggregate::min && aggregate != Aggregate::max) return earlier + value;
  if (std::isunordered(earlier, value)) return NAN;
  return aggregate == Aggregate::min ? std::min(earlier, value) : std::max(earlier, value);
}

}  // namespace

std::pair<Metrics::Tally&, bool> Metrics::tally_of(const std::string& name) {
  constexpr std::size_t bytes_per_metric = 250;
  const auto [entry, is_new] = tallies_.try_emplace(name);
  if (is_new) bytes_.add(bytes_per_metric + (2 * name.size()));
  return {entry->second, is_new};
}

std::optional<double> Metrics::add(const Measurement& measurement, const Reporter& reporter) {
  const auto& [name, value, aggregate, is_series] = measurement;
  const auto [tally, is_new] = tally_of(name);
  if (is_new) tally = {reporter, aggregate, is_series};
  if (tally.is_refused) return std::nullopt;
  if (aggregate != tally.aggregate || is_series != tally.is_series ||
      (!aggregate && reporter != tally.first)) {
    tally.is_refused = true;
    values_.erase(name);
    open_series_.erase(name);
    if (is_series != tally.is_series)
      throw Error(fmt::format("{} is reported both as a metric and as a series; rename one", name));
    if (aggregate == tally.aggregate) throw Error(shared_metric_error(name, tally.first, reporter));
    throw Error(fmt::format("{} reported the metric {} {}, but {} did so {}; use one aggregate",
                            name_of_reporter(tally.first), name, with_aggregate(tally.aggregate),
                            name_of_reporter(reporter), with_aggregate(aggregate)));
  }
  if (is_series && tally.count == 0) open_series_.insert(name);
  tally.combined =
      ++tally.count == 1 || !aggregate ? value : combine(*aggregate, tally.combined, value);
  double result = aggregate == Aggregate::count ? tally.count : tally.combined;
  if (aggregate == Aggregate::mean) result /= tally.count;
  if (std::isnan(result)) result = NAN;  // Its sign depends on the processor.
  if (std::exchange(values_[name], result) == result && !is_new) return std::nullopt;
  return is_series ? std::nullopt : std::optional(result);
}

std::vector<std::pair<std::string, double>> Metrics::take_points() {
  std::vector<std::pair<std::string, double>> points;
  for (const std::string& name : open_series_) {
    points.emplace_back(name, values_.at(name));
    tallies_.at(name).count = 0;
  }
  open_series_.clear();
  return points;
}

}  // namespace conatus::engine
