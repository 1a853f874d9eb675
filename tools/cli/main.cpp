// The command line. CLI11 is slow to compile, so only this file includes it.
#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <exception>
#include <new>
#include <random>

#include "runtime/term/text.h"
#include "tools/cli/commands.h"

namespace conatus::engine::cli {
namespace {

constexpr std::size_t most_threads = 1024;

// Reads all of `text`, or all but its end if `rest` is given.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, std::string_view* rest = nullptr) {
  Number number{};
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), number);
  if (problem != std::errc() || (rest == nullptr && end != text.end())) return std::nullopt;
  if (rest != nullptr) *rest = {end, text.end()};
  return number;
}

Time parse_duration(const std::string& text) {
  std::string_view unit;
  const double count = parse_number<double>(text, &unit).value_or(-1);
  for (const auto& [name, milliseconds] :
       {std::pair{"ms", 1.0}, {"s", 1e3}, {"m", 6e4}, {"h", 36e5}}) {
    if (unit == name && count >= 0 && std::isfinite(count))
      return from_milliseconds(count * milliseconds);
  }
  throw CLI::ValidationError("--until",
                             "expected a time such as 500ms, 90s, 10m or 2h, but got " + text);
}

template <typename Number>
Number parse_between(const std::string& flag, const std::string& text, Number least, Number most,
                     const std::string& expected) {
  const std::optional<Number> number = parse_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw CLI::ValidationError(flag, "expected " + expected + ", but got " + text);
}

void add_read_option(CLI::App& command, const char* flag, const char* type, const char* help,
                     const std::function<void(const std::string&)>& read) {
  command.add_option_function<std::string>(flag, read, help)->type_name(type);
}

// It may be given many times.
template <typename Item>
CLI::Option* add_list_option(CLI::App& command, const char* flag, const char* type,
                             const char* help, std::vector<Item>& items) {
  return command.add_option(flag, items, help)->type_name(type)->allow_extra_args(false);
}

// A slip of the hand must not overwrite a source.
CLI::Option* add_output_option(CLI::App& command, const char* flag, const char* help,
                               std::filesystem::path& path) {
  return command.add_option(flag, path, help)
      ->type_name("FILE")
      ->check([](const std::string& name) {
        const std::string extension = lower_case(std::filesystem::path(name).extension().string());
        const bool is_source = extension == ".asl" || extension == ".mas2j" || extension == ".toml";
        return is_source ? name + " is named like a source, and would be overwritten" : "";
      });
}

std::uint64_t parse_seed(const std::string& flag, const std::string& text) {
  return parse_between<std::uint64_t>(flag, text, 0, UINT64_MAX, "a whole number from 0 up");
}

std::size_t parse_threads(const std::string& text) {
  return parse_between<std::size_t>("--threads", text, 1, most_threads,
                                    "a whole number from 1 to 1024");
}

void add_project_options(CLI::App& command, ProjectRequest& request) {
  command
      .add_option("files", request.paths, "A .mas2j file, a folder that holds one, or .asl files")
      ->required()
      ->type_name("PATH");
  add_list_option(command, "--set", "NAME=VALUE",
                  "Give one of the project's parameters another value", request.settings);
  add_list_option(command, "--plugin", "FILE",
                  "Load actions and environments from a shared library", request.plugins);
  add_read_option(command, "--until", "TIME",
                  "Stop at this time on the run's clock: 500ms, 90s, 10m or 2h",
                  [&](const std::string& text) { request.system.until = parse_duration(text); });
  command.add_flag("--strict", request.is_strict,
                   "Exit with status 1 if a failure had no plan to handle it");
}

void add_trace_options(CLI::App& command, RunRequest& request) {
  CLI::Option* trace =
      add_output_option(command, "--trace", "Write what happens as JSON lines", request.trace);
  TraceFilter& filter = request.trace_filter;
  for (CLI::Option* each :
       {add_list_option(
            command, "--trace-kinds", "A,B",
            "Trace only these, such as message, goal, action, auction, utterance, world",
            filter.kinds),
        add_list_option(command, "--trace-skip", "A,B", "Trace all but these kinds",
                        filter.skipped_kinds),
        add_list_option(command, "--trace-agents", "A,B*",
                        "Leave out what concerns only other agents", filter.agents)}) {
    each->delimiter(',')->needs(trace);
  }
}

