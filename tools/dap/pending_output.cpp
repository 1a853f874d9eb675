#include "tools/dap/pending_output.h"

namespace conatus::engine::dap {
namespace {

// The entries stay, since a row or a metric must not be known before its time.
void commit_text(System& system, Agent& agent) {
  for (Output& output : agent.output()) {
    Output text;
    text.line = std::exchange(output.line, {});
    text.is_bare = std::exchange(output.is_bare, false);
    text.mark = std::exchange(output.mark, 0);
    text.diagnostic = std::move(output.diagnostic);
    text.repeats = output.repeats;
    text.is_unhandled_failure = output.is_unhandled_failure;
    system.reports().commit(agent, text);
  }
}

}  // namespace

void PendingOutput::begin_formula(Agent& agent, const syntax::Span& place) {
  printer_ = &agent;
  place_ = place;
  earlier_ = agent.output().size();
}

void PendingOutput::end_formula() {
  if (printer_ == nullptr) return;
  const Queue<Output>& output = std::exchange(printer_, nullptr)->output();
  if (output.size() <= earlier_) return;
  places_.push_back(place_);
  Output* each = output.back();
  for (std::size_t size = output.size(); size > earlier_; --size, each = output.before(*each)) {
    if (!each->line.is_empty()) each->mark = places_.size();
  }
}

syntax::Span PendingOutput::place_of(std::uint64_t mark) const {
  return mark <= places_.size() ? places_[mark - 1] : syntax::Span();
}

// The older agents have had their turns. Before a serial turn, all the others have been committed.
void PendingOutput::show(System& system, Agent& agent) {
  if (!agent.worker().is_serial) {
    if (shown_up_to_ == nullptr) shown_up_to_ = &system.population().members().front();
    for (; shown_up_to_->number < agent.number; shown_up_to_ = shown_up_to_->newer)
      commit_text(system, *as_local(shown_up_to_));
  }
  commit_text(system, agent);
}

}  // namespace conatus::engine::dap
