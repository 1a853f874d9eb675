// An agent's mind as text. Looking changes nothing, at any moment when the agent is not running or
// a monitor holds it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "embed/labels.h"
#include "runtime/agent/agent.h"

namespace conatus::engine::inspect {

class BeliefSearch;

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct BeliefView {
  std::string text;  // With every annotation but its sources.
  std::vector<std::string> sources;
};

struct FrameView {
  std::string trigger;
  std::string formula;  // The one that runs next, or is waited for. Empty at the plan's end.
  syntax::Span place;
  NamedValues bindings;
};

struct IntentionView {
  std::uint64_t id = 0;
  std::string state;              // Such as "ready" or "waiting for +door(open)".
  std::vector<FrameView> frames;  // From the top.
  std::size_t depth = 0;
};

// The first few, and how many there are.
template <typename Item>
struct Excerpt {
  std::vector<Item> items;
  std::size_t total = 0;
};

[[nodiscard]] BeliefView view_of_belief(const Term& belief);
// These two give facts, and then rules.
[[nodiscard]] std::vector<Term> all_beliefs(Agent& agent);
[[nodiscard]] Excerpt<BeliefView> beliefs_of(Agent& agent, const BeliefSearch& search,
                                             std::size_t limit);
[[nodiscard]] Excerpt<std::string> events_of(const Agent& agent, std::size_t limit);
// `limit` is for the intentions, and for the frames of each.
[[nodiscard]] Excerpt<IntentionView> intentions_of(const Agent& agent, std::size_t limit);

// As in FrameView and IntentionView.
[[nodiscard]] std::string trigger_of(const Frame& frame);
[[nodiscard]] std::string state_of(const Intention& intention);
// As it was written, with its prefix.
[[nodiscard]] std::string formula_at(const Step& step);
// As source, and cut short for showing.
[[nodiscard]] std::string text_of(const Term& term);
// On one line. It must have a file.
[[nodiscard]] std::string text_of(const syntax::Span& span);
[[nodiscard]] std::string text_of(TriggerKind kind, const Term& literal);

}  // namespace conatus::engine::inspect
