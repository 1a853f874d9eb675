// Times saving and restoring: snapshot_benchmark FOLDER_OF_THE_BAR
#include <conatus/conatus.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace {

// Each has beliefs of its own, and waits in a subgoal.
constexpr std::string_view worker = R"(
  !live.
  +!live <- .random(R); +luck(R); +done(0); !work(1).
  +!work(Day) <- !shift(Day, Pay); -+done(Day); -+paid(Pay); !work(Day + 1).
  +!shift(Day, Pay) : luck(R) <- .wait(1000 + R * 1000); Pay = Day * R.
)";

double median_milliseconds(int runs, const std::function<double()>& measure) {
  std::vector<double> times(static_cast<std::size_t>(runs));
  std::ranges::generate(times, measure);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void report(std::string_view name, conatus::System& system, int runs) {
  std::string saved;
  const double saving =
      median_milliseconds(runs, [&] { return milliseconds_of([&] { saved = system.save(); }); });
  const double in_place =
      median_milliseconds(runs, [&] { return milliseconds_of([&] { system.restore(saved); }); });
  const double anew = median_milliseconds(runs, [&] {
    conatus::System other;
    return milliseconds_of([&] { other.restore(saved); });
  });
  fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {} |\n", name, saving, in_place, anew,
             saved.size() / 1000);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw conatus::Error("usage: snapshot_benchmark FOLDER_OF_THE_BAR");
  fmt::print(
      "| System | Save, ms | Restore, ms | Restore in a new system, ms | kB "
      "|\n|---|---|---|---|---|\n");
  conatus::System crowd;
  crowd.add_source("worker.asl", worker);
  for (int number = 0; number < 100'000; ++number)
    crowd.add_agent(fmt::format("worker{}", number), "worker.asl");
  crowd.step(2500);
  report("100,000 agents in mid-plan", crowd, 5);

  conatus::System bar(conatus::Clock::simulated, 1);
  bar.load_project(arguments[1]);
  bar.step(133'000);
  report("The bar at 133 s", bar, 21);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
