// conatus lsp
#include "tools/command/command.h"
#include "tools/lsp/server.h"

namespace conatus::engine::cli {
namespace {

class LspCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.list("--plugin", "FILE", "Load a shared library, for its help and its checks",
                 plugins_);
  }

  int execute() override { return lsp::serve(plugins_) ? 0 : status_failed; }

 private:
  std::vector<std::filesystem::path> plugins_;
};

}  // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<LspCommand>(); }

}  // namespace conatus::engine::cli
