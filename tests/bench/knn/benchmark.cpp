// Times a clone's index against a linear scan, on 50,000 and on 500,000 samples.
//
// build/bin/knn_benchmark examples/clones/recordings/synthetic_direct.csv
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <random>
#include <span>
#include <sstream>

#include "stdlib/navigation/recordings.h"
#include "stdlib/navigation/training.h"

namespace conatus::navigation {
namespace {

constexpr std::array<std::size_t, 2> sizes = {50'000, 500'000};
constexpr std::size_t scanned_queries = 50;
constexpr int repeats = 7;

using Query = std::vector<double>;

struct Workload {
  const char* name;
  std::vector<Query> queries;
};

class Dice {
 public:
  double operator()() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

 private:
  std::mt19937_64 engine_{1};
};

// The recordings, and then as many of the clone's own runs as it takes.
Clone grown(Clone clone, std::size_t size) {
  Dice dice;
  clone.settings.round_runs = 500;
  while (clone.samples().size() < size) {
    const std::size_t before = clone.samples().size();
    clone = generalised(clone, std::ref(dice));
    if (clone.samples().size() == before) throw Error("this clone never arrives");
  }
  return clone;
}

Clone first_of(const Clone& clone, std::size_t size) {
  const auto kept = std::span(clone.samples()).first(size);
  return {clone.origin(), {kept.begin(), kept.end()}, clone.settings};
}

std::vector<Workload> workloads(const Clone& clone) {
  std::vector<Query> walked;
  for (const Run& run : evaluate(clone)) {
    Action previous = Action::none;
    for (const Frame& frame : run.frames) {
      walked.push_back(clone.query_for(state_of(frame.agent, frame.target), previous));
      previous = frame.action;
    }
  }
  Dice dice;
  // Copied in their new order, so that reading the queries themselves misses no cache.
  std::vector<Query> mixed;
  std::vector<Query> uniform;
  for (std::size_t each = 0; each < walked.size(); ++each) {
    mixed.push_back(walked[static_cast<std::size_t>(dice() * static_cast<double>(walked.size()))]);
    const State state{dice() * clone.origin().rho_max, dice() * 360, dice() * 360};
    uniform.push_back(clone.query_for(state, static_cast<Action>(dice() * 8)));
  }
  return {{"steps of the 324 runs, in order", walked},
          {"those steps, in random order", mixed},
          {"uniformly random states", uniform}};
}

// For one query, in the fastest of several passes, which others' work disturbs the least.
template <typename Search>
double microseconds(std::span<const Query> queries, const Search& search) {
  std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
  for (int pass = 0; pass < repeats; ++pass) {
    const auto start = std::chrono::steady_clock::now();
    for (const Query& query : queries) search(query);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / static_cast<double>(queries.size());
}

// Gives the index's time.
double measure(const Workload& workload, const Clone& clone, double time_on_fewest) {
  const knn::Index& index = clone.index();
  std::vector<Query> few;
  for (std::size_t each = 0; each < scanned_queries; ++each) {
    few.push_back(workload.queries[each * workload.queries.size() / scanned_queries]);
    if (index.nearest(few.back(), 1) != index.scan(few.back(), 1))
      throw Error("the index and the scan disagree");
  }
  const double indexed =
      microseconds(workload.queries, [&](const Query& query) { return index.nearest(query, 1); });
  const double scanned =
      microseconds(few, [&](const Query& query) { return index.scan(query, 1); });
  fmt::print("| {} | {} | {:.2f} | {:.0f} | {:.0f} | {} |\n", workload.name, clone.samples().size(),
             indexed, scanned, scanned / indexed,
             time_on_fewest > 0 ? fmt::format("{:.2f}", indexed / time_on_fewest) : "");
  return indexed;
}

void benchmark(const std::string& file) {
  const std::ifstream stream(file);
  if (!stream) throw Error("cannot read " + file);
  std::ostringstream text;
  text << stream.rdbuf();
  const Clone recorded = read_recordings(file, text.str());
  const Clone all = grown(recorded, sizes[1]);
  const Clone fewer = first_of(all, sizes[0]);
  const Clone more = first_of(all, sizes[1]);
  fmt::print("| Queries | Samples | Index, µs | Scan, µs | Scan / index | Growth |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const Workload& workload : workloads(fewer))
    measure(workload, more, measure(workload, fewer, 0));
}

}  // namespace
}  // namespace conatus::navigation

int main(int count, char** arguments) {
  try {
    if (count != 2) throw conatus::Error("usage: knn_benchmark RECORDINGS.csv");
    conatus::navigation::benchmark(arguments[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
