// Picks the command.
#include <CLI/CLI.hpp>
#include <array>
#include <exception>
#include <new>

#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

struct Entry {
  const char* name;
  const char* help;
  std::unique_ptr<Command> command;
};

int dispatch(int count, char** arguments) {
  const std::string version = "conatus " CONATUS_VERSION;
  CLI::App program("Runs AgentSpeak programs written for Jason 3.3.", "conatus");
  program.set_version_flag("--version", version);
  program.require_subcommand(0, 1);

  const std::array entries = {
      Entry{"run", "Run a multi-agent system", run_command()},
      Entry{"sweep", "Run every combination of some parameters and seeds", sweep_command()},
      Entry{"view", "Play a trace in the browser, or open the labs", view_command()},
      Entry{"new", "Make a project", new_command()},
      Entry{"check", "Find mistakes without running anything", check_command()},
      Entry{"test", "Run the plans that are labelled [test]", test_command()},
      Entry{"repl", "Query and change agents at a prompt", repl_command()},
      Entry{"doc", "Show the help of an action or a function", doc_command()},
      Entry{"lsp", "Serve an editor, by the Language Server Protocol", lsp_command()}};
  for (const Entry& entry : entries) {
    CLI::App& command = *program.add_subcommand(entry.name, entry.help);
    command.set_version_flag("--version", version);
    Options options(command);
    entry.command->declare(options);
  }

  try {
    program.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : status_bad_input;
  }
  for (const Entry& entry : entries) {
    if (program.got_subcommand(entry.name)) return entry.command->execute();
  }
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
