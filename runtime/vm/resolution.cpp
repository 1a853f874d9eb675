#include "runtime/vm/resolution.h"

#include "runtime/platform/compiler.h"
#include "runtime/term/print.h"

namespace conatus::engine::vm {
namespace {

// So that the last clause that fits leaves no choice behind.
[[gnu::always_inline]] inline bool is_hopeless(const Sequence::Entry& entry, Activation& callee) {
  const Term* values = callee.slots();
  if (entry.is_code()) {
    const Rule& rule = rule_of(entry.payload);
    return rule.rules_out(values) || (callee.has_rare_arguments && !rule.can_take(values));
  }
  for (const Term& constant : arguments_of(entry.head)) {
    if (cannot_match(constant, *values++)) return true;
  }
  return false;
}

[[gnu::always_inline]] inline Choice& leave_choice(Machine& machine, const Instruction& call,
                                                   const Key& key, const Cursor& rest,
                                                   const Sequence::Entry& taken,
                                                   std::size_t trail) {
  const Query& query = *machine.query;
  Choice& choice = machine.push_choice(Choice::Kind::beliefs, &call, trail);
  choice.key = key;
  choice.version = machine.agent.beliefs().version();
  choice.cursor = rest;
  choice.bookmark = rest.bookmark(taken.order);
  // Jason's loops hold one belief ahead, and so still see it if it has gone.
  if (query.mode == Query::Mode::live && !rest.done() && rest.position() == taken.link.next &&
      !rest.entry().is_code())
    choice.held = make_pair(rest.entry().head, rest.entry().payload);
  return choice;
}

[[gnu::noinline]] ActivationReference enlarged(Activation& small, std::size_t capacity) {
  ActivationReference large(Activation::make(capacity));
  for (const Term& value : std::span(small.slots(), small.arity)) large->add_argument(value);
  return large;
}

// The rule's body may need what the annotations bind. A number tells the instructions after the
// call that they have been matched.
[[gnu::noinline]] Next enter_with_annotations(Machine& machine, const Instruction& call,
                                              ActivationReference callee, const Term& code) {
  const Bindings caller = machine.bindings;
  caller.fill(caller.slot(call.right), Term(0.0));
  const Term wanted = caller.build_resolved(call.site->annotations);
  const Rule& rule = rule_of(code);
  const Next body = enter(machine, call.next(), std::move(callee), code);
  return caller.unifier().unify_annotations(wanted,
                                            machine.bindings.build_resolved(rule.annotations))
             ? body
             : failure;
}

// `callee` has the arguments.
[[gnu::always_inline]] inline Next try_clauses(Machine& machine, const Instruction& call,
                                               const Key& key, Cursor& cursor,
                                               ActivationReference callee) {
  Query& query = *machine.query;
  const auto skip_hopeless = [&]() CONATUS_INLINE_LAMBDA {
    while (!cursor.done() && is_hopeless(cursor.entry(), *callee)) cursor.advance();
  };
  const std::size_t trail = query.unifier.mark();
  const bool remembers = machine.bindings.remembers();
  for (skip_hopeless(); !cursor.done(); query.unifier.undo(trail)) {
    const Sequence::Entry& entry = cursor.take();
    skip_hopeless();
    const bool returns = has_more(query, cursor, entry);
    machine.bindings.set_remember(remembers || returns);
    if (!entry.is_code()) {
      if (!match_fact(machine.bindings, call, callee->slots(), entry.head, entry.payload)) continue;
      if (returns)
        leave_choice(machine, call, key, cursor, entry, trail).callee = std::move(callee);
      return call.next();
    }
    const Rule& rule = rule_of(entry.payload);
    machine.worker.publish(&Subscriber::before_trying, rule);
    if (rule.slot_count > callee->capacity) [[unlikely]]
      callee = enlarged(*callee, rule.slot_count);
    if (returns) {
      leave_choice(machine, call, key, cursor, entry, trail)
          .callee.reset(Activation::retain(callee.get()));
    }
    if (!call.right.is_empty()) [[unlikely]]
      return enter_with_annotations(machine, call, std::move(callee), entry.payload);
    return enter(machine, call.next(), std::move(callee), entry.payload);
  }
  return failure;
}

}  // namespace

void refuse_rule_depth(const Machine& machine) {
  const Term& head = rule_of(machine.query->activation->code).head;
  const std::string rules = head.is_empty() ? "rules" : "rules such as " + abridged(head);
  throw LimitError(rules + " are nested too deeply", machine.worker.limits, &Limits::depth);
}

[[gnu::noinline]] bool match_open_fact(const Bindings& bindings, const Instruction& call,
                                       const Term* arguments, const Term& head,
                                       const Term& payload) {
  return match_ground_fact(bindings, call, arguments, renamed(head), payload);
}

[[gnu::noinline]] Next try_facts(Machine& machine, const Instruction& call, const Key& key,
                                 Cursor cursor) {
  Query& query = *machine.query;
  Bindings& bindings = machine.bindings;
  const std::span<const Term> patterns = call.site->arguments;
  const Term* first = patterns.empty() ? nullptr : &bindings.peek(patterns[0]);
  if (first != nullptr && !first->is_constant()) first = nullptr;
  const auto skip_hopeless = [&] {
    while (first != nullptr && !cursor.done() &&
           cannot_match(*first, arguments_of(cursor.entry().head)[0]))
      cursor.advance();
  };
  const std::size_t trail = query.unifier.mark();
  const bool remembers = bindings.remembers();
  for (skip_hopeless(); !cursor.done(); query.unifier.undo(trail)) {
    const Sequence::Entry& entry = cursor.take();
    skip_hopeless();
    const bool returns = has_more(query, cursor, entry);
    bindings.set_remember(remembers || returns);
    if (!match_fact(bindings, call, patterns.data(), entry.head, entry.payload)) continue;
    if (returns) leave_choice(machine, call, key, cursor, entry, trail);
    return call.next();
  }
  return failure;
}

[[gnu::noinline]] Next call_predicate(Machine& machine, const Instruction& call, const Key& key,
                                      const Sequence* sequence, std::span<const Term> arguments) {
  const BeliefBase& beliefs = machine.agent.beliefs();
  const std::int64_t version = beliefs.version();
  ActivationReference callee(
      Activation::make(std::max<std::size_t>(sequence->slot_count(), arguments.size())));
  for (const Term& pattern : arguments) callee->add_argument(machine.bindings.build(pattern));
  if (version != beliefs.version()) [[unlikely]] {  // A function has changed them.
    sequence = beliefs.find(key);
    if (sequence == nullptr) return failure;
  }
  Cursor cursor(*sequence, {callee->slots(), arguments.size()}, &call.site->annotations,
                machine.bindings.slots());
  return try_clauses(machine, call, key, cursor, std::move(callee));
}

[[gnu::noinline]] Next retry_beliefs(Machine& machine, const Instruction& call) {
  Query& query = *machine.query;
  Choice& choice = query.choices.back();
  const Key key = choice.key;
  Cursor cursor = choice.cursor;
  if (const BeliefBase& beliefs = machine.agent.beliefs(); choice.version != beliefs.version())
      [[unlikely]] {
    cursor.restore(beliefs.find(key), choice.bookmark);
    const Term held = std::move(choice.held);
    const bool is_still_there = !cursor.done() && (cursor.entry().order == choice.bookmark.keyed ||
                                                   cursor.entry().order == choice.bookmark.open);
    if (!held.is_empty() && !is_still_there) {
      const Term* arguments = choice.callee ? choice.callee->slots() : call.site->arguments.data();
      machine.follow_query();
      if (match_fact(machine.bindings, call, arguments, held[0], held[1])) return call.next();
      query.unifier.undo(choice.trail);
    }
  }
  ActivationReference callee = std::move(choice.callee);
  query.choices.pop_back();
  machine.follow_query();
  if (!callee) {
    if (cursor.done() || !cursor.sequence().has_code()) [[likely]]
      return try_facts(machine, call, key, cursor);
    callee.reset(Activation::make(call.site->arguments.size()));
    for (const Term& pattern : call.site->arguments)
      callee->add_argument(machine.bindings.build(pattern));
  }
  return try_clauses(machine, call, key, cursor, std::move(callee));
}

}  // namespace conatus::engine::vm
