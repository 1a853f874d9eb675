#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/meter.h"
#include "stdlib/data/files.h"
#include "tools/check/analysis.h"
#include "tools/check/findings.h"
#include "tools/check/folders.h"
#include "tools/check/json_report.h"
#include "tools/check/syntax_only.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/project_request.h"

namespace conatus::engine::cli {
namespace {

std::ptrdiff_t count_of(const std::vector<check::Finding>& findings, syntax::Severity severity) {
  return std::ranges::count(findings, severity,
                            [](const check::Finding& each) { return each.diagnostic.severity; });
}

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.list("files", "PATH", "Project files, .asl files, or folders to search for both",
                 request_.paths);
    options.flag("--strict", "Exit with status 1 if there are warnings", is_strict_);
    options.flag("--json", "Write the findings to stdout as JSON", is_json_);
    options.output("--dot", "Write the call graph, for Graphviz", graph_path_);
    options.flag("--disassemble", "Write the instructions of each plan and rule to stdout",
                 request_.wants_listing);
    options.list("--plugin", "FILE", "Load actions and environments from a shared library",
                 request_.plugins);
    declare_limits(options, limits_);
    declare_encoding(options, request_.encoding);
    options.flag("--syntax-only", "Parse each file alone, following no includes", is_syntax_only_);
    options.check([this] {
      if (is_syntax_only_ && !graph_path_.empty())
        throw Error("--syntax-only makes no call graph for --dot");
      if (request_.wants_listing && (is_syntax_only_ || is_json_))
        throw Error("--disassemble cannot go with --syntax-only or --json");
    });
  }

  int execute() override {
    const meter::Scope scope(limits_);
    if (request_.paths.empty()) request_.paths = {"."};
    request_.wants_graph = !graph_path_.empty();
    const check::Analysis analysis = is_syntax_only_ ? parse_alone() : check::analyse(request_);
    const std::ptrdiff_t errors = count_of(analysis.findings, syntax::Severity::error);
    const std::ptrdiff_t warnings = count_of(analysis.findings, syntax::Severity::warning);
    Console console;
    if (is_json_) {
      console.wrote("", check::to_json(analysis.findings));
    } else {
      console.wrote("", analysis.listing);
      show(analysis.findings, console);
      if (!is_syntax_only_ && errors + warnings > 0) {
        console.say(fmt::format("{} error{}, {} warning{}\n", errors, errors == 1 ? "" : "s",
                                warnings, warnings == 1 ? "" : "s"));
      }
    }
    const bool is_drawn = graph_path_.empty() ||
                          console.attempt([&] { data::replace_file(graph_path_, analysis.graph); });
    const bool is_written = console.finish() && is_drawn;
    if (errors > 0) return status_bad_input;
    return !is_written || (is_strict_ && warnings > 0) ? status_failed : 0;
  }

 private:
  check::Analysis parse_alone() {
    syntax::Diagnostics diagnostics;
    for (const std::filesystem::path& path : request_.paths) {
      std::error_code ignored;
      const std::vector<std::filesystem::path> sources =
          std::filesystem::is_directory(path, ignored) ? check::sources_in(path, diagnostics)
                                                       : std::vector{path};
      for (const std::filesystem::path& each : sources)
        check::check_syntax(each, request_.encoding, files_, diagnostics);
    }
    check::Analysis analysis;
    for (syntax::Diagnostic& each : diagnostics)
      analysis.findings.push_back({name_of(check::Check::load), std::move(each)});
    return analysis;
  }

  void show(const std::vector<check::Finding>& findings, Console& console) const {
    for (const check::Finding& finding : findings) {
      syntax::Diagnostic named = finding.diagnostic;
      if (!is_syntax_only_) named.message += fmt::format(" [{}]", finding.name);
      console.reported(named);
    }
  }

  check::Request request_ = {.loads_project_plugins = true, .wants_index = false};
  Limits limits_;
  std::filesystem::path graph_path_;
  syntax::SourceFiles files_;
  bool is_strict_ = false;
  bool is_json_ = false;
  bool is_syntax_only_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace conatus::engine::cli
