#include "runtime/syntax/parser.h"
#include "tools/cli/commands.h"
#include "tools/cli/console.h"

namespace conatus::engine::cli {

int check_syntax(const std::vector<std::filesystem::path>& paths) {
  Console console;
  int status = 0;
  for (const std::filesystem::path& path : paths) {
    syntax::SourceFiles files;
    syntax::Diagnostics diagnostics;
    syntax::check_syntax(path, files, diagnostics);
    console.report(diagnostics);
    if (syntax::has_errors(diagnostics)) status = status_bad_input;
  }
  return status;
}

}  // namespace conatus::engine::cli
