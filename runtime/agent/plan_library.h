// An agent's plans, by trigger and by label.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/store.h"

namespace conatus::engine {

class PlanLibrary {
 public:
  PlanLibrary() = default;
  explicit PlanLibrary(const PlanLibrary* shared)
      : store_(&shared->store_), stamp_(shared), summary_(shared->summary_) {}

  // Of all the agent's code, rules included.
  [[nodiscard]] Features features() const { return summary_.features; }
  void add_features(Features features) { summary_.features.add(features); }
  [[nodiscard]] bool has_meta_plans() const {
    return summary_.kinds.has_any({TriggerKind::goal_state, TriggerKind::test_state});
  }
  // Whether KQML's defaults were ever added.
  [[nodiscard]] bool has_message_handlers() const { return summary_.has_message_handlers; }
  void note_message_handlers() { summary_.has_message_handlers = true; }
  [[nodiscard]] std::int64_t version() const { return store_.version(); }

  // `key` is that of the event's literal.
  [[nodiscard, gnu::always_inline]] RelevantPlans look_up(TriggerKind kind, const Key& key) const {
    RelevantPlans found = {.named = summary_.kinds.has(kind) ? named(kind, key) : nullptr};
    if (found.named != nullptr) {
      found.slot_count = found.named->slot_count();
      found.kinds.add(kind);
    }
    if (summary_.indirect_kinds.has(kind) || summary_.kinds.has_any(related_to(kind)))
      look_further(kind, key, found);
    return found;
  }
  // Libraries with the same stamp have the same plans.
  [[nodiscard]] const PlanLibrary* stamp() const { return stamp_; }
  // A step's event is looked up at load, which holds until the plans change.
  [[nodiscard]] bool has_looked_up(const Step& step) const { return step.stamp == stamp_; }
  [[nodiscard, gnu::always_inline]] RelevantPlans look_up(const Step& step,
                                                          const Term& literal) const {
    return has_looked_up(step) ? step.plans : look_up_now(step.trigger_kind, literal);
  }
  // Whether any plan has this kind of trigger, name and arity.
  [[nodiscard]] bool has_plans(TriggerKind kind, const Key& key) const {
    return summary_.kinds.has(kind) &&
           (named(kind, key) != nullptr || first_indirect(kind, key) != RelevantPlans::no_others);
  }
  // The same, or perhaps a sub-plan.
  [[nodiscard]] bool may_have_plans(TriggerKind kind, const Key& key) const {
    return has_plans(kind, key) || has_sub_plans(kind, key);
  }
  // The plans whose triggers name the literal; null if there are none.
  [[nodiscard, gnu::always_inline]] const Sequence* named(TriggerKind kind, const Key& key) const {
    const Sequence* sequence = store_.find(key.under(kind));
    return sequence != nullptr && sequence->size() > 0 ? sequence : nullptr;
  }

  // Visits each plan whose trigger may match, in order. `visit` must change no plans.
  void for_candidates(TriggerKind kind, const Term& literal,
                      absl::FunctionRef<void(const Sequence::Entry&)> visit) const;
  // By name and arity alone.
  [[nodiscard]] static bool is_relevant(const Plan& plan, TriggerKind kind, const Term& literal);

  [[nodiscard]] std::vector<Term> all(bool with_message_handlers = false) const;
  // These give no value if there is no such plan. Annotations on the label are ignored.
  [[nodiscard]] Term labelled(const Term& label) const;
  // `plan` is a pattern.
  [[nodiscard]] Term equal_to(const Term& plan) const;

  // The pattern with `annotations` on its label, which is made up if it has none.
  [[nodiscard]] Term with_label(const Term& plan, const Term& annotations);
  // The label must be free.
  void add(const Term& code, bool at_front);
  void remove(const Term& code);
  // The two differ only in their labels' annotations.
  void replace(const Term& code, const Term& replacement);
  // Readies the library for agents to share. It must not change afterwards.
  void share(Constants& constants);

 private:
  template <typename>
  friend struct Layout;

  struct Summary {
    std::uint32_t last_label = 0;
    Features features;
    TriggerKinds kinds;           // Of all the plans that it has had.
    TriggerKinds indirect_kinds;  // Of sub-plans, and of triggers with a variable for a name.
    bool has_message_handlers = false;
  };

  // The other events that an event of this kind may come with.
  [[nodiscard]] static constexpr TriggerKinds related_to(TriggerKind kind) {
    using enum TriggerKind;
    if (kind == goal_added) return {goal_failed, goal_state};
    if (kind == test_added) return {test_failed, test_state};
    if (kind == belief_added) return {belief_removed};
    return kind == goal_failed ? TriggerKinds{goal_state} : TriggerKinds();
  }
  [[nodiscard]] RelevantPlans look_up_now(TriggerKind kind, const Term& literal) const;
  void look_further(TriggerKind kind, const Key& key, RelevantPlans& found) const;
  [[nodiscard]] std::int64_t first_indirect(TriggerKind kind, const Key& key) const;
  [[nodiscard]] bool has_sub_plans(TriggerKind kind, const Key& key) const;
  void note_sub_plans(const Plan& plan);
  void link(const Plan& plan) const;
  [[nodiscard]] Position position_of(const Key& key, const Term& head, const Term& code) const;

  Store store_;
  const PlanLibrary* stamp_ = this;  // The shared library, while this has just its plans.
  Summary summary_;
};

// Whether an agent with these plans needs the event of a belief that no intention waits for.
[[nodiscard]] inline bool may_want_event(const PlanLibrary& plans, TriggerKind kind,
                                         const Key& key) {
  return plans.features().changes_plans || plans.may_have_plans(kind, key);
}

// The plan with another label.
[[nodiscard]] Term relabelled(const Term& plan, Term label);
// Whether two patterns are the same plan, whatever their labels.
[[nodiscard]] bool is_same_plan(const Term& left, const Term& right);

}  // namespace conatus::engine
