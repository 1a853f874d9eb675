#include "tools/command/command.h"

namespace conatus::engine::cli {
namespace {

class TestCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}
  int execute() override { throw Error("this command is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<TestCommand>(); }

}  // namespace conatus::engine::cli
