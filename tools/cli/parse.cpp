#include "tools/cli/parse.h"

#include <CLI/CLI.hpp>

namespace conatus::engine::cli {

void parse(const std::vector<std::string>& words, const std::function<void(Options&)>& declare) {
  CLI::App command;
  command.set_help_flag();
  command.allow_windows_style_options(false);
  Options options(command);
  declare(options);
  try {
    command.parse(std::vector(words.rbegin(), words.rend()));  // CLI11 takes them from the back.
  } catch (const CLI::ParseError& error) {
    throw Error(error.what());
  }
}

}  // namespace conatus::engine::cli
