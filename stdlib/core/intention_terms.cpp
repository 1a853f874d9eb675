#include "stdlib/core/intention_terms.h"

#include <array>
#include <ranges>

#include "runtime/agent/introspection.h"

namespace conatus::engine::core {
namespace {

// Applies the functions that change nothing, and leaves any that fails.
class Preview : public Evaluator {
 public:
  explicit Preview(Agent& agent) : agent_(&agent) {}

  Term apply(const FunctionBase& function, std::span<const Term> arguments) override {
    try {
      const bool counts_facts = function.takes_formula && Key::exists_for(arguments[0]) &&
                                !is_internal_action(arguments[0]) &&
                                agent_->beliefs().rules(arguments[0]).empty();
      return function.has_effects || (function.takes_formula && !counts_facts)
                 ? Term()
                 : agent_->apply(function, arguments);
    } catch (const TermError&) {
      return {};
    }
  }

 private:
  Agent* agent_;
};

// As written, since the bindings are shown beside it; but as in Jason, with its functions applied.
Term remaining_body(const Frame& frame, const Bindings& variables) {
  std::vector<const Step*> steps;
  for (const Step* step = frame.step(); step != nullptr; step = step->next) steps.push_back(step);
  Term body = empty_body();
  for (const Step* step : std::views::reverse(steps)) {
    Term formula = step->formula.has_slots() ? known("true") : step->formula;
    try {
      formula = variables.build_resolved(step->formula);
    } catch (const TermError&) {  // NOLINT(bugprone-empty-catch): it divides by zero, which is for
                                  // the step to find.
    }
    body = make_step(step->prefix, std::move(formula), std::move(body));
  }
  return body;
}

}  // namespace

Term stack_term(Agent& agent, const Intention& intention) {
  std::vector<Term> entries;
  const Frame* runner = nullptr;  // The branch or body that is running the next plan's steps.
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (runner == nullptr && frame->role != Frame::Role::body) runner = frame;
    if (frame->is_abandoned) runner = nullptr;
    if (!frame->has_trigger() || frame->is_abandoned) continue;
    const Plan& plan = frame->plan();
    const Term label =
        add_annotations(instantiate(plan.label(), plan.slot_count), place_annotations(plan.span));
    std::vector<Term> slots(plan.slot_count);
    Preview preview(agent);
    Unifier unifier(&preview);
    const Bindings variables(slots.data(), unifier, false);
    entries.push_back(make_structure(known("im"), label, make_trigger(plan.kind, goal_of(*frame)),
                                     remaining_body(*runner, variables),
                                     bindings_term(*runner, variables)));
    runner = nullptr;
  }
  return make_list(entries);
}

Term state_term(const Intention& intention) {
  if (intention.is_suspended) return known("suspended");
  if (!intention.wait) return known("running");
  const Frame& top = *intention.top;
  const Term reason = intention.wait->action
                          ? make_structure(Term::atom("action"),
                                           renamed(substitute(top.step()->formula, top.values())))
                          : make_structure(known("reason"), reason_for_waiting(intention));
  return with_annotations(known("waiting"), make_list({&reason, 1}));
}

Term place_annotations(const syntax::Span& span) {
  if (span.file == nullptr) return Term::nil();
  return make_list(
      std::array{make_structure(known("code_line"),
                                Term(static_cast<double>(span.file->position(span.begin).line))),
                 make_structure(known("code_src"), Term::string("file:" + span.file->name()))});
}

syntax::Span place_of(const Term& literal, const Intention& intention) {
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    const Step* step = frame->step();
    if (step != nullptr && step->span.file != nullptr && Key::exists_for(step->formula) &&
        Key::exists_for(literal) && Key(step->formula) == Key(literal)) {
      return step->span;
    }
  }
  return intention.top && intention.top->step() != nullptr ? intention.top->step()->span
                                                           : syntax::Span();
}

}  // namespace conatus::engine::core