void add_sweep_options(CLI::App& command, SweepRequest& request) {
  add_project_options(command, request);
  add_list_option(command, "--vary", "NAME=A,B,C|NAME=FROM:TO:STEP",
                  "Try each of these values of a parameter", request.variations);
  add_read_option(command, "--seeds", "FROM:TO",
                  "Run each combination with these seeds; the default is 1:10",
                  [&](const std::string& text) {
                    const std::size_t colon = text.find(':');
                    request.first_seed = parse_seed("--seeds", text.substr(0, colon));
                    request.last_seed = parse_seed("--seeds", text.substr(colon + 1));
                    if (request.first_seed > request.last_seed)
                      throw CLI::ValidationError("--seeds", "FROM is above TO in " + text);
                  });
  add_output_option(command, "--out", "The CSV file, with a row for each run", request.out)
      ->required();
  add_output_option(command, "--plot", "Draw the means against the first varied parameter, as SVG",
                    request.plot);
  add_list_option(command, "--show", "A,B", "Print and draw only these metrics",
                  request.shown_metrics)
      ->delimiter(',');
  command.add_flag("--resume", request.resumes,
                   "Keep the rows that the CSV file has, and run only the rest");
  add_read_option(command, "--threads", "N", "Do N runs at once; the default is one for each core",
                  [&](const std::string& text) { request.jobs = parse_threads(text); });
}

void add_run_options(CLI::App& command, RunRequest& request) {
  SystemOptions& system = request.system;
  const auto option = std::bind_front(add_read_option, std::ref(command));
  add_project_options(command, request);
  option("--clock", "real|virtual",
         "The machine's clock (the default), or one that jumps to the next timer",
         [&](const std::string& text) {
           if (text != "real" && text != "virtual")
             throw CLI::ValidationError("--clock", "expected real or virtual, but got " + text);
           system.clock = text == "real" ? ClockKind::real : ClockKind::simulated;
         });
  option("--speed", "X", "Pace the virtual clock at X times real time",
         [&](const std::string& text) {
           system.speed = parse_between("--speed", text, 1e-9, 1e18, "a number above zero");
         });
  option("--seed", "N", "Fix the random numbers; otherwise each run draws a seed",
         [&](const std::string& text) { system.seed = parse_seed("--seed", text); });
  option("--threads", "N", "Use N threads; the default is one for each core",
         [&](const std::string& text) { system.threads = parse_threads(text); });
  add_trace_options(command, request);
  command.add_flag("--keep-alive", system.keep_alive, "Stay even when nothing can happen any more");
  command.add_flag("--stats", request.shows_statistics,
                   "Show the seed, times and counts at the end");
  command.add_flag("--profile", system.profile,
                   "Show time and counts by plan and by rule at the end");
  command.callback([&] {
    if (system.speed > 0 && system.clock == ClockKind::real) {
      throw CLI::ValidationError("--speed", "it paces the virtual clock, so add --clock virtual");
    }
  });
}

int dispatch(int count, char** arguments) {
  const std::string version = "conatus " CONATUS_VERSION;
  CLI::App program("Runs AgentSpeak programs written for Jason 3.3.", "conatus");
  program.set_version_flag("--version", version);
  program.require_subcommand(0, 1);

  RunRequest request;
  request.system.seed = std::random_device()();
  request.system.threads = Executor::available_cores();
  CLI::App& run_command = *program.add_subcommand("run", "Run a multi-agent system");
  run_command.set_version_flag("--version", version);
  add_run_options(run_command, request);

  SweepRequest sweep_request;
  sweep_request.system.clock = ClockKind::simulated;
  sweep_request.jobs = Executor::available_cores();
  CLI::App& sweep_command =
      *program.add_subcommand("sweep", "Run every combination of some parameters and seeds");
  add_sweep_options(sweep_command, sweep_request);

  std::vector<std::filesystem::path> checked;
  CLI::App& check_command =
      *program.add_subcommand("check", "Find syntax errors without running anything");
  check_command.add_flag("--syntax-only")
      ->description("Parse each file alone, following no includes")
      ->required();
  check_command.add_option("files", checked, ".asl or .mas2j files")->required()->type_name("PATH");

  try {
    program.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : status_bad_input;
  }
  if (run_command.parsed()) return run(request);
  if (sweep_command.parsed()) return sweep(sweep_request);
  if (check_command.parsed()) return check_syntax(checked);
  std::cerr << program.help();
  return status_bad_input;
}

}  // namespace
}  // namespace conatus::engine::cli

int main(int count, char** arguments) {
  try {
    return conatus::engine::cli::dispatch(count, arguments);
  } catch (const std::bad_alloc&) {
    std::cerr << "error: the program ran out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << "\n";
  }
  return conatus::engine::cli::status_failed;
}
