#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

class NewCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}
  int execute() override { throw Error("this command is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<NewCommand>(); }

}  // namespace conatus::engine::cli
