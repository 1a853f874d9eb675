#include "tools/sweep/workers.h"

#include <fmt/format.h>

#include <ranges>
#include <stdexcept>

#include "conatus/value.h"
#include "tools/command/console.h"
#include "tools/command/signals.h"

namespace conatus::engine::sweeps {
namespace {

Outcome decode(const std::string& report, const platform::Exit& exit) {
  if (exit.is_by_signal) return {.failure = fmt::format("it was ended by signal {}", exit.number)};
  try {
    codec::Reader in(report);
    return read_outcome(in);
  } catch (const codec::FormatError&) {
    return {.failure = fmt::format("it exited early, with status {}", exit.number)};
  }
}

[[noreturn]] void work_in_child(platform::Descriptor pipe, absl::FunctionRef<Outcome()> work) {
  Outcome outcome;
  try {
    outcome = work();
  } catch (...) {
    outcome.failure = cli::describe_exception();
  }
  // A run that was cut short has no row.
  codec::Writer report;
  if (!cli::is_cut_short()) write_outcome(report, outcome);
  const std::string bytes = report.bytes();
  std::string_view rest = bytes;
  cli::exit_now(platform::write_all(pipe, rest) ? 1 : 0);
}

}  // namespace

void carry_out(
    platform::Assignment assignment,
    absl::FunctionRef<Outcome(std::size_t run, const std::string& version, Spool& rows)> work) {
  const std::string& task = assignment.task;
  Spool rows(std::move(assignment.shared));
  work_in_child(assignment.channel.descriptor(),
                [&] { return work(std::stoull(task), task.substr(task.find(' ') + 1), rows); });
}

Workers::~Workers() {
  for (const Child& child : children_) child.process->ask_to_end();
  for (const Child& child : children_) {
    child.process->channel() = platform::File();
    static_cast<void>(child.process->wait());
  }
}

void Workers::start(std::size_t run, absl::FunctionRef<Outcome(Spool& rows)> work) {
  auto rows = std::make_unique<Spool>();
  const auto in_child = [&](platform::Descriptor pipe) {
    // Otherwise a long report would wait for ever for a parent that no longer reads.
    for (const Child& other : children_) other.process->channel() = platform::File();
    work_in_child(pipe, [&] { return work(*rows); });
  };
  try {
    auto process = std::make_unique<platform::ChildProcess>(
        in_child, fmt::format("{} {}", run, version_), rows->descriptor());
    children_.push_back({run, std::move(process), std::move(rows)});
  } catch (const std::system_error& error) {
    throw Error("cannot start a run: " + error.code().message());
  }
}

Outcomes Workers::collect(std::chrono::milliseconds patience) {
  std::vector<platform::Descriptor> pipes;
  pipes.reserve(children_.size());
  for (const Child& child : children_) pipes.push_back(child.process->channel().descriptor());
  const std::vector<std::size_t> ready = platform::await_input(pipes, patience);
  Outcomes ended;
  for (const std::size_t index : std::views::reverse(ready)) {
    Child& child = children_[index];
    if (platform::read_some(pipes[index], child.report)) continue;
    ended.emplace_back(child.run, decode(child.report, child.process->wait()));
    ended.back().second.rows = std::move(child.rows);
    children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return ended;
}

}  // namespace conatus::engine::sweeps
