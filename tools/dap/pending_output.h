// What agents have printed in this round, and the system commits only at its end.
#pragma once

#include <vector>

#include "runtime/system/system.h"

namespace conatus::engine::dap {

class PendingOutput {
 public:
  // What the agent prints from now on comes from there.
  void begin_formula(Agent& agent, const syntax::Span& place);
  void end_formula();
  void end_round() { *this = {}; }
  // For Observer::reached().
  [[nodiscard]] syntax::Span place_of(std::uint64_t mark) const;

  // Commits the lines and the problems so far, in the order that the round's end would. It is that
  // agent's turn.
  void show(System& system, Agent& agent);

 private:
  Agent* printer_ = nullptr;
  syntax::Span place_;
  std::size_t earlier_ = 0;  // The length of its output, before the formula.
  std::vector<syntax::Span> places_;
  Member* shown_up_to_ = nullptr;
};

}  // namespace conatus::engine::dap
