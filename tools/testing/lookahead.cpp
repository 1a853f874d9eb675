#include "tools/testing/lookahead.h"

#include <algorithm>

#include "runtime/agent/introspection.h"
#include "tools/check/lexical.h"
#include "tools/testing/assertion.h"
#include "tools/testing/fixture.h"

namespace conatus::engine::testing {

bool Lookahead::sees_assertion(const System& system) {
  read_plans(system);
  for (Agent& agent : system.population().agents()) {
    if (is_ahead_of(agent)) return true;
  }
  return false;
}

void Lookahead::read_plans(const System& system) {
  std::uint64_t hash = log_ != nullptr ? log_->size() : 0;
  for (Agent& agent : system.population().agents())
    hash = scramble(hash + agent.number + 1) + static_cast<std::uint64_t>(agent.plans().version());
  if (std::exchange(plans_hash_, hash) == hash) return;
  triggers_.clear();
  endings_.clear();
  has_belief_trigger_ = false;
  std::set<const Plan*> plans;
  for (Agent& agent : system.population().agents()) {
    for (const Term& code : agent.plans().all()) {
      const Plan& plan = plan_of(code);
      if (!is_built_in(plan.span)) plans.insert(&plan);
      for (const std::unique_ptr<Plan>& inner : plan.sub_plans) plans.insert(inner.get());
    }
  }
  const auto adds_trigger = [&](const Plan* plan) {
    if (!plan->has_key || !is_ahead_of(plan->entry, {})) return false;
    triggers_.emplace(functor_of(plan->head).text());
    if (plan->kind == TriggerKind::goal_failed || spelling(plan->kind).starts_with('^'))
      endings_.emplace(functor_of(plan->head).text());
    has_belief_trigger_ |=
        plan->kind == TriggerKind::belief_added || plan->kind == TriggerKind::belief_removed;
    return true;
  };
  while (std::erase_if(plans, adds_trigger) > 0) {
  }
}

bool Lookahead::is_ahead_of(Agent& agent) const {
  const auto leads_to_one = [&](const Event* event) {
    return (log_ == nullptr || !log_->repeats(*event)) && is_in(event->literal, {});
  };
  if (std::ranges::any_of(agent.events().pending(), leads_to_one) ||
      std::ranges::any_of(scheduled_events(agent), leads_to_one))
    return true;
  for (const Intention* intention : agent.intentions().all()) {
    for (const Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller) {
      if (frame->step() == nullptr || frame->has_failed) continue;
      if (log_ != nullptr && log_->repeats(*frame->step())) continue;
      if (frame->is_intended_goal() && Key::exists_for(frame->goal) &&
          endings_.contains(functor_of(frame->literal()).text()))
        return true;
      const bool has_begun = frame != intention->top.get();
      if (is_ahead_of(has_begun ? frame->step()->next : frame->step(), frame->values()))
        return true;
    }
  }
  return false;
}

bool Lookahead::is_ahead_of(const Step* first, std::span<const Term> slots) const {
  std::set<const Step*> seen = {nullptr};
  for (std::vector<const Step*> left = {first}; !left.empty();) {
    const Step* step = left.back();
    left.pop_back();
    if (!seen.insert(step).second) continue;
    if (is_in(*step, slots)) return true;
    left.insert(left.end(), {step->next, step->inner, step->otherwise});
    left.insert(left.end(), step->branches.begin(), step->branches.end());
  }
  return false;
}

bool Lookahead::is_in(const Step& step, std::span<const Term> slots) const {
  if (step.kind == StepKind::environment) return has_belief_trigger_;  // By a percept.
  if (step.kind == StepKind::act) {
    const std::string_view action = step.action->signature.name();
    if (action == ".wait" || action == ".print" || action == ".println") return false;
    if (action == ".send" && triggers_.contains("kqml_received")) return true;
  }
  const bool is_made =
      log_ != nullptr && log_->has_taken(step) && step.has_key && is_assertion(step.literal);
  return step.kind < StepKind::branch && !is_made && is_in(step.formula, slots);
}

bool Lookahead::is_in(const Term& term, std::span<const Term> slots) const {
  constexpr int most_parts = 1000;  // A goal's name is near its top, and data may be huge.
  std::vector<const Term*> parts = {&term};
  for (std::size_t next = 0; next < parts.size() && next < most_parts; ++next) {
    const Term& part = parts[next]->value();
    if (part.is_slot()) {
      if (part.slot_index() < slots.size() && !slots[part.slot_index()].is_empty())
        parts.push_back(&slots[part.slot_index()]);
    } else if (part.is_string()) {
      if (is_in_code(part.text())) return true;
    } else if (is_assertion(part)) {
      if (counts_failures_ || !always_fails(part)) return true;
    } else if (part.is_atom()) {
      if (triggers_.contains(part.text())) return true;
    } else if (part.is_compound()) {
      for (const Term& each : part.compound().parts()) parts.push_back(&each);
    }
  }
  return false;
}

// As in .at("now + 1 m", "+!check").
bool Lookahead::is_in_code(std::string_view text) const {
  if (text.find_first_of("+!") == std::string_view::npos) return false;
  check::Words words;
  check::add_words(text, words);
  return std::ranges::any_of(words, [&](const std::string& word) {
    return word.starts_with("assert_") || triggers_.contains(word);
  });
}

}  // namespace conatus::engine::testing
