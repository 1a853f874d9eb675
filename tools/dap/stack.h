// An agent's intentions as one call stack: the intention in focus, and then the others.
#pragma once

#include <string>
#include <vector>

#include "tools/dap/sources.h"
#include "tools/inspect/debugger.h"

namespace conatus::engine::dap {

// It names the same frame in a replay, and is safe to keep once the frame is gone.
struct FramePlace {
  std::string agent;
  std::uint64_t intention = 0;
  std::uint32_t depth = 0;
};

// Null if there is none.
[[nodiscard]] const Frame* find_frame(const Agent& agent, const FramePlace& place);
// The one that the agent is stopped in, or else would run next. Both `stop` and it may be null.
[[nodiscard]] const Intention* intention_in_focus(const Agent& agent, const inspect::Stop* stop);
// The top frame of that intention, or the one that has failed.
[[nodiscard]] FramePlace frame_in_focus(const Agent& agent, const inspect::Stop* stop);

class Stacks {
 public:
  explicit Stacks(Sources& sources) : sources_(&sources) {}

  // The body of the response to `stackTrace`.
  [[nodiscard]] Json trace(const Agent& agent, const inspect::Stop* stop, const Json& arguments);
  // Throws Error.
  [[nodiscard]] const FramePlace& frame_with(std::size_t id) const;
  // The run goes on. Their ids are not given again.
  void forget();

 private:
  [[nodiscard]] Json add_row(FramePlace frame, std::string name, const syntax::Span& place);

  Sources* sources_;
  std::vector<FramePlace> frames_;
  std::size_t first_id_ = 1;
};

}  // namespace conatus::engine::dap
