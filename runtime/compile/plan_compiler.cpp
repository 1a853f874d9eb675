// Compiles plans and bodies.
#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "runtime/compile/compiler.h"
#include "runtime/term/list.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

void add_slots_of(const Term& term, std::vector<std::uint32_t>& slots) {
  any_variable(term, [&](const Term& found) {
    if (found.is_slot()) slots.push_back(static_cast<std::uint32_t>(found.slot_index()));
    return false;
  });
  std::ranges::sort(slots);
  slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

std::uint64_t lone_slots_of(const Term& literal) {
  std::uint64_t lone = 0;
  const std::span<const Term> arguments = arguments_of(literal);
  for (std::size_t index = 0; index < std::min<std::size_t>(arguments.size(), 64); ++index) {
    int uses = 0;
    const auto used_again = [&](const Term& found) {
      return found.is(arguments[index]) && ++uses > 1;
    };
    if (arguments[index].is_slot() && !any_variable(literal, used_again))
      lone |= std::uint64_t{1} << index;
  }
  return lone;
}

// A context that starts `Kind == crate` selects as a trigger that names crate does.
Term with_guards(const Term& head, const std::vector<Located>& conjuncts) {
  std::vector<Term> arguments(arguments_of(head).begin(), arguments_of(head).end());
  for (const Located& conjunct : conjuncts) {
    const Term& test = conjunct.term;
    if (!is_connective(test, Connective::equal) && !is_connective(test, Connective::unify)) break;
    const std::size_t side = test[0].is_slot() ? 0 : 1;
    if (!test[side].is_slot() || !test[1 - side].is_ground()) break;
    std::ranges::replace_if(
        arguments, [&](const Term& argument) { return argument.is(test[side]); }, test[1 - side]);
  }
  return decorate(structure_of(functor_of(head), arguments), namespace_of(head), is_negated(head),
                  Term::nil());
}

// What the trigger's constants, and the comparisons that start the context, ask of each argument.
std::vector<Guard> guards_of(const Term& head, const std::vector<Located>& conjuncts) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector<Guard> guards;
  const std::span<const Term> arguments = arguments_of(head);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Term& argument = arguments[index];
    Guard guard = {index, -infinity, infinity, argument.is_atom() ? argument : Term()};
    if (argument.is_number()) guard.least = guard.most = argument.number();
    for (const Located& conjunct : conjuncts) {
      const Term& test = conjunct.term;
      if (!test.has_form(Form::formula) || operator_of<Connective>(test) > Connective::different)
        break;
      if (!test[0].is_slot() || !test[1].is_ground()) break;
      if (!test[0].is(argument) || !test[1].is_number()) continue;
      const double bound = test[1].number();
      const auto connective = operator_of<Connective>(test);
      if (connective == Connective::less)
        guard.most = std::min(guard.most, std::nextafter(bound, -infinity));
      if (connective == Connective::less_equal) guard.most = std::min(guard.most, bound);
      if (connective == Connective::greater)
        guard.least = std::max(guard.least, std::nextafter(bound, infinity));
      if (connective == Connective::greater_equal) guard.least = std::max(guard.least, bound);
    }
    if (guard.least > -infinity || guard.most < infinity || guard.atom.is_atom())
      guards.push_back(guard);
  }
  return guards;
}

void simplify_selection(Plan& plan) {
  const Term& annotations = plan.annotations;
  const bool names_source = annotations.is_pair() && annotations[1].is_nil() &&
                            annotations[0].is_structure() && annotations[0].compound().size == 2 &&
                            is_source(annotations[0]);
  const auto is_simple = [](const Instruction& each) {
    return each.opcode == Opcode::compare || each.opcode == Opcode::succeed ||
           (each.opcode == Opcode::consult && !each.calculates && each.right.is_empty());
  };
  plan.is_simple = plan.has_key && (annotations.is_nil() || names_source) &&
                   !calculates(plan.head) && !calculates(annotations) &&
                   std::ranges::all_of(plan.context, is_simple);
  if (!plan.is_simple) return;
  if (names_source) plan.source_pattern = annotations[0][1];
  std::vector<std::uint32_t> seen;
  for (std::uint32_t index = 0; index < plan.arguments.size(); ++index) {
    const Term& argument = plan.arguments[index];
    if (argument.is_slot() && std::ranges::count(seen, argument.slot_index()) == 0) {
      plan.parameters.emplace_back(index, argument.slot_index());
    } else {
      plan.other_arguments.push_back(index);
    }
    add_slots_of(argument, seen);
  }
}

