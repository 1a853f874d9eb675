// The instructions that search. runtime/compile/instructions.h says what each does.
#pragma once

#include "runtime/agent/subscriptions.h"
#include "runtime/vm/actions.h"
#include "runtime/vm/resolution.h"

namespace conatus::engine::vm {

Next match_namespace(Machine& machine, const Instruction& own);
Next match_annotations(Machine& machine, const Instruction& own);
Next match_event(Machine& machine, const Instruction& own);
Next consult_term(Machine& machine, const Instruction& own);
Next solve(Machine& machine, const Instruction& own);
Next reject(Machine& machine, const Instruction& own);
Next univ(Machine& machine, const Instruction& own);
Next choose(Machine& machine, const Instruction& own);
Next suffix(Machine& machine, const Instruction& own);
Next annotations(Machine& machine, const Instruction& own);
Next either(Machine& machine, const Instruction& own);
Next negate(Machine& machine, const Instruction& own);
Next refute(Machine& machine, const Instruction& own);
Next gather(Machine& machine, const Instruction& own);
Next collect(Machine& machine, const Instruction& own);
Next deliver(Machine& machine, const Instruction& own);

// For a `consult` whose namespace is a variable.
Next consult_in_namespace(Machine& machine, const Instruction& own);
// For the latest choice.
Next retry_items(Machine& machine, const Instruction& own);
[[nodiscard]] bool compare_terms(Connective connective, const Term& first, const Term& second,
                                 const Bindings& bindings);

[[gnu::always_inline]] inline Next next_if(bool holds, const Instruction& own) {
  return holds ? own.next() : failure;
}

template <typename Value>
[[nodiscard, gnu::always_inline]] inline bool ordered(Connective connective, Value left,
                                                      Value right) {
  // Bits for less, equal and greater, by connective.
  constexpr unsigned accepted = 0b101'010'110'100'011'001;
  const unsigned order = (left >= right ? 1U : 0U) + (left > right ? 1U : 0U);
  return (accepted >> ((3 * static_cast<unsigned>(connective)) + order) & 1U) != 0;
}

[[nodiscard, gnu::always_inline]] inline bool unify_patterns(const Term& left, const Term& right,
                                                             const Bindings& bindings,
                                                             bool resolved) {
  if (const double value = bindings.number(right); !std::isnan(value))
    return bindings.match(left, Term(value));
  const bool flipped = bindings.peek(right).is_slot();
  const Term& value = flipped ? left : right;
  return bindings.match(flipped ? right : left,
                        resolved ? bindings.build_resolved(value) : bindings.build(value), flipped);
}

[[gnu::always_inline]] inline Next match(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  const Term& given = bindings.slots()[own.slot].value();
  const bool flipped = own.detail != 0;
  if (own.left.is_slot())
    return next_if(bindings.match_slot(bindings.slot(own.left), given, flipped), own);
  if (own.left.is_pair() && given.is_pair() && own.left.has_slots()) {
    return next_if(bindings.match(own.left[0], given[0].value(), flipped) &&
                       bindings.match(own.left[1], given[1].value(), flipped),
                   own);
  }
  return next_if(bindings.match(own.left, given, flipped), own);
}

[[gnu::always_inline]] inline Next neck(Machine& machine, const Instruction& own) {
  if (machine.worker.is_observed()) [[unlikely]]
    machine.worker.publish(&Subscriber::after_rule_head, rule_of(machine.query->activation->code));
  return own.next();
}

[[gnu::always_inline]] inline Next consult_key(Machine& machine, const Instruction& own,
                                               const Key& key) {
  const Site& site = *own.site;
  const Sequence* sequence = subscriptions::find_beliefs(machine.agent, key);
  if (sequence == nullptr) return failure;
  if (sequence->has_code() ||
      (!site.is_flat && (site.calculates || sequence->size() > Sequence::few)))
    return call_predicate(machine, own, key, sequence, site.arguments);
  if (sequence->size() != 1) {
    return try_facts(machine, own, key,
                     {*sequence, site.arguments, &site.annotations, machine.bindings.slots()});
  }
  const Sequence::Entry& only = (*sequence)[sequence->first()];
  return next_if(match_fact(machine.bindings, own, site.arguments.data(), only.head, only.payload),
                 own);
}

[[gnu::always_inline]] inline Next consult(Machine& machine, const Instruction& own) {
  if (const Next stop = count_step(machine, &own)) [[unlikely]]
    return stop;
  return own.site->space.is_empty() ? consult_key(machine, own, own.site->key)
                                    : consult_in_namespace(machine, own);
}

[[gnu::always_inline]] inline Next act(Machine& machine, const Instruction& own) {
  if (const Next stop = count_step(machine, &own)) [[unlikely]]
    return stop;
  const Site& site = *own.site;
  return call_action(machine, own, *site.action, site.arguments, site.quotes_first);
}

[[gnu::always_inline]] inline Next compare(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  const auto connective = static_cast<Connective>(own.detail);
  const double left = bindings.number(own.left);
  const double right = bindings.number(own.right);
  return next_if(std::isunordered(left, right)
                     ? compare_terms(connective, own.left, own.right, bindings)
                     : ordered(connective, left, right),
                 own);
}

[[gnu::always_inline]] inline Next unify(Machine& machine, const Instruction& own) {
  return next_if(unify_patterns(own.left, own.right, machine.bindings, false), own);
}

inline Next jump(Machine& /*machine*/, const Instruction& own) { return own.target(); }

inline Next fail(Machine& /*machine*/, const Instruction& /*own*/) { return failure; }

[[gnu::always_inline]] inline Next proceed(Machine& machine, const Instruction& own) {
  if (const Next stop = count_step(machine, &own)) [[unlikely]]
    return stop;
  ActivationReference& running = machine.query->activation;
  const Next after = machine.at(running->return_pc, running->parent);
  running.reset(Activation::retain(running->parent));
  machine.follow_query();
  return after;
}

inline Next answer(Machine& machine, const Instruction& /*own*/) {
  machine.has_answer = true;
  return control<Opcode::halt>;
}

[[gnu::always_inline]] inline Next backtrack(Machine& machine, const Instruction& /*own*/) {
  Query& query = *machine.query;
  if (query.choices.empty()) {
    query.abandon();
    if (query.mode == Query::Mode::context) return control<Opcode::select>;
    if (query.mode == Query::Mode::nested) return control<Opcode::halt>;
    return leave_condition(machine, machine.at(query.otherwise_pc, nullptr));
  }
  const Choice& choice = query.choices.back();
  const Instruction& call = *(machine.retried = machine.at(choice.pc, choice.activation.get()));
  if (const Next stop = count_step(machine, failure)) [[unlikely]]
    return stop;
  query.unifier.undo(choice.trail);
  query.activation.reset(Activation::retain(choice.activation.get()));
  if (choice.kind == Choice::Kind::beliefs) return retry_beliefs(machine, call);
  if (choice.kind == Choice::Kind::action) return retry_action(machine, call);
  if (choice.kind == Choice::Kind::items) return retry_items(machine, call);
  query.choices.pop_back();
  machine.follow_query();
  return &call;
}

}  // namespace conatus::engine::vm
