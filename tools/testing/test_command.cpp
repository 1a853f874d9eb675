#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/meter.h"
#include "stdlib/data/files.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/shell_word.h"
#include "tools/command/signals.h"
#include "tools/testing/fixture.h"
#include "tools/testing/results.h"

namespace conatus::engine::testing {
namespace {

// A test before it is run, or a file that does not load.
struct Case {
  TestFile file;
  std::size_t index = 0;
  bool is_for_jason = false;
  Result result;

  [[nodiscard]] std::string id() const { return result.file + ":" + result.name; }
};

std::string indented(std::string_view text) {
  std::string result;
  for (const char each : text) {
    if (result.empty() || result.back() == '\n') result += "    ";
    result += each;
  }
  return result;
}

class TestCommand final : public cli::Command {
 public:
  void declare(cli::Options& options) override {
    cli::declare_project(
        options, request_,
        ".asl files, project files or folders to search; the default is this folder");
    options.text("--filter", "TEXT", "Run only the tests with this in their FILE:NAME", filter_);
    options.value("--seeds", "FROM:TO", "Repeat each test, varying the order of messages",
                  [&](const std::string& text) { seeds_ = cli::parse_seeds(text); });
    declare_time(options, "--time-limit",
                 "Fail a test that takes longer on the machine's clock; the default is 10s",
                 conditions_.time_limit);
    declare_time(options, "--until",
                 "Fail a test that takes longer on the virtual clock; the default is 24h",
                 conditions_.until);
    cli::declare_think_time(options, request_.system);
    options.output("--junit", "Write the results as JUnit XML", junit_);
    options.flag("--coverage", "List the plans that no test used", shows_coverage_);
    options.flag("--verbose", "Show what passing tests print too", is_verbose_);
  }

  int execute() override {
    const meter::Scope scope(request_.system.limits);
    if (request_.paths.empty()) request_.paths = {"."};
    if (shows_coverage_) conditions_.coverage = &coverage_;
    std::vector<Case> cases;
    if (!console_.attempt([&] { cases = chosen(gather()); })) return cli::status_bad_input;
    const cli::OrderlyEnd orderly_end;
    std::vector<Result> results;
    for (Case& each : cases) {
      if (!each.result.name.empty()) run(each);
      show(each);
      results.push_back(each.result);
      // The test that is interrupted fails, so that a part cannot be taken for a whole that passed.
      if (cli::is_cut_short() && !each.result.verdict.has_passed()) break;
    }
    if (shows_coverage_) write(coverage_.report());
    const int status = summarise(results, cases.size() - results.size());
    const bool is_saved =
        junit_.empty() || console_.attempt([&] { data::replace_file(junit_, junit_xml(results)); });
    return console_.finish() && is_saved ? status : std::max(status, cli::status_failed);
  }

 private:
  void declare_time(cli::Options& options, const char* name, const char* help, Time& time) {
    options.value(name, "TIME", help, [this, name, &time](const std::string& text) {
      time = from_milliseconds(cli::parse_milliseconds(text));
      if (time == Time()) throw Error("expected a time above zero, but got " + text);
      time_flags_ += fmt::format(" {} {}", name, cli::shell_word(text));
    });
  }

  std::vector<Case> gather() {
    std::vector<Case> cases;
    std::set<std::filesystem::path> included;
    for (const TestFile& file : find_test_files(request_)) {
      const Fixture fixture(
          file, request_, console_,
          {.limits = request_.system.limits, .encoding = request_.system.encoding});
      included.insert(fixture.included().begin(), fixture.included().end());
      Result result = {.file = file.path.generic_string()};
      for (const syntax::Diagnostic& each : fixture.diagnostics()) {
        if (each.severity == syntax::Severity::error && result.verdict.message.empty())
          result.verdict.message = each.message;
        result.verdict.explanation += syntax::render(each);
      }
      if (syntax::has_errors(fixture.diagnostics())) {
        cases.push_back({.file = file, .result = result});
        continue;
      }
      console_.say(std::exchange(result.verdict.explanation, ""));
      for (std::size_t index = 0; const Fixture::Test& test : fixture.tests()) {
        result.name = test.name;
        result.line = test.plan->span.file->position(test.plan->span.begin).line;
        cases.push_back({file, index++, Fixture::is_written_for_jason(*test.program), result});
      }
    }
    // A file that another test file includes may not be whole by itself.
    std::erase_if(cases, [&](const Case& each) { return included.contains(each.file.path); });
    if (cases.empty()) throw Error("found no tests; a test is a plan such as @[test] +!adds_up");
    return cases;
  }

