// Reads what is typed, and does it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tools/repl/driver.h"
#include "tools/repl/entry.h"
#include "tools/repl/line_editor.h"

namespace conatus::engine::repl {

class Shell {
 public:
  explicit Shell(const SystemOptions& options);

  // Gives the exit status.
  [[nodiscard]] int run(const cli::ProjectRequest& request);

 private:
  struct Order {
    std::string_view name;
    std::string_view argument;  // In brackets if it is optional.
    std::string_view help;
    void (*obey)(Shell& shell, const std::string& argument);
  };

  // shell.cpp
  void converse();
  [[nodiscard]] Line read_line(bool is_continuation);
  [[nodiscard]] std::optional<Entry> read_entry();
  void carry_out(const Entry& entry);
  void ask(const std::string& formula);
  void run_body(const std::string& body);
  void change_belief(const std::string& change);
  void add_clause(const Entry& entry);
  [[nodiscard]] std::string source_name() const;
  [[nodiscard]] bool has_effects(const std::string& formula);
  [[nodiscard]] Agent& agent() { return agent_access().agent(driver_.current()); }
  [[nodiscard]] inspect::AgentAccess& agent_access() { return driver_.debugger().agent_access(); }
  void write(std::string_view text) { console_.wrote("", text); }

  // orders.cpp: the commands that start with a colon.
  [[nodiscard]] static std::span<const Order> orders();
  void obey(const std::string& line);
  void show_help();
  void switch_to(const std::string& name);
  void add_breakpoint(const std::string& place);
  void delete_breakpoint(const std::string& number);
  [[nodiscard]] std::vector<std::string> words_after(std::string_view before);

  cli::Console console_;
  Driver driver_;
  std::unique_ptr<LineEditor> editor_;  // Only at a terminal.
  int lines_read_ = 0;
  int first_line_ = 0;  // Of the entry that is being carried out.
};

}  // namespace conatus::engine::repl
