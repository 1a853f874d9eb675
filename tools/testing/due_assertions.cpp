#include "tools/testing/due_assertions.h"

#include <algorithm>
#include <set>

#include "runtime/term/order.h"
#include "tools/testing/assertion.h"
#include "tools/testing/fixture.h"

namespace conatus::engine::testing {
namespace {

bool posts_goal(const Step& step) { return step.kind == StepKind::achieve && step.has_key; }

bool makes_assertion(const Step& step) {
  return posts_goal(step) && is_assertion(step.literal) && !always_fails(step.literal);
}

std::vector<const Plan*> plans_for(Agent& agent, const Step& step) {
  const auto may_match = [](const Term& one, const Term& other) {
    const auto is_constant = [](const Term& term) { return term.is_atom() || term.is_number(); };
    return !is_constant(one) || !is_constant(other) || equal(one, other);
  };
  std::vector<const Plan*> plans;
  for (const Term& code : agent.plans().all()) {
    const Plan& plan = plan_of(code);
    if (plan.kind == TriggerKind::goal_added && plan.has_key && Key(plan.head) == step.key &&
        std::ranges::equal(plan.arguments, arguments_of(step.literal), may_match))
      plans.push_back(&plan);
  }
  return plans;
}

bool is_endless(const Plan& plan) {
  return std::ranges::any_of(plan.steps, [&](const std::unique_ptr<Step>& step) {
    if (step->kind == StepKind::repeat) return arguments_of(step->formula)[0].is("true");
    return posts_goal(*step) && plan.has_key && step->key == Key(plan.head) &&
           std::ranges::all_of(plan.arguments, is_unknown);
  });
}

}  // namespace

bool DueAssertions::asserts(Agent& agent, const Step& step) {
  if (!posts_goal(step)) return false;
  // Only the steps of a file last long enough to be remembered.
  if (is_assertion(step.literal) || step.span.file == nullptr) return makes_assertion(step);
  const auto [entry, is_new] = subgoals_.try_emplace({&agent.program(), &step}, false);
  if (!is_new) return entry->second;
  const std::vector<const Plan*> plans = plans_for(agent, step);
  entry->second = !plans.empty() && std::ranges::all_of(plans, [&](const Plan* plan) {
    return !is_built_in(plan->span) && first_from(agent, plan->entry) != nullptr;
  });
  return entry->second;
}

// What follows a fork's branches is for the frame that forked.
const Step* DueAssertions::first_from(Agent& agent, const Step* step) {
  for (; step != nullptr && step->kind != StepKind::join; step = step->next) {
    if (asserts(agent, *step)) return step;
  }
  return nullptr;
}

void DueAssertions::expect(Agent& agent, const Plan& plan, const Frame* frame, const Step* step) {
  if (step == nullptr || due_.contains({frame, step})) return;
  due_[{frame, step}] = {++last_number_,
                         &plan,
                         step->span,
                         std::string(agent.name().text()),
                         is_endless(plan),
                         !makes_assertion(*step),
                         log_->has_taken(*step)};
}

void DueAssertions::after_selection(Agent& agent, const Plan& plan) {
  if (!is_built_in(plan.span)) expect(agent, plan, nullptr, first_from(agent, plan.entry));
}

void DueAssertions::before_step(Agent& agent, const Frame& frame) {
  const Plan& plan = frame.plan();
  const Step* step = frame.step();
  if (is_built_in(plan.span) || step->kind == StepKind::join) return;
  if (step == plan.entry) due_.erase({nullptr, first_from(agent, step)});
  if (asserts(agent, *step)) ++made_[&plan];
  due_.erase({&frame, step});
  expect(agent, plan, &frame, first_from(agent, step->next));
}

void DueAssertions::excuse(const Intention& intention) {
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller)
    std::erase_if(due_, [&](const auto& entry) { return entry.first.first == frame; });
}

std::optional<syntax::Diagnostic> DueAssertions::first_missed(bool is_cut_off) const {
  const Due* first = nullptr;
  for (const auto& [place, due] : due_) {
    const std::uint64_t made = made_.contains(due.plan) ? made_.at(due.plan) : 0;
    if ((due.is_endless && made > 0) || (is_cut_off && made > 1 && due.was_made)) continue;
    if (first == nullptr || due.number < first->number) first = &due;
  }
  if (first == nullptr) return std::nullopt;
  syntax::Diagnostic diagnostic =
      syntax::error(first->span, first->is_subgoal ? "the assertion in this goal was never reached"
                                                   : "this assertion was never reached");
  diagnostic.notes.push_back("agent " + first->agent +
                             (is_cut_off
                                  ? " had not come to it when the virtual clock reached --until"
                                  : " began its plan, which was cut short or is still waiting"));
  return diagnostic;
}

const Step* find_assertion(Agent& agent, const Plan& test) {
  std::set<const Plan*> seen = {&test};
  for (std::vector<const Plan*> left = {&test}; !left.empty();) {
    const Plan& plan = *left.back();
    left.pop_back();
    for (const std::unique_ptr<Step>& step : plan.steps) {
      if (makes_assertion(*step) && step->span.file == test.span.file) return step.get();
      if (!posts_goal(*step)) continue;
      for (const Plan* next : plans_for(agent, *step))
        if (seen.insert(next).second) left.push_back(next);
    }
  }
  return nullptr;
}

const Step* find_unmade_assertion(Agent& agent, const Intention& intention, const StepLog& log) {
  std::vector<std::pair<const Plan*, const Step*>> left;
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (frame->step() == nullptr || frame->has_failed) continue;
    left.emplace_back(&frame->plan(),
                      frame == intention.top.get() ? frame->step() : frame->step()->next);
  }
  const Step* found = nullptr;
  for (std::set<const Step*> seen = {nullptr}; !left.empty();) {
    const auto [plan, step] = left.back();
    left.pop_back();
    if (!seen.insert(step).second || is_built_in(plan->span)) continue;
    const bool is_taken = log.has_taken(*step);
    if (makes_assertion(*step)) {
      if (is_taken) return nullptr;
      if (found == nullptr) found = step;
    }
    left.emplace_back(plan, step->next);
    // A choice that has been made may pass an assertion by, but a plan that repeats is waiting.
    if (posts_goal(*step) && (!is_taken || (plan->has_key && step->key == Key(plan->head)))) {
      for (const Plan* next : plans_for(agent, *step)) left.emplace_back(next, next->entry);
    }
    for (const Step* inner : {step->inner, step->otherwise}) {
      if (inner != nullptr && (!is_taken || log.has_taken(*inner))) left.emplace_back(plan, inner);
    }
    for (const Step* branch : step->branches) left.emplace_back(plan, branch);
  }
  return found;
}

}  // namespace conatus::engine::testing