  [[nodiscard]] std::vector<Case> chosen(std::vector<Case> cases) const {
    const bool is_exact = std::ranges::count(cases, filter_, &Case::id) > 0;
    std::erase_if(cases, [&](const Case& each) {
      if (is_exact) return each.id() != filter_;
      return !each.result.name.empty() && each.id().find(filter_) == std::string::npos;
    });
    if (cases.empty()) throw Error(fmt::format("no test has {} in its name", filter_));
    return cases;
  }

  void run(Case& test) {
    const auto start = std::chrono::steady_clock::now();
    Conditions conditions = conditions_;
    Verdict verdict = run_trial(test.file, test.index, conditions);
    // Jason runs a file's tests in one agent, and some lean on what the earlier ones leave.
    if (!verdict.has_passed() && test.is_for_jason && test.index > 0) {
      conditions.follows_earlier_tests = true;
      Verdict second = run_trial(test.file, test.index, conditions);
      if (second.has_passed()) {
        verdict = std::move(second);
        leaning_.insert(test.id());
      }
    }
    if (seeds_) {
      for (std::uint64_t seed = seeds_->first; verdict.has_passed(); ++seed) {
        conditions.seed = seed;
        verdict = run_trial(test.file, test.index, conditions);
        if (seed == seeds_->last) break;
      }
    }
    if (!verdict.has_passed() && conditions.seed && !cli::is_cut_short())
      verdict.explanation += replay(test, *conditions.seed);
    test.result.verdict = std::move(verdict);
    test.result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  [[nodiscard]] std::string replay(const Case& test, std::uint64_t seed) const {
    std::string command = "conatus test";
    for (const auto& path : request_.paths) command += " " + cli::shell_word(path.generic_string());
    command += cli::flags_of(request_);
    return fmt::format(
        "it failed with seed {0}; to replay it:\n  {1}{2} --filter {3} --seeds {0}:{0}\n", seed,
        command, time_flags_, cli::shell_word(test.id()));
  }

  void show(const Case& test) {
    const Verdict& verdict = test.result.verdict;
    if (test.result.name.empty()) {
      write(fmt::format("ERROR {}\n", test.result.file));
    } else {
      write(fmt::format("{:<5} {}{}\n", verdict.has_passed() ? "ok" : "FAIL", test.id(),
                        leaning_.contains(test.id()) ? " (only after the tests above it)" : ""));
    }
    if (is_verbose_ || !verdict.has_passed()) write(indented(verdict.output + verdict.explanation));
  }

  int summarise(std::span<const Result> results, std::size_t left_out) {
    const auto broken = std::ranges::count(results, "", &Result::name);
    const auto passed = std::ranges::count_if(
        results, [](const Result& each) { return each.verdict.has_passed(); });
    const auto failed = std::ssize(results) - passed - broken;
    std::string line = fmt::format("{} passed, {} failed", passed, failed);
    if (broken > 0) line += fmt::format(", {} file{} did not load", broken, broken == 1 ? "" : "s");
    if (left_out > 0) line += fmt::format(", {} not run", left_out);
    if (seeds_) line += fmt::format(", with seeds {} to {}", seeds_->first, seeds_->last);
    write(line + "\n");
    if (broken > 0) return cli::status_bad_input;
    return failed > 0 ? cli::status_failed : 0;
  }

  void write(std::string_view text) {
    console_.wrote("", text);
    console_.flush();
  }

  cli::ProjectRequest request_;
  Conditions conditions_ = {&request_, absl::Seconds(10), absl::Hours(24)};
  std::string time_flags_;  // As they were given.
  std::string filter_;
  std::optional<cli::SeedRange> seeds_;
  std::filesystem::path junit_;
  bool shows_coverage_ = false;
  bool is_verbose_ = false;
  cli::Console console_;
  Coverage coverage_;
  std::set<std::string> leaning_;
};

}  // namespace
}  // namespace conatus::engine::testing

namespace conatus::engine::cli {

std::unique_ptr<Command> test_command() { return std::make_unique<testing::TestCommand>(); }

}  // namespace conatus::engine::cli
