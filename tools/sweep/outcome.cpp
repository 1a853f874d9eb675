#include "tools/sweep/outcome.h"

namespace conatus::engine::sweeps {

void write_outcome(codec::Writer& out, const Outcome& outcome) {
  out.whole(outcome.failed_goals);
  out.text(outcome.failure);
  out.text(outcome.remarks);
  out.whole(outcome.metrics.size());
  for (const auto& [name, value] : outcome.metrics) {
    out.text(name);
    out.real(value);
  }
  for (const auto* files : {&outcome.inputs, &outcome.peer_files}) {
    out.whole(files->size());
    for (const auto& [name, digest] : *files) {
      out.text(name);
      out.text(digest);
    }
  }
}

Outcome read_outcome(codec::Reader& in) {
  Outcome outcome{.failed_goals = in.whole(), .failure = in.string(), .remarks = in.string()};
  for (std::uint64_t left = in.whole(); left > 0; --left) {
    const std::string name = in.string();
    outcome.metrics[name] = in.real();
  }
  for (auto* files : {&outcome.inputs, &outcome.peer_files}) {
    for (std::uint64_t left = in.whole(); left > 0; --left)
      files->push_back({in.string(), in.string()});
  }
  return outcome;
}

}  // namespace conatus::engine::sweeps
