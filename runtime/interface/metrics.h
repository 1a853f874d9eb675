// The results that a run reports.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/agent/host.h"
#include "runtime/term/charge.h"

namespace conatus::engine {

// Who reports a metric. Agents that had the same name at different times differ in number.
struct Reporter {
  std::string agent;  // Empty for the environment.
  std::uint64_t number = 0;

  bool operator==(const Reporter&) const = default;
};

class Metrics {
 public:
  // Gives the metric's value if that has changed, unless it is a series. Throws Error the first
  // time that a report does not fit the earlier ones, and the metric then has no value for good.
  [[nodiscard]] std::optional<double> add(const Measurement& measurement, const Reporter& reporter);
  [[nodiscard]] const std::map<std::string, double>& values() const { return values_; }
  // Of each series that has had a report since the last call. Its next report starts afresh.
  [[nodiscard]] std::vector<std::pair<std::string, double>> take_points();

 private:
  template <typename>
  friend struct Layout;

  struct Tally {
    Reporter first;
    std::optional<Aggregate> aggregate;
    bool is_series = false;
    double combined = 0;  // The sum, for a mean.
    double count = 0;
    bool is_refused = false;
  };

  // With whether it is new.
  std::pair<Tally&, bool> tally_of(const std::string& name);

  std::map<std::string, Tally> tallies_;
  std::map<std::string, double> values_;
  std::set<std::string> open_series_;
  pool::Charge bytes_;
};

}  // namespace conatus::engine
