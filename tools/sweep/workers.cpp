#include "tools/sweep/workers.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "stdlib/data/files.h"
#include "tools/command/console.h"
#include "tools/command/signals.h"

namespace conatus::engine::sweeps {
namespace {

Outcome decode(const std::string& report, int status) {
  if (WIFSIGNALED(status))
    return {.failure = fmt::format("it was ended by signal {}", WTERMSIG(status))};
  try {
    cluster::Reader in(report);
    return read_outcome(in);
  } catch (const std::length_error&) {
    return {.failure = fmt::format("it exited early, with status {}", WEXITSTATUS(status))};
  }
}

[[noreturn]] void work_in_child(pid_t parent, int pipe, absl::FunctionRef<Outcome()> work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) std::_Exit(0);
  Outcome outcome;
  try {
    outcome = work();
  } catch (...) {
    outcome.failure = cli::describe_exception();
  }
  // A run that was cut short has no row.
  cluster::Writer report;
  if (!cli::is_cut_short()) write_outcome(report, outcome);
  std::string_view rest = report.bytes();
  cli::exit_now(data::write_all(pipe, rest) ? 1 : 0);
}

int reap(pid_t process, int pipe) {
  close(pipe);
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

Workers::~Workers() {
  for (const Child& child : children_) kill(child.process, SIGTERM);
  for (const Child& child : children_) reap(child.process, child.pipe);
}

void Workers::start(std::size_t run, absl::FunctionRef<Outcome()> work) {
  std::array<int, 2> ends = {-1, -1};
  const pid_t parent = getpid();
  const pid_t process = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (process == 0) {
    // Otherwise a long report would wait for ever for a parent that no longer reads.
    close(ends[0]);
    for (const Child& other : children_) close(other.pipe);
    work_in_child(parent, ends[1], work);
  }
  const int problem = errno;
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    throw Error("cannot start a run: " + std::generic_category().message(problem));
  }
  children_.push_back({run, process, ends[0]});
}

Outcomes Workers::collect(std::chrono::milliseconds patience) {
  std::vector<pollfd> pipes;
  pipes.reserve(children_.size());
  for (const Child& child : children_) pipes.push_back({child.pipe, POLLIN});
  Outcomes ended;
  if (poll(pipes.data(), pipes.size(), static_cast<int>(patience.count())) <= 0) return ended;
  for (std::size_t index = pipes.size(); index-- > 0;) {
    if (pipes[index].revents == 0) continue;
    Child& child = children_[index];
    std::array<char, 4096> buffer{};
    const ssize_t count = read(child.pipe, buffer.data(), buffer.size());
    if (count > 0) child.report.append(buffer.data(), static_cast<std::size_t>(count));
    if (count != 0) continue;
    ended.emplace_back(child.run, decode(child.report, reap(child.process, child.pipe)));
    children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return ended;
}

}  // namespace conatus::engine::sweeps