// Annotations sort by name first.
bool has_fixed_order(const Term& annotations) {
  const Term* before = nullptr;
  for (const Term& each : Items(annotations)) {
    if (!each.is_atom() && !each.is_structure()) return false;
    if (before != nullptr && functor_of(*before).is(functor_of(each))) return false;
    before = &each;
  }
  return Items(annotations).tail().is_nil();
}

bool is_control(const Term& formula) {
  if (!formula.is_structure() || !syntax::is_control_statement(formula[0].text())) return false;
  const std::size_t count = arguments_of(formula).size();
  return count == 2 || (count > 2 && formula[0].text() == ".fork") ||
         (count == 3 && formula[0].text() == ".if_then_else");
}

bool has_flag(const Term& label, KnownName flag) {
  const Term annotations = annotations_of(label);
  return std::ranges::any_of(Items(annotations), [&](const Term& each) { return each.is(flag); });
}

}  // namespace

std::unique_ptr<Plan> Compiler::plan(Located plan) {
  check_pattern_depth(plan.term);
  auto code = std::make_unique<Plan>();
  fill_plan(plan, *code);
  return code;
}

std::unique_ptr<Plan> Compiler::body(const Term& body) {
  check_pattern_depth(body);
  auto code = std::make_unique<Plan>();
  code->entry = steps({body}, nullptr, *code);
  finish(*code, {body});
  return code;
}

void Compiler::fill_plan(Located source, Plan& plan) {
  const Nesting nesting(*this);
  set_trigger(source.part(trigger_part), plan);
  plan.is_atomic = has_flag(source.term[label_part], "atomic");

  const Located context = source.part(context_part);
  if (!context.term.is("true")) plan.context = query(context);
  const std::vector<Located> conjuncts = conjuncts_of(context);
  for (const Located& conjunct : conjuncts) plan.conjunct_spans.push_back(conjunct.span());
  plan.filed_as = plan.has_key ? keep(with_guards(plan.head, conjuncts)) : known("unknown");
  plan.arguments = arguments_of(plan.head);
  plan.guards = guards_of(plan.filed_as, conjuncts);
  simplify_selection(plan);

  if (const Located condition = source.part(goal_condition_part); !condition.term.is_nil()) {
    plan.goal_condition = query(condition);
    features_.sub_plans = true;
    features_.always_serial = features_.always_serial || has_serial_action(condition.term);
  }
  plan.entry = steps(source.part(body_part), nullptr, plan);
  if (plan.entry == nullptr)
    plan.entry = step(Prefix::none, {known("true"), source.node}, nullptr, plan);

  for (std::size_t index = first_sub_plan; index < source.term.compound().size; ++index) {
    Plan& inner = *plan.sub_plans.emplace_back(std::make_unique<Plan>());
    inner.parent = &plan;
    inner.inherited_slots = plan.inherited_slots;
    add_slots_of(source.term[trigger_part], inner.inherited_slots);
    add_slots_of(source.term[context_part], inner.inherited_slots);
    fill_plan(source.part(index), inner);
    features_.sub_plans = true;
  }
  // A plan with a scope must stay on the stack for as long as its goal lasts.
  // A failure plan that retries its goal gives way too, so that retrying takes no memory.
  const bool replaceable =
      plan.has_key && plan.sub_plans.empty() && plan.goal_condition.empty() &&
      (plan.kind == TriggerKind::goal_added || plan.kind == TriggerKind::goal_failed);
  for (const auto& each : plan.steps) {
    each->recurs = replaceable && each->prefix == Prefix::achieve && each->next == nullptr &&
                   (!each->has_key || each->key == Key(plan.head));
  }
  finish(plan, source);
}

void Compiler::set_trigger(Located trigger, Plan& plan) {
  if (!trigger.term.has_form(Form::trigger) ||
      !(is_literal(trigger.term[0]) || is_unknown(trigger.term[0]))) {
    throw TermError("a plan needs a trigger, but got " + abridged(trigger.term));
  }
  const Term& literal = trigger.term[0];
  plan.kind = operator_of<TriggerKind>(trigger.term);
  plan.trigger_span = trigger.span();
  plan.has_key = Key::exists_for(literal);
  plan.head = plan.has_key ? keep(without_annotations(literal)) : literal;
  plan.annotations = plan.has_key ? annotations_of(literal) : Term::nil();

  const Term& name = functor_of(literal);
  features_.add({
      .meta_events = plan.kind >= TriggerKind::goal_state,
      .failure_plans =
          plan.kind == TriggerKind::goal_failed || plan.kind == TriggerKind::test_failed,
      .sleep_plans = name.is("jag_sleeping") || name.is("jag_awaking"),
      .message_plans = name.is("kqml_received"),
  });
}

