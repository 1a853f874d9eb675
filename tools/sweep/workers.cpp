#include "tools/sweep/workers.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>

#include "api/exceptions.h"
#include "stdlib/data/csv.h"

namespace conatus::engine::sweeps {
namespace {

// The last row tells a whole report from one that was cut short.
std::string encode(const Outcome& outcome) {
  std::string text;
  for (const auto& [name, value] : outcome.metrics)
    text += data::csv_line({name, fmt::format("{}", value)});
  return text + data::csv_line({outcome.failure, outcome.problems, "end"});
}

Outcome decode(const std::string& report, int status) {
  if (WIFSIGNALED(status))
    return {.failure = fmt::format("it was ended by signal {}", WTERMSIG(status))};
  if (!report.ends_with(",end\n"))
    return {.failure = fmt::format("it exited early, with status {}", WEXITSTATUS(status))};
  const std::vector<data::CsvRow> rows = data::read_csv("a run's report", report);
  Outcome outcome{.failure = rows.back().cells[0], .problems = rows.back().cells[1]};
  for (const data::CsvRow& row : std::span(rows).first(rows.size() - 1))
    outcome.metrics[row.cells[0]] = std::strtod(row.cells[1].c_str(), nullptr);
  return outcome;
}

[[noreturn]] void work_in_child(int pipe, absl::FunctionRef<Outcome()> work) {
  // Ctrl-C is for the parent, which then ends its children.
  std::signal(SIGINT, [](int /*number*/) {});
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Outcome outcome;
  try {
    outcome = work();
  } catch (...) {
    outcome.failure = message_of_current_exception();
  }
  const std::string report = encode(outcome);
  std::FILE* stream = fdopen(pipe, "w");
  if (stream != nullptr) {
    std::fwrite(report.data(), 1, report.size(), stream);
    std::fclose(stream);
  }
  std::_Exit(0);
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
  for (const Child& child : children_) {
    kill(child.process, SIGKILL);
    reap(child.process, child.pipe);
  }
}

void Workers::start(std::size_t run, absl::FunctionRef<Outcome()> work) {
  std::array<int, 2> ends = {-1, -1};
  const pid_t process = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (process == 0) work_in_child(ends[1], work);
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
