// An agent's plans, by trigger and by label.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/store.h"

namespace conatus::engine {

class PlanLibrary {
 public:
  PlanLibrary() = default;
  explicit PlanLibrary(const PlanLibrary* shared)
      : store_(&shared->store_),
        origin_(shared->is_plain() ? shared : nullptr),
        last_label_(shared->last_label_),
        features_(shared->features_),
        variable_kinds_(shared->variable_kinds_),
        has_meta_plans_(shared->has_meta_plans_),
        has_message_handlers_(shared->has_message_handlers_) {}

  // Of all the agent's code, rules included.
  [[nodiscard]] Features features() const { return features_; }
  void add_features(Features features) {
    features_.add(features);
    has_meta_plans_ |= features.meta_events;
    if (!is_plain()) origin_ = nullptr;
  }
  // Has every goal take the path on which its states are noted, as meta events need.
  void watch_goals() {
    are_goals_watched_ = features_.meta_events = true;
    origin_ = nullptr;
  }
  [[nodiscard]] bool are_goals_watched() const { return are_goals_watched_; }
  [[nodiscard]] bool has_meta_plans() const { return has_meta_plans_; }
  // Whether KQML's defaults were ever added.
  [[nodiscard]] bool has_message_handlers() const { return has_message_handlers_; }
  void note_message_handlers() { has_message_handlers_ = true; }
  // Whether selection needs nothing but the library, which no context changes.
  [[nodiscard]] bool is_plain() const {
    return !features_.sub_plans && !features_.selects_options && !features_.changes_plans;
  }
  // Whether nothing watches a goal on its way to a plan.
  [[nodiscard]] bool is_direct() const {
    return is_plain() && !features_.meta_events && !features_.sleep_plans &&
           !has_variable_triggers(TriggerKind::goal_added);
  }
  [[nodiscard]] bool allows(const Shortcut& shortcut) const {
    return origin_ != nullptr && shortcut.library == origin_;
  }

  // Whether any plan has this kind of trigger, name and arity. `key` is the literal's.
  [[nodiscard, gnu::always_inline]] bool has_plans(TriggerKind kind, const Key& key,
                                                   const Term& literal) const {
    return named(kind, key) != nullptr ||
           (has_variable_triggers(kind) && has_variable_plans(kind, literal));
  }
  // The plans whose triggers name the literal; null if there are none.
  [[nodiscard, gnu::always_inline]] const Sequence* named(TriggerKind kind, const Key& key) const {
    const Sequence* sequence = store_.find(key.under(kind));
    return sequence != nullptr && sequence->size() > 0 ? sequence : nullptr;
  }
  [[nodiscard]] bool has_variable_triggers(TriggerKind kind) const {
    return (variable_kinds_ >> static_cast<unsigned>(kind) & 1U) != 0;
  }
  [[nodiscard]] std::int64_t version() const { return store_.version(); }

  // Calls `visit(code)` on each plan whose trigger may match, in order. It must change no plans.
  template <typename Visit>
  [[gnu::always_inline]] void for_candidates(TriggerKind kind, const Key& key, const Term& literal,
                                             const Visit& visit) const {
    Cursor named;
    if (const Sequence* sequence = store_.find(key.under(kind))) named = Cursor(*sequence, literal);
    Cursor variable = has_variable_triggers(kind) ? variable_plans() : Cursor();
    while (!variable.done()) {
      const bool first = named.done() || variable.entry().order < named.entry().order;
      const Term& code = (first ? variable : named).entry().payload;
      if (!first || is_relevant(plan_of(code), kind, literal)) visit(code);
      (first ? variable : named).advance();
    }
    for (; !named.done(); named.advance()) visit(named.entry().payload);
  }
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
  [[nodiscard]] bool has_variable_plans(TriggerKind kind, const Term& literal) const;
  [[nodiscard]] Cursor variable_plans() const;
  [[nodiscard]] Position position_of(const Key& key, const Term& head, const Term& code) const;

  Store store_;
  const PlanLibrary* origin_ = nullptr;  // The shared library, while this is plain and the same.
  std::uint32_t last_label_ = 0;
  Features features_;
  std::uint8_t variable_kinds_ = 0;
  bool has_meta_plans_ = false;
  bool has_message_handlers_ = false;
  bool are_goals_watched_ = false;
};

// The plan with another label.
[[nodiscard]] Term relabelled(const Term& plan, Term label);
// Whether two patterns are the same plan, whatever their labels.
[[nodiscard]] bool is_same_plan(const Term& left, const Term& right);

}  // namespace conatus::engine
