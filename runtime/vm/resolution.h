// Tries the facts and rules of a predicate, in order.
#pragma once

#include "runtime/vm/machine.h"

namespace conatus::engine::vm {

[[noreturn]] void refuse_rule_depth(const Machine& machine);

// Runs a rule in `callee`, which has the capacity for it. The caller goes on at `after`.
[[gnu::always_inline]] inline Next enter(Machine& machine, Next after, ActivationReference callee,
                                         const Term& code) {
  Query& query = *machine.query;
  const Rule& rule = rule_of(code);
  callee->resize(rule.slot_count);
  callee->code = code;
  callee->choices_before = static_cast<std::uint32_t>(query.choices.size());
  if (callee->depth == 0) {
    Activation* caller = query.activation.get();
    callee->depth = caller != nullptr ? caller->depth + 1 : 1;
    // If the caller has nothing left to do, recursion takes no memory.
    const bool is_last_call = after->opcode == Opcode::proceed;
    callee->return_pc = is_last_call ? caller->return_pc : machine.pc_of(after, caller);
    callee->parent = Activation::retain(is_last_call ? caller->parent : caller);
  }
  machine.bindings.use(callee->slots(), false);
  query.activation = std::move(callee);
  query.has_called = true;
  if (query.activation->depth > machine.worker.limits.depth) [[unlikely]]
    refuse_rule_depth(machine);
  return rule.instructions.data();
}

[[gnu::always_inline]] inline bool cannot_match(const Term& constant, const Term& value) {
  if (constant.is(value) || !constant.is_plain() || !value.is_plain()) return false;
  if (constant.is_number()) return constant.number() != value.number();
  return constant.tag() != value.tag() || constant.is_atom() || constant.is_nil();
}

// Whether the call has to come back, after the entry that the cursor has just given.
[[gnu::always_inline]] inline bool has_more(const Query& query, const Cursor& rest,
                                            const Sequence::Entry& taken) {
  return !rest.done() || (query.mode == Query::Mode::live && taken.link.next != nowhere);
}

// `arguments` are patterns of the running code, or else terms.
[[gnu::always_inline]] inline bool match_ground_fact(const Bindings& bindings,
                                                     const Instruction& call, const Term* arguments,
                                                     const Term& head, const Term& payload) {
  for (const Term& value : arguments_of(head)) {
    if (!bindings.match(*arguments++, value)) return false;
  }
  if (!call.right.is_empty()) bindings.fill(bindings.slot(call.right), renamed(payload));
  return true;
}
// A fact that was added with variables gives new ones each time.
bool match_open_fact(const Bindings& bindings, const Instruction& call, const Term* arguments,
                     const Term& head, const Term& payload);
[[gnu::always_inline]] inline bool match_fact(const Bindings& bindings, const Instruction& call,
                                              const Term* arguments, const Term& head,
                                              const Term& payload) {
  return head.is_ground() ? match_ground_fact(bindings, call, arguments, head, payload)
                          : match_open_fact(bindings, call, arguments, head, payload);
}

// For a predicate with no rules, which needs no arguments built.
Next try_facts(Machine& machine, const Instruction& call, const Key& key, Cursor cursor);
// For any other. `arguments` are patterns of the running code, or else terms.
Next call_predicate(Machine& machine, const Instruction& call, const Key& key,
                    const Sequence* sequence, std::span<const Term> arguments);
// For the latest choice.
Next retry_beliefs(Machine& machine, const Instruction& call);

}  // namespace conatus::engine::vm
