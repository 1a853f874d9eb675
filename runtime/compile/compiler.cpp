#include "runtime/compile/compiler.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/compile/body_compiler.h"
#include "runtime/compile/formula_compiler.h"
#include "runtime/term/list.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

// Gives a variable that is a whole argument that argument's slot, so that it needs no instruction.
class SlotNumbering {
 public:
  // The variables in `taken` have values already, and so have to be compared with an argument.
  SlotNumbering(std::span<const Term> arguments, const std::vector<std::uint32_t>& taken)
      : count_(arguments.size()) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const Term& argument = arguments[index];
      if (argument.is_slot() && !std::ranges::binary_search(taken, argument.slot_index()))
        numbers_.try_emplace(argument.slot_index(), index);
    }
  }

  Term renumbered(const Term& pattern) {
    if (!pattern.has_slots()) return pattern;
    if (pattern.is_slot()) {
      const auto [entry, is_new] = numbers_.try_emplace(pattern.slot_index(), count_);
      if (is_new && ++count_ >= Term::slot_limit)
        throw TermError("this code has too many variables");
      return pattern.is_lone_slot() ? Term::lone_slot(entry->second)
                                    : Term::slot(entry->second, pattern.slot_name());
    }
    Compound& original = pattern.compound();
    meter::tick(original.size);
    CompoundBuilder copy(original.form, original.size, original.detail);
    for (const Term& part : original) copy.add(renumbered(part));
    return copy.finish();
  }
  [[nodiscard]] std::optional<std::uint32_t> number_of(std::size_t slot) const {
    const auto found = numbers_.find(slot);
    return found != numbers_.end() ? std::optional<std::uint32_t>(found->second) : std::nullopt;
  }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  absl::flat_hash_map<std::size_t, std::size_t> numbers_;
  std::size_t count_;
};

bool is_parameter(const Code& code, std::size_t index) {
  return code.arguments[index].is_slot() && code.arguments[index].slot_index() == index;
}

void compile_arguments(Assembler& out, bool is_rule) {
  for (std::size_t index = 0; index < out.code().arguments.size(); ++index) {
    if (is_parameter(out.code(), index)) continue;
    Instruction& match = out.at(out.emit(Opcode::match, out.code().arguments[index]));
    match.slot = static_cast<std::uint16_t>(index);
    // A rule's head must have the annotations of its call, and an event those of a trigger.
    match.detail = is_rule ? 1 : 0;
  }
}

Term with_arguments(const Term& literal, std::span<const Term> arguments, const Term& space) {
  return decorate(structure_of(functor_of(literal), arguments), space, is_negated(literal),
                  Term::nil());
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
  return with_arguments(head, arguments,
                        Key::exists_for(head) ? namespace_of(head) : known("default"));
}

void narrow(Guard& guard, Connective connective, double bound) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (connective == Connective::less) bound = std::nextafter(bound, -infinity);
  if (connective == Connective::greater) bound = std::nextafter(bound, infinity);
  if (connective <= Connective::less_equal) {
    guard.most = std::min(guard.most, bound);
  } else if (connective <= Connective::greater_equal) {
    guard.least = std::max(guard.least, bound);
  }
}

// What the head, and the comparisons that follow it at once, ask of each argument.
std::vector<Guard> guards_of(const Term& head, const std::vector<Located>& conjuncts) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr Word tag_bits = Word{0xFFFF} << 48U;
  std::vector<Guard> guards;
  const std::span<const Term> arguments = arguments_of(head);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Term& argument = arguments[index];
    Guard guard = {index, -infinity, infinity};
    if (argument.is_number()) guard.least = guard.most = argument.number();
    if (argument.is_atom() || argument.is_nil()) guard.mask = ~Word{0};
    if (argument.is_pair() || argument.is_structure()) guard.mask = tag_bits;
    guard.word = argument.word() & guard.mask;
    for (const Located& conjunct : conjuncts) {
      const Term& test = conjunct.term;
      if (!test.has_form(Form::formula) || operator_of<Connective>(test) > Connective::different ||
          !test[0].is_slot() || !test[1].is_ground())
        break;
      if (test[0].is(argument) && test[1].is_number())
        narrow(guard, operator_of<Connective>(test), test[1].number());
    }
    if (guard.least > -infinity || guard.most < infinity || guard.mask != 0)
      guards.push_back(guard);
  }
  return guards;
}

void compile_trigger(Assembler& out, Located trigger, Plan& plan) {
  const Term& literal = trigger.term[0];
  plan.kind = operator_of<TriggerKind>(trigger.term);
  plan.trigger_span = out.new_site(trigger.span()).span;
  plan.has_key = Key::exists_for(literal);
  plan.features.add({
      .sleep_plans =
          functor_of(literal).is("jag_sleeping") || functor_of(literal).is("jag_awaking"),
      .message_plans = functor_of(literal).is("kqml_received"),
  });
  if (!is_literal(literal)) {
    plan.head = literal;
    out.emit(Opcode::match_event, literal);
    return;
  }
  plan.head = out.keep(without_annotations(literal));
  plan.arguments = arguments_of(plan.head);
  plan.annotations = annotations_of(literal);
  compile_arguments(out, false);
  if (!plan.has_key) out.emit(Opcode::match_namespace, namespace_of(literal));
  if (!plan.annotations.is_nil()) out.emit(Opcode::match_annotations, plan.annotations);
}

// A plan with a scope must stay on the stack for as long as its goal lasts. A failure plan that
// retries its goal gives way too, so that retrying takes no memory.
void mark_last_calls(Plan& plan) {
  if (!plan.has_key || plan.is_scope ||
      (plan.kind != TriggerKind::goal_added && plan.kind != TriggerKind::goal_failed))
    return;
  for (const std::unique_ptr<Step>& step : plan.steps) {
    step->recurs = step->prefix == Prefix::achieve && step->next == nullptr &&
                   (!step->has_key || step->key == Key(plan.head));
  }
}

