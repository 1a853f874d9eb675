// conatus lsp
#include "runtime/term/meter.h"
#include "tools/command/command.h"
#include "tools/command/project_request.h"
#include "tools/lsp/server.h"

namespace conatus::engine::cli {
namespace {

class LspCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.list("--plugin", "FILE", "Load a shared library, for its help and its checks",
                 plugins_);
    options.flag("--stdio", "Changes nothing; some editors add it", is_stdio_named_);
    declare_limits(options, limits_);
    declare_encoding(options, encoding_);
  }

  int execute() override {
    const meter::Scope scope(limits_);
    return lsp::serve(plugins_, encoding_) ? 0 : status_failed;
  }

 private:
  std::vector<std::filesystem::path> plugins_;
  Limits limits_;
  syntax::Encoding encoding_;
  bool is_stdio_named_ = false;
};

}  // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<LspCommand>(); }

}  // namespace conatus::engine::cli
