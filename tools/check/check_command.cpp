#include "runtime/syntax/parser.h"
#include "tools/command/command.h"
#include "tools/command/console.h"

namespace conatus::engine::cli {
namespace {

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--syntax-only", "Parse each file alone, following no includes", is_syntax_only_);
    options.require("--syntax-only");
    options.list("files", "PATH", ".asl or .mas2j files", paths_);
    options.require("files");
  }

  int execute() override {
    Console console;
    int status = 0;
    for (const std::filesystem::path& path : paths_) {
      syntax::SourceFiles files;
      syntax::Diagnostics diagnostics;
      syntax::check_syntax(path, files, diagnostics);
      console.report(diagnostics);
      if (syntax::has_errors(diagnostics)) status = status_bad_input;
    }
    return status;
  }

 private:
  std::vector<std::filesystem::path> paths_;
  bool is_syntax_only_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace conatus::engine::cli
