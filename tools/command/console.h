// A program's printing on stdout, and everything else on stderr.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "embed/session.h"

namespace conatus::engine::cli {

class Console final : public Observer {
 public:
  Console();
  ~Console() override { flush(); }

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override;
  // A failure is reported, and cuts the command short.
  void flush() override;

  void report(const syntax::Diagnostics& diagnostics);
  // Gives whether `work` ran without an exception, which is otherwise reported.
  bool attempt(absl::FunctionRef<void()> work);
  // Writes to stderr, after whatever was printed before it.
  void say(std::string_view text);
  // Gives whether everything was written.
  [[nodiscard]] bool finish();

 private:
  std::string pending_;
  bool colours_output_;
  bool colours_errors_;
  bool has_lost_output_ = false;
  bool has_lost_errors_ = false;
};

// Only inside a catch block.
[[nodiscard]] std::string describe_exception();
// Reports that stdout cannot be written, unless that is only a closed pipe, and cuts the command
// short.
void give_up_output(std::error_code cause);

}  // namespace conatus::engine::cli
