#include "tools/cluster/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "conatus/value.h"
#include "runtime/interface/module.h"
#include "runtime/platform/machine.h"
#include "tools/command/command.h"
#include "tools/command/signals.h"

namespace conatus::engine::cluster {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): we have no threads yet, and MPI's have finished starting.

// As the first of these variables that a launcher has set says.
int launched_ranks(std::initializer_list<const char*> variables) {
  for (const char* name : variables) {
    const char* value = std::getenv(name);
    if (value == nullptr) continue;
    const std::string_view text = value;
    int count = 0;
    std::from_chars(text.data(), text.data() + text.size(), count);
    return count;
  }
  return 0;
}

void forget_launcher() {
  // A child that inherited these would try to join the job in this rank's place.
  constexpr std::array<std::string_view, 4> prefixes = {"OMPI_", "PMIX_", "PMI_",
                                                        "SLURM_STEP_NUM_TASKS"};
  for (const std::string& name : platform::environment_names()) {
    const auto starts_it = [&](std::string_view prefix) { return name.starts_with(prefix); };
    if (std::ranges::any_of(prefixes, starts_it) && !name.starts_with("OMPI_ALLOW_"))
      platform::set_environment(name, nullptr);
  }
  // mpirun gives each rank a terminal for stdout, even if its own goes to a file.
  platform::set_environment("NO_COLOR", "1");
}

// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

std::unique_ptr<Job> Job::join() {
  // Otherwise each rank of Microsoft's mpiexec would do the whole work, and write the same files.
  if (platform::is_windows && launched_ranks({"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) > 1)
    throw Error("conatus for Windows has no MPI; start it without mpiexec, and it uses every core");
  // mpirun inside a Slurm job sets both.
  const int expected = launched_ranks({"OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"});
  std::unique_ptr<Link> link;
  if (expected > 1) {
    void* entry = load_module("mpi", "conatus_join_ranks", "CONATUS_MPI");
    link.reset(reinterpret_cast<JoinRanks>(entry)());
  }
  if (expected > 0) forget_launcher();
  if (!link) return nullptr;
  if (link->size() != expected) {
    link->leave();
    throw Error(fmt::format(
        "the launcher started {} ranks, but MPI joined {}; use mpirun, or srun --mpi=pmix",
        expected, link->size()));
  }
  return std::make_unique<Job>(std::move(link));
}

std::size_t Job::cores() const {
  const auto share =
      std::thread::hardware_concurrency() / static_cast<unsigned>(link_->local_size());
  return std::clamp<std::size_t>(share, 1, platform::available_cores());
}

// MPI's own waits spin, which starves the other ranks on a full machine. This one spins for about
// as long as an answer takes, and then naps for a sixteenth of the time that it has waited.
void Job::wait(int rank, std::chrono::microseconds longest_nap, absl::FunctionRef<bool()> is_over) {
  using namespace std::chrono_literals;
  if (is_over()) return;
  const auto start = std::chrono::steady_clock::now();
  while (!is_over()) {
    const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - start;
    if (waited < 200us) continue;
    if (waited > 20ms && watcher_) watcher_(rank);
    std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(waited / 16, longest_nap));
  }
}

// A long message moves only while its sender is awake.
void Job::send(int to, std::string_view bytes) {
  link_->start_sending(to, bytes);
  wait(to, std::chrono::microseconds(100), [&] { return link_->has_sent(); });
}

std::string Job::receive(int from) {
  std::string bytes;
  wait(from, std::chrono::milliseconds(2), [&] { return link_->try_receive(from, bytes); });
  return bytes;
}

// One probe may only bring a message in, for the next to find.
std::optional<std::string> Job::try_receive(int from) {
  std::string bytes;
  for (int probe = 0; probe < 2; ++probe) {
    if (link_->try_receive(from, bytes)) return bytes;
  }
  return std::nullopt;
}

int Job::leave(int status) {
  link_->leave();
  return status;
}

void Job::abandon(const std::string& message) {
  std::fputs(fmt::format("error: {}\n", message).c_str(), stderr);
  cli::exit_now(cli::status_failed);
}

std::size_t usual_threads(const Job* job) {
  return job != nullptr ? job->cores() : platform::available_cores();
}

}  // namespace conatus::engine::cluster