bool has_flag(const Term& label, KnownName flag) {
  const Term annotations = annotations_of(label);
  return std::ranges::any_of(Items(annotations), [&](const Term& each) { return each.is(flag); });
}

}  // namespace

bool Code::can_take(const Term* values) const {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index].is_slot() && !fits_plain_variable(values[index])) return false;
  }
  return true;
}

std::unique_ptr<Plan> Compiler::plan(Located plan) {
  check_pattern_depth(plan.term);
  return this->plan(plan, {});
}

std::unique_ptr<Plan> Compiler::plan(Located written, const std::vector<std::uint32_t>& inherited) {
  const Nesting nesting(context_);
  const Term& trigger = written.term[trigger_part].value();
  if (!trigger.has_form(Form::trigger) || !(is_literal(trigger[0]) || is_unknown(trigger[0])))
    throw TermError("a plan needs a trigger, but got " + abridged(trigger));
  auto plan = std::make_unique<Plan>();
  SlotNumbering numbering(arguments_of(trigger[0]), inherited);
  plan->source = context_.keep(numbering.renumbered(written.term));
  plan->slot_count = numbering.count();
  plan->span = written.span();
  std::vector<std::uint32_t> visible;
  for (const std::uint32_t slot : inherited) {
    if (const std::optional<std::uint32_t> own = numbering.number_of(slot))
      visible.push_back(plan->inherited_slots.emplace_back(slot, *own).second);
  }
  const Located source = {plan->source, written.node};
  plan->is_atomic = has_flag(plan->label(), "atomic");

  Assembler out(context_, *plan);
  compile_trigger(out, source.part(trigger_part), *plan);
  compile_formula(out, source.part(context_part));
  out.use_site(*plan->sites.front());
  out.emit(Opcode::intend);
  const std::vector<Located> conjuncts = conjuncts_of(source.part(context_part));
  for (const Located& conjunct : conjuncts) plan->conjunct_spans.push_back(conjunct.span());
  plan->filed_as =
      is_literal(plan->head) ? context_.keep(with_guards(plan->head, conjuncts)) : known("unknown");
  plan->guards = guards_of(plan->filed_as, conjuncts);

  compile_body(out, source.part(body_part), *plan);
  if (const Located condition = source.part(goal_condition_part); !condition.term.is_nil()) {
    plan->goal_condition_pc = out.here();
    compile_formula(out, condition);
    out.emit(Opcode::answer);
    note_unpausable(out, condition.term);
  }

  add_slots_of(plan->source[trigger_part], visible);
  add_slots_of(plan->source[context_part], visible);
  for (std::size_t index = first_sub_plan; index < plan->source.compound().size; ++index) {
    Plan& inner = *plan->sub_plans.emplace_back(this->plan(source.part(index), visible));
    inner.parent = plan.get();
    plan->features.add(inner.features);
  }
  plan->is_scope = plan->has_goal_condition() || !plan->sub_plans.empty();
  mark_last_calls(*plan);
  return plan;
}

std::unique_ptr<Rule> Compiler::rule(Located rule) {
  check_pattern_depth(rule.term);
  const bool has_body = rule.term.has_form(Form::rule);
  const auto head_of = [&](const Term& clause) -> const Term& {
    return has_body ? clause[0] : clause;
  };
  if (!Key::exists_for(head_of(rule.term)))
    throw TermError("a belief must be a literal, but got " + abridged(head_of(rule.term)));
  auto code = std::make_unique<Rule>();
  SlotNumbering numbering(arguments_of(head_of(rule.term)), {});
  code->source = context_.keep(numbering.renumbered(rule.term));
  code->slot_count = numbering.count();
  code->span = rule.span();

  // Arithmetic in the head waits for the body, which binds its operands.
  const Term& head = head_of(code->source);
  std::vector<Term> arguments(arguments_of(head).begin(), arguments_of(head).end());
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (calculates(arguments[index])) arguments[index] = Term::slot(index, 0);
  }
  code->head = context_.keep(with_arguments(head, arguments, namespace_of(head)));
  code->arguments = arguments_of(code->head);
  code->annotations = context_.keep(Annotations::with_source(annotations_of(head)).list());
  code->features.selects_options = functor_of(head).is("select__option");

  Assembler out(context_, *code);
  const Site& site = out.new_site(rule.span());
  compile_arguments(out, true);
  out.emit(Opcode::neck);
  const Term always = known("true");
  const Located body = has_body ? Located{code->source, rule.node}.part(1) : Located{always};
  compile_formula(out, body);
  code->guards = guards_of(code->head, conjuncts_of(body));
  out.use_site(site);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!arguments[index].is(arguments_of(head)[index]))
      out.emit(Opcode::unify, arguments[index], arguments_of(head)[index]);
  }
  out.emit(Opcode::proceed);
  note_unpausable(out, code->source);
  return code;
}

std::unique_ptr<Plan> Compiler::body(const Term& body) {
  check_pattern_depth(body);
  auto plan = std::make_unique<Plan>();
  plan->source = body;
  plan->slot_count = slot_count_;
  Assembler out(context_, *plan);
  compile_body(out, {body}, *plan);
  return plan;
}

std::unique_ptr<Rule> Compiler::formula(const Term& formula) {
  auto code = std::make_unique<Rule>();
  code->source = formula;
  code->slot_count = slot_count_;
  Assembler out(context_, *code);
  out.new_site({});
  compile_formula(out, {formula});
  out.emit(Opcode::proceed);
  return code;
}

}  // namespace conatus::engine
