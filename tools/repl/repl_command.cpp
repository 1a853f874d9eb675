#include "tools/command/command.h"
#include "tools/repl/shell.h"

namespace conatus::engine::cli {
namespace {

class ReplCommand final : public Command {
 public:
  void declare(Options& options) override {
    request_.system.clock = ClockKind::simulated;
    declare_project(
        options, request_,
        "A project file, a folder that holds one, or .asl files; with none, one empty agent");
    declare_clock_and_seed(options, request_.system);
  }

  int execute() override { return repl::Shell(request_.system).run(request_); }

 private:
  ProjectRequest request_;
};

}  // namespace

std::unique_ptr<Command> repl_command() { return std::make_unique<ReplCommand>(); }

}  // namespace conatus::engine::cli
