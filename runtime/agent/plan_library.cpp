#include "runtime/agent/plan_library.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

// Plans are filed under keys that include a kind of trigger, which leaves these two free.
Key label_key() { return Key(known("label")); }
Key variable_key() { return Key(known("unknown")); }

Term label_head(const Term& label) { return make_structure(known("label"), functor_of(label)); }

Key key_of(const Plan& plan) {
  return plan.has_key ? Key(plan.head).under(plan.kind) : variable_key();
}

}  // namespace

Term relabelled(const Term& plan, Term label) {
  CompoundBuilder builder(Form::plan, plan.compound().size);
  builder.add(std::move(label));
  for (const Term& part : plan.compound().parts().subspan(trigger_part)) builder.add(part);
  return builder.finish();
}

bool is_same_plan(const Term& left, const Term& right) {
  // Variables count as the same if their names are.
  return std::ranges::equal(
      left.compound().parts().subspan(trigger_part), right.compound().parts().subspan(trigger_part),
      [](const Term& first, const Term& second) { return compare(first, second) == 0; });
}

bool PlanLibrary::is_relevant(const Plan& plan, TriggerKind kind, const Term& literal) {
  if (plan.kind != kind) return false;
  if (is_unknown(plan.head) || is_unknown(literal)) return true;
  if (plan.has_key && Key::exists_for(literal)) return Key(plan.head) == Key(literal);
  return Key(core_of(plan.head)) == Key(core_of(literal));
}

bool PlanLibrary::has_variable_plans(TriggerKind kind, const Term& literal) const {
  Cursor cursor = variable_plans();
  while (!cursor.done() && !is_relevant(plan_of(cursor.entry().payload), kind, literal))
    cursor.advance();
  return !cursor.done();
}

Cursor PlanLibrary::variable_plans() const {
  const Sequence* sequence = store_.find(variable_key());
  return sequence != nullptr ? Cursor(*sequence) : Cursor();
}

std::vector<Term> PlanLibrary::all(bool with_message_handlers) const {
  std::vector<Term> plans;
  if (const Sequence* labels = store_.find(label_key())) {
    for (Cursor cursor(*labels); !cursor.done(); cursor.advance()) {
      const Term& code = cursor.entry().payload;
      if (with_message_handlers || !plan_of(code).is_message_handler) plans.push_back(code);
    }
  }
  return plans;
}

Term PlanLibrary::labelled(const Term& label) const {
  const Sequence* labels = store_.find(label_key());
  if (labels == nullptr || !is_literal(label)) return {};
  const Term bare = without_annotations(label);
  for (Cursor cursor(*labels, label_head(label)); !cursor.done(); cursor.advance()) {
    const Term& code = cursor.entry().payload;
    if (cursor.entry().head[1].is(functor_of(label)) &&
        equal(without_annotations(plan_of(code).label()), bare)) {
      return code;
    }
  }
  return {};
}

Term PlanLibrary::equal_to(const Term& plan) const {
  const Term& trigger = plan[trigger_part];
  if (!trigger.has_form(Form::trigger)) return {};
  const Term& literal = trigger[0];
  Term found;
  for_candidates(operator_of<TriggerKind>(trigger), Key::exists_for(literal) ? Key(literal) : Key(),
                 literal, [&](const Term& code) {
                   if (is_same_plan(plan_of(code).source, plan)) found = code;
                 });
  return found;
}

Term PlanLibrary::with_label(const Term& plan, const Term& annotations) {
  Term label = plan[label_part];
  if (!is_literal(label) || functor_of(label).is("nolabel")) {
    const Term written = annotations_of(label);
    do {
      label = Term::atom(fmt::format("p__{}", ++last_label_));
    } while (!labelled(label).is_empty());
    label = add_annotations(label, written);
  }
  return relabelled(plan, add_annotations(label, annotations));
}

void PlanLibrary::share(Constants& constants) {
  store_.share(constants);
  for (const Term& code : all()) {
    for (const std::unique_ptr<Step>& step : plan_of(code).steps) {
      const TriggerKind goal =
          step->kind == StepKind::test ? TriggerKind::test_added : TriggerKind::goal_added;
      if (!step->has_key || has_variable_triggers(goal)) continue;
      const bool is_noticed = has_plans(TriggerKind::belief_added, step->key, step->literal) ||
                              has_plans(TriggerKind::belief_removed, step->key, step->literal);
      const Sequence* plans = named(goal, step->key);
      step->shortcut = {this, plans, is_noticed,
                        step->prefix == Prefix::achieve && plans != nullptr && is_direct()};
    }
  }
}

void PlanLibrary::add(const Term& code, bool at_front) {
  origin_ = nullptr;
  const Plan& plan = plan_of(code);
  add_features(plan.features);
  if (!plan.has_key)
    variable_kinds_ |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(plan.kind));
  store_.insert(key_of(plan), plan.filed_as, code, at_front);
  store_.insert(label_key(), label_head(plan.label()), code, at_front);
}

Position PlanLibrary::position_of(const Key& key, const Term& head, const Term& code) const {
  Cursor cursor(*store_.find(key), head);
  while (!cursor.entry().payload.is(code)) cursor.advance();
  return cursor.position();
}

void PlanLibrary::remove(const Term& code) {
  origin_ = nullptr;
  const Plan& plan = plan_of(code);
  store_.erase(key_of(plan), position_of(key_of(plan), plan.filed_as, code));
  store_.erase(label_key(), position_of(label_key(), label_head(plan.label()), code));
}

void PlanLibrary::replace(const Term& code, const Term& replacement) {
  origin_ = nullptr;
  const Plan& plan = plan_of(code);
  for (const auto& [key, head] :
       {std::pair(key_of(plan), plan.filed_as), std::pair(label_key(), label_head(plan.label()))}) {
    const Position position = position_of(key, head, code);
    store_.edit(key, {}).set_payload(position, replacement);
  }
}

}  // namespace conatus::engine
