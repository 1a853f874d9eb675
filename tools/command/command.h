// What every command of the conatus program is.
#pragma once

#include <memory>

#include "tools/cli/options.h"

namespace conatus::engine::cli {

inline constexpr int status_failed = 1;
inline constexpr int status_bad_input = 2;

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual void declare(Options& options) = 0;
  // Gives the exit status.
  virtual int execute() = 0;
};

// Each is in the folder of its tool.
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> dap_command();
std::unique_ptr<Command> doc_command();
std::unique_ptr<Command> fmt_command();
std::unique_ptr<Command> lsp_command();
std::unique_ptr<Command> new_command();
std::unique_ptr<Command> repl_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> sweep_command();
std::unique_ptr<Command> test_command();
std::unique_ptr<Command> view_command();

}  // namespace conatus::engine::cli
