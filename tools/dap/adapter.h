// Answers an editor's requests, by the Debug Adapter Protocol.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "tools/dap/breakpoints.h"
#include "tools/dap/inspection.h"
#include "tools/dap/threads.h"

namespace conatus::engine::dap {

class Adapter {
 public:
  Adapter(Client& client, inspect::TaskQueue& requests);

  // Does the tasks of the queue, and runs what is launched, until the editor leaves.
  void serve();
  // The tasks of the queue call these two.
  void handle(const Json& message);
  void leave();
  // Ends the run, even in the middle of a long formula. Any thread may call it.
  void interrupt();

 private:
  // The state of the run, as far as the editor has been told.
  enum class Phase : std::uint8_t { no_run, configuring, running, stopped };

  [[nodiscard]] Json answer(const std::string& command, const Json& arguments);
  [[nodiscard]] Json answer_about_run(const std::string& command, const Json& arguments);
  Json initialize(const Json& arguments);
  Json launch(const Json& arguments);
  Json restart(const Json& arguments);
  Json pause(const Json& arguments);
  Json move(const std::string& command, const Json& arguments);
  void step(const Agent& agent, const std::string& command);

  void load(Launch launch);
  void start_if_ready();
  void run_to_end();
  void set_debuggee(std::unique_ptr<Debuggee> debuggee);
  void note_running(const char* reason_for_next_stop);
  void report();
  void announce_stop();

  Client* client_;
  inspect::TaskQueue* requests_;
  std::filesystem::path first_folder_ = std::filesystem::current_path();
  Sources sources_;
  DebugConsole console_;
  Breakpoints breakpoints_;
  std::mutex debuggee_mutex_;  // Held to replace the debuggee, and to interrupt it.
  std::unique_ptr<Debuggee> debuggee_;
  Inspection inspection_;
  Threads threads_;
  std::optional<Launch> launch_;
  Phase phase_ = Phase::no_run;
  const char* reason_ = "";  // Of the next stop, unless that is at a breakpoint.
  std::uint64_t followed_agent_ = 0;
  bool is_initialised_ = false;
  bool is_configured_ = false;
  bool is_restart_due_ = false;
  bool wants_invalidation_ = false;
  bool has_left_ = false;
};

}  // namespace conatus::engine::dap
