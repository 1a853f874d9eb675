// The instructions for a formula that is known only at run time. They look things up, and leave the
// rest to ready-made code.
#include "runtime/compile/compiler.h"
#include "runtime/compile/formula_code.h"
#include "runtime/compile/formula_compiler.h"
#include "runtime/vm/query_instructions.h"

namespace conatus::engine::vm {
namespace {

Next call_code(Machine& machine, const Instruction& own, const Term& code,
               std::span<const Term> arguments) {
  ActivationReference callee(Activation::make(rule_of(code).slot_count));
  for (const Term& argument : arguments) callee->add_argument(argument.value());
  return enter(machine, own.next(), std::move(callee), code);
}

// What is left to this is an error, or asks for several annotations of one name.
Next compile_and_call(Machine& machine, const Instruction& own, const Term& formula) {
  const Term code = Term::object(Compiler(machine.agent.library(), 0).formula(formula).release());
  return call_code(machine, own, code, {});
}

Next consult_literal(Machine& machine, const Instruction& own, const Term& literal) {
  const Key key(literal);
  const Sequence* sequence = subscriptions::find_beliefs(machine.agent, key);
  if (sequence == nullptr) return failure;
  return call_predicate(machine, own, key, sequence, arguments_of(literal));
}

Next solve_connective(Machine& machine, const Instruction& own, const Term& formula) {
  const Bindings& bindings = machine.bindings;
  const std::span<const Term> parts = formula.compound().parts();
  switch (const auto connective = operator_of<Connective>(formula)) {
    case Connective::conjunction:
      return call_code(machine, own, formula_code().conjunction, parts);
    case Connective::disjunction:
      return call_code(machine, own, formula_code().disjunction, parts);
    case Connective::negation:
      return call_code(machine, own, formula_code().negation, parts);
    case Connective::unify:
      return next_if(unify_patterns(parts[0], parts[1], bindings, true), own);
    case Connective::univ:
      return next_if(univ(machine, {.left = parts[0], .right = parts[1]}) != failure, own);
    default:
      return next_if(compare_terms(connective, parts[0], parts[1], bindings), own);
  }
}

Next solve_call(Machine& machine, const Instruction& own, const Term& call) {
  const Action* action = action_for(machine.agent.library(), call);
  if (action == nullptr) return compile_and_call(machine, own, call);
  if (!gathers(*action, call))
    return call_action(machine, own, *action, arguments_of(call), quotes_first(call));
  const Term& code = formula_code().gathering.at(static_cast<std::size_t>(action->gathering));
  return call_code(machine, own, code, arguments_of(call));
}

Next solve_annotated(Machine& machine, const Instruction& own, const Term& literal) {
  const Term wanted = annotations_of(literal);
  absl::InlinedVector<Term, 2 + FormulaCode::most_annotations> parts = {
      without_annotations(literal), wanted};
  if (Items(wanted).tail().is_nil()) {
    if (may_compete(wanted) || Items(wanted).count() > FormulaCode::most_annotations)
      return compile_and_call(machine, own, literal);
    for (const Term& annotation : Items(wanted)) parts.push_back(annotation);
  }
  return call_code(machine, own, formula_code().annotated.at(parts.size() - 2), parts);
}

// For a literal whose name or namespace is unbound.
Next search_all_beliefs(Machine& machine, const Instruction& own, const Term& pattern) {
  subscriptions::look_at(machine.agent, pattern);
  const BeliefBase& beliefs = machine.agent.beliefs();
  std::vector<Term> candidates = beliefs.facts(pattern);
  for (Term& fact : candidates) fact = make_pair(fact, known("true"));
  for (const Term& rule : beliefs.rules(pattern))
    candidates.push_back(make_pair(Fact::of(rule[0]).whole(), rule[1]));
  const Term condition = Term::variable();
  return call_code(machine, own, formula_code().search,
                   std::array{make_pair(pattern, condition), make_list(candidates), condition});
}

}  // namespace

Next solve(Machine& machine, const Instruction& own) {
  if (const Next stop = count_step(machine, &own)) return stop;
  const Bindings& bindings = machine.bindings;
  Term formula = own.left.is_slot() ? bindings.build(own.left) : bindings.build_quoted(own.left);
  if (is_decorated(formula)) formula = resolve(formula);
  if (formula.has_form(Form::formula)) return solve_connective(machine, own, formula);
  if (is_internal_action(formula)) return solve_call(machine, own, formula);
  if (formula.is("true") || formula.is("false")) return next_if(formula.is("true"), own);
  if (!is_literal(formula) && !is_unknown(formula)) return compile_and_call(machine, own, formula);
  if (!Key::exists_for(formula)) return search_all_beliefs(machine, own, formula);
  return annotations_of(formula).is_nil() ? consult_literal(machine, own, formula)
                                          : solve_annotated(machine, own, formula);
}

Next consult_term(Machine& machine, const Instruction& own) {
  return consult_literal(machine, own, Term(machine.bindings.peek(own.left)));
}

Next consult_in_namespace(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  if (const Term& space = bindings.peek(own.site->space); space.is_atom())
    return consult_key(machine, own, own.site->key.in(space));
  // This matches the annotations too, and a number tells that to the instructions that follow.
  if (!own.right.is_empty()) bindings.fill(bindings.slot(own.right), Term(0.0));
  return call_code(machine, own, formula_code().conjunction,
                   std::array{known("true"), bindings.build_quoted(own.left)});
}

}  // namespace conatus::engine::vm
