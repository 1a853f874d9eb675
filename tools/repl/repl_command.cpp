#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

class ReplCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}
  int execute() override { throw Error("this command is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> repl_command() { return std::make_unique<ReplCommand>(); }

}  // namespace conatus::engine::cli