// Works backwards, so that each step knows the next and no jumps are needed.
const Step* Compiler::steps(Located body, const Step* next, Plan& plan) {
  const Nesting nesting(*this);
  if (!body.term.has_form(Form::body)) return step(Prefix::none, body, next, plan);
  std::vector<const Term*> links;
  for (const Term* rest = &body.term; has_steps(*rest); rest = &(*rest)[1]) links.push_back(rest);
  for (std::size_t index = links.size(); index-- > 0;) {
    const syntax::Node* written = body.child(index);
    const Located formula = {(*links[index])[0].value(),
                             written != nullptr ? written->children.data() : nullptr};
    const auto prefix = operator_of<Prefix>(*links[index]);
    if (prefix == Prefix::none && formula.term.has_form(Form::body)) {
      next = steps(formula, next, plan);
    } else {
      next = step(prefix, formula, next, plan);
    }
  }
  return next;
}

const Step* Compiler::step(Prefix prefix, Located formula, const Step* next, Plan& plan) {
  meter::tick();
  Step& step = *plan.steps.emplace_back(std::make_unique<Step>());
  const Term& term = formula.term;
  step.prefix = prefix;
  step.formula = term;
  step.next = next;
  step.span = formula.span();
  if (prefix != Prefix::none) {
    step.kind =
        prefix == Prefix::achieve || prefix == Prefix::spawn ? StepKind::achieve : StepKind::change;
    if (prefix == Prefix::test) {
      step.kind = StepKind::test;
      step.query = query(formula);
    }
    fill_literal(step);
  } else if (is_control(term)) {
    fill_control(formula, step, plan);
  } else if (is_internal_action(term) || term.has_form(Form::formula)) {
    step.query = query(formula);
    const Instruction& first = step.query[0];
    step.kind = StepKind::require;
    if (step.query.size() == 2 && first.opcode == Opcode::unify) step.kind = StepKind::unify;
    if (step.query.size() == 2 && first.opcode == Opcode::act && !first.action->backtracks) {
      step.kind = StepKind::act;
    }
  } else if (!term.is("true")) {
    step.kind = is_literal(term) ? StepKind::environment : StepKind::interpret;
  }
  return &step;
}

void Compiler::fill_literal(Step& step) {
  note_nested_queries(step.formula);
  step.has_key = Key::exists_for(step.formula);
  if (!step.has_key) return;
  step.key = Key(step.formula);
  step.literal = keep(without_annotations(step.formula));
  step.annotations = annotations_of(step.formula);
  if (has_fixed_order(step.annotations) && !calculates(step.annotations)) {
    step.sorted_annotations = keep(Annotations::with_source(step.annotations).packed());
  }
  step.lone_slots = lone_slots_of(step.formula);
}

void Compiler::fill_control(Located statement, Step& step, Plan& plan) {
  const std::string_view name = statement.term[0].text();
  const std::size_t count = arguments_of(statement.term).size();
  if (name == ".fork") {
    step.kind = StepKind::fork;
    step.races = statement.argument(0).term.is("or");
    Step& join = *plan.steps.emplace_back(std::make_unique<Step>());
    join.kind = StepKind::join;
    join.formula = Term::atom(".join", Lifetime::permanent);
    join.next = step.next;
    join.span = step.span;
    for (std::size_t index = 1; index < count; ++index) {
      step.branches.push_back(steps(statement.argument(index), &join, plan));
    }
    return;
  }
  step.query = query(statement.argument(0));
  step.span = statement.argument(0).span();
  if (name == ".if_then_else") {
    step.kind = StepKind::branch;
    step.inner = steps(statement.argument(1), step.next, plan);
    step.otherwise = count == 3 ? steps(statement.argument(2), step.next, plan) : step.next;
    return;
  }
  step.kind = name == ".foreach" ? StepKind::for_each : StepKind::repeat;
  const std::size_t first_new_slot = slot_count_;
  step.inner = steps(statement.argument(1), &step, plan);
  add_slots_of(statement.argument(1).term, step.loop_slots);
  for (std::size_t slot = first_new_slot; slot < slot_count_; ++slot) {
    step.loop_slots.push_back(static_cast<std::uint32_t>(slot));
  }
}

}  // namespace conatus::engine
