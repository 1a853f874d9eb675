// The requests that look at a run while it is stopped.
#pragma once

#include "tools/dap/variables.h"

namespace conatus::engine::dap {

// Each takes a request's arguments, and gives the body of its response or throws Error.
class Inspection {
 public:
  Inspection(Sources& sources, DebugConsole& console) : console_(&console), stacks_(sources) {}

  void set_paging(bool does_editor_page) { variables_.set_paging(does_editor_page); }
  // At each stop. The agent is the one that the editor is told of, or null if there is none.
  void begin(Debuggee& debuggee, Agent* agent);
  // Before the run goes on.
  void end();

  [[nodiscard]] Json stack_trace(const Json& arguments);
  [[nodiscard]] Json scopes(const Json& arguments);
  [[nodiscard]] Json variables(const Json& arguments);
  [[nodiscard]] Json evaluate(const Json& arguments);
  [[nodiscard]] Json exception_info(const Json& arguments);
  // Whether evaluate() has changed the run since the last call.
  [[nodiscard]] bool take_change() { return std::exchange(has_changed_run_, false); }

  [[nodiscard]] Agent& agent_in(const Json& arguments) const;
  // Null between rounds.
  [[nodiscard]] const inspect::Stop* stop() const;

 private:
  [[nodiscard]] FramePlace frame_in(const Json& arguments) const;
  [[nodiscard]] Json carry_out(const std::string& typed, const FramePlace& frame);
  [[nodiscard]] Json look_up(const std::string& text, const FramePlace& frame,
                             const std::string& context);
  [[nodiscard]] std::string text_to_copy(const std::string& text, const FramePlace& frame);
  // Why the run cannot be changed here. Empty if it can.
  [[nodiscard]] std::string obstacle_to_change() const;

  DebugConsole* console_;
  Debuggee* debuggee_ = nullptr;
  Agent* agent_ = nullptr;
  Stacks stacks_;
  Variables variables_;
  bool has_changed_run_ = false;
};

// Null if it is not alive.
[[nodiscard]] Agent* find_agent(System& system, std::uint64_t number);

}  // namespace conatus::engine::dap
