// Picks the command.
#include "tools/main/main.h"

#include <absl/strings/str_split.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdio>
#include <exception>
#include <ranges>
#include <sstream>

#include "runtime/platform/file.h"
#include "runtime/platform/machine.h"
#include "tools/cluster/agreement.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/shell_word.h"
#include "tools/command/signals.h"

namespace conatus::engine::cli {
namespace {

struct Entry {
  const char* name;
  const char* help;
  std::unique_ptr<Command> command;
};

// A mistake in the arguments, or a request for help.
int answer(const CLI::App& program, const CLI::ParseError& error, std::string_view command) {
  std::ostringstream help;
  std::ostringstream refusal;
  const int status = program.exit(error, help, refusal) == 0 ? 0 : status_bad_input;
  if ((command == "run" || command == "sweep") && !cluster::refuse_to_start(error.what())) return 0;
  Console console;
  console.wrote("", help.str());
  console.say(refusal.str());
  return status;
}

int refuse_command(const std::string& word, const std::vector<std::string>& commands) {
  std::error_code ignored;
  std::string help = "conatus --help lists them";
  if (std::filesystem::exists(word, ignored)) {
    help = "to run it, type conatus run " + shell_word(word);
  } else if (const std::optional<std::string> nearest = syntax::nearest_name(word, commands)) {
    help = "did you mean " + *nearest + "?";
  }
  Console().say(render(syntax::error({}, "there is no command " + word, help)));
  return status_bad_input;
}

int report_exception() {
  try {
    std::fputs(("error: " + describe_exception() + "\n").c_str(), stderr);
  } catch (const std::bad_alloc&) {
    std::fputs("error: the program ran out of memory\n", stderr);
  }
  return status_failed;
}

// The last resort, for a thread of a library's or a plugin's.
[[noreturn]] void end_by_exception() {
  if (std::current_exception() == nullptr) std::abort();
  exit_now(report_exception());
}

// Tab in Windows PowerShell completes a folder as '.\my project\', and passes it on so that the
// last backslash escapes the closing quote. The rest of the line is then a part of that word.
void split_word_with_lost_quote(std::vector<std::string>& words) {
  for (std::string& word : words) {
    const std::size_t quote = word.find('"');
    if (quote == std::string::npos) continue;
    const std::string folder = word.substr(0, quote);
    const std::string rest = word.substr(quote + 1);
    std::error_code ignored;
    if (!(rest.empty() || rest.starts_with(' ')) || !std::filesystem::is_directory(folder, ignored))
      continue;
    if (&word != &words.back() || rest.find('"') != std::string::npos)
      throw Error("leave out the \\ at the end of " + folder + "\\, which hides its closing quote");
    word = folder;
    for (const auto each : absl::StrSplit(rest, ' ', absl::SkipEmpty())) words.emplace_back(each);
    return;
  }
}

int dispatch(int count, char** arguments) {
  std::vector<std::string> words(arguments + std::min(count, 1), arguments + count);
  if (platform::is_windows) split_word_with_lost_quote(words);
  const std::string version = "conatus " CONATUS_VERSION;
  CLI::App program("Runs AgentSpeak programs written for Jason 3.3.", "conatus");
  program.set_version_flag("--version", version);
  program.allow_windows_style_options(false);  // /projects/bar is a path on any system.
  program.require_subcommand(0, 1);

  const std::array entries = {
      Entry{"run", "Run a multi-agent system", run_command()},
      Entry{"sweep", "Run every combination of some parameters and seeds", sweep_command()},
      Entry{"view", "Play a trace in the browser, or open the labs", view_command()},
      Entry{"new", "Make a project", new_command()},
      Entry{"check", "Find mistakes without running anything", check_command()},
      Entry{"fmt", "Format .asl files", fmt_command()},
      Entry{"test", "Run the plans that are labelled [test]", test_command()},
      Entry{"repl", "Query and change agents at a prompt", repl_command()},
      Entry{"doc", "Show the help of an action or a function", doc_command()},
      Entry{"lsp", "Serve an editor, by the Language Server Protocol", lsp_command()},
      Entry{"dap", "Debug in an editor, by the Debug Adapter Protocol", dap_command()}};
  // WebAssembly has only some.
  auto present =
      std::views::filter(entries, [](const Entry& each) { return each.command != nullptr; });
  for (const Entry& entry : present) {
    CLI::App& command = *program.add_subcommand(entry.name, entry.help);
    command.set_version_flag("--version", version);
    Options options(command);
    entry.command->declare(options);
  }

  if (count > 1 && arguments[1][0] != '-') {
    std::vector<std::string> names;
    std::ranges::transform(present, std::back_inserter(names), &Entry::name);
    if (std::ranges::count(names, arguments[1]) == 0) return refuse_command(arguments[1], names);
  }
  try {
    program.parse(std::vector(words.rbegin(), words.rend()));  // CLI11 takes them from the back.
  } catch (const CLI::ParseError& error) {
    return answer(program, error, count > 1 ? arguments[1] : "");
  }
  for (const Entry& entry : present) {
    if (program.got_subcommand(entry.name)) return entry.command->execute();
  }
  std::cerr << program.help();
  return status_bad_input;
}

}  // namespace
}  // namespace conatus::engine::cli

int conatus_main(int count, char** arguments) {
  namespace cli = conatus::engine::cli;
  conatus::platform::prepare_standard_streams();
  cli::watch_signals();
  std::set_terminate(cli::end_by_exception);
  try {
    return cli::last_status(cli::dispatch(count, arguments));
  } catch (...) {
    return cli::last_status(cli::report_exception());
  }
}
