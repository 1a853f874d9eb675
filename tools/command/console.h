// A program's printing on stdout, and everything else on stderr.
#pragma once

#include <string>
#include <string_view>

#include "api/session.h"

namespace conatus::engine::cli {

class Console final : public Listener {
 public:
  Console();
  ~Console() override { flush(); }

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override;
  void flush() override;

  void report(const syntax::Diagnostics& diagnostics);
  // Gives whether `work` ran without an Error, which is otherwise reported.
  bool attempt(absl::FunctionRef<void()> work);
  // Writes to stderr, after whatever was printed before it.
  void say(std::string_view text);
  // Gives whether all of stdout was written, and otherwise says why not.
  [[nodiscard]] bool finish();

 private:
  std::string pending_;
  bool colours_output_;
  bool colours_errors_;
  int write_error_ = 0;
};

}  // namespace conatus::engine::cli
