#include "tools/sweep/outcome.h"

namespace conatus::engine::sweeps {

void write_outcome(cluster::Writer& out, const Outcome& outcome) {
  out.whole(outcome.failed_goals);
  out.text(outcome.failure);
  out.text(outcome.remarks);
  out.whole(outcome.metrics.size());
  for (const auto& [name, value] : outcome.metrics) {
    out.text(name);
    out.real(value);
  }
  out.whole(outcome.inputs.size());
  for (const auto& [name, digest] : outcome.inputs) {
    out.text(name);
    out.text(digest);
  }
}

Outcome read_outcome(cluster::Reader& in) {
  Outcome outcome{.failed_goals = in.whole(), .failure = in.string(), .remarks = in.string()};
  for (std::uint64_t left = in.whole(); left > 0; --left) {
    const std::string name = in.string();
    outcome.metrics[name] = in.real();
  }
  for (std::uint64_t left = in.whole(); left > 0; --left)
    outcome.inputs.push_back({in.string(), in.string()});
  return outcome;
}

}  // namespace conatus::engine::sweeps
