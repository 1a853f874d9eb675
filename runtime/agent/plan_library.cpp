#include "runtime/agent/plan_library.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

// Plans are filed under keys that include a kind of trigger, which leaves this one free.
Key label_key() { return Key(known("label")); }

Term label_head(const Term& label) { return make_structure(known("label"), functor_of(label)); }

// A trigger is filed by its name; by that in any namespace; or, if it is a variable, by no name.
Key name_key(const Plan& plan) {
  if (plan.has_key) return Key(plan.head);
  return is_literal(plan.head) ? Key(plan.filed_as).in_any_namespace() : Key();
}
std::array<Key, 3> name_keys(const Key& key) { return {key, key.in_any_namespace(), Key()}; }

Key key_of(const Plan& plan) { return name_key(plan).under(plan.kind); }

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
  return Key(core_of(plan.head)) == Key(core_of(literal)) &&
         is_negated(plan.head) == is_negated(literal);
}

RelevantPlans PlanLibrary::look_up_now(TriggerKind kind, const Term& literal) const {
  return look_up(kind, Key(literal));
}

void PlanLibrary::look_further(TriggerKind kind, const Key& key, RelevantPlans& found) const {
  found.has_sub_plans = has_sub_plans(kind, key);
  found.others_from = found.has_sub_plans ? INT64_MIN : first_indirect(kind, key);
  if (found.others_from != RelevantPlans::no_others) found.kinds.add(kind);
  for (const TriggerKind other : {TriggerKind::belief_removed, failure_of(kind),
                                  TriggerKind::goal_state, TriggerKind::test_state}) {
    if (related_to(kind).has(other) && may_have_plans(other, key)) found.kinds.add(other);
  }
}

std::int64_t PlanLibrary::first_indirect(TriggerKind kind, const Key& key) const {
  std::int64_t first = RelevantPlans::no_others;
  if (!summary_.indirect_kinds.has(kind)) return first;
  for (const Key& other : {key.in_any_namespace(), Key()}) {
    if (const Sequence* plans = named(kind, other))
      first = std::min(first, (*plans)[plans->first()].order);
  }
  return first;
}

bool PlanLibrary::has_sub_plans(TriggerKind kind, const Key& key) const {
  return summary_.indirect_kinds.has(kind) &&
         std::ranges::any_of(name_keys(key), [&](const Key& each) {
           return store_.find(each.under(kind, true)) != nullptr;
         });
}

void PlanLibrary::for_candidates(TriggerKind kind, const Term& literal,
                                 absl::FunctionRef<void(const Sequence::Entry&)> visit) const {
  absl::InlinedVector<Cursor, 3> cursors;
  const Key key = Key::exists_for(literal) ? Key(literal) : Key();
  for (const Key& each : name_keys(key)) {
    if (const Sequence* plans = named(kind, each))
      cursors.push_back(each == Key() ? Cursor(*plans) : Cursor(*plans, literal));
    if (each == Key()) break;
  }
  const auto order = [](const Cursor& each) {
    return each.done() ? INT64_MAX : each.entry().order;
  };
  while (!cursors.empty()) {
    Cursor& first = *std::ranges::min_element(cursors, {}, order);
    if (first.done()) return;
    visit(first.take());
  }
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
  const bool is_in_any_namespace = is_literal(literal) && !Key::exists_for(literal);
  for_candidates(operator_of<TriggerKind>(trigger),
                 is_in_any_namespace ? decorate(core_of(literal), known("default"),
                                                is_negated(literal), Term::nil())
                                     : literal,
                 [&](const Sequence::Entry& entry) {
                   if (is_same_plan(plan_of(entry.payload).source, plan)) found = entry.payload;
                 });
  return found;
}

Term PlanLibrary::with_label(const Term& plan, const Term& annotations) {
  Term label = plan[label_part];
  if (!is_literal(label) || functor_of(label).is("nolabel")) {
    const Term written = annotations_of(label);
    do {
      label = Term::atom(fmt::format("p__{}", ++summary_.last_label));
    } while (!labelled(label).is_empty());
    label = add_annotations(label, written);
  }
  return relabelled(plan, add_annotations(label, annotations));
}

void PlanLibrary::share(Constants& constants) {
  store_.share(constants);
  for (const Term& code : all(true)) link(plan_of(code));
}

void PlanLibrary::link(const Plan& plan) const {
  for (const std::unique_ptr<Step>& step : plan.steps) {
    if (!step->has_key) continue;
    step->plans = look_up(step->trigger_kind, step->key);
    step->stamp = this;
  }
  for (const std::unique_ptr<Plan>& inner : plan.sub_plans) link(*inner);
}

// These marks stay when their plans go, since a goal in progress may still have them.
void PlanLibrary::note_sub_plans(const Plan& plan) {
  for (const std::unique_ptr<Plan>& inner : plan.sub_plans) {
    summary_.kinds.add(inner->kind);
    summary_.indirect_kinds.add(inner->kind);
    const Key key = name_key(*inner).under(inner->kind, true);
    if (store_.find(key) == nullptr) store_.insert(key, inner->filed_as, Term::nil(), false);
    note_sub_plans(*inner);
  }
}

void PlanLibrary::add(const Term& code, bool at_front) {
  stamp_ = this;
  const Plan& plan = plan_of(code);
  add_features(plan.features);
  summary_.kinds.add(plan.kind);
  if (!plan.has_key) summary_.indirect_kinds.add(plan.kind);
  note_sub_plans(plan);
  store_.insert(key_of(plan), plan.filed_as, code, at_front);
  store_.insert(label_key(), label_head(plan.label()), code, at_front);
}

Position PlanLibrary::position_of(const Key& key, const Term& head, const Term& code) const {
  Cursor cursor(*store_.find(key), head);
  while (!cursor.entry().payload.is(code)) cursor.advance();
  return cursor.position();
}

void PlanLibrary::remove(const Term& code) {
  stamp_ = this;
  const Plan& plan = plan_of(code);
  store_.erase(key_of(plan), position_of(key_of(plan), plan.filed_as, code));
  store_.erase(label_key(), position_of(label_key(), label_head(plan.label()), code));
}

void PlanLibrary::replace(const Term& code, const Term& replacement) {
  stamp_ = this;
  const Plan& plan = plan_of(code);
  for (const auto& [key, head] :
       {std::pair(key_of(plan), plan.filed_as), std::pair(label_key(), label_head(plan.label()))}) {
    const Position position = position_of(key, head, code);
    store_.edit(key, {}).set_payload(position, replacement);
  }
}

}  // namespace conatus::engine
