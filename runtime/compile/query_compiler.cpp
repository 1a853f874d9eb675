// Compiles formulas and rules.
#include <fmt/format.h>

#include <optional>
#include <utility>

#include "runtime/compile/compiler.h"
#include "runtime/term/list.h"
#include "runtime/term/meter.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

// Whether `holds` is true of the term or of any compound inside it that is not a constant list.
template <typename Predicate>
bool any_part(const Term& term, bool skip_ground, const Predicate& holds) {
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    meter::tick();
    if (part.is_ground() && (skip_ground || part.is_pair())) continue;
    if (holds(part)) return true;
    if (!part.is_compound()) continue;
    for (const Term& inner : part.compound()) pending.push_back(&inner);
  }
  return false;
}

std::size_t emit(QueryCode& code, Opcode opcode, Term left = {}, Term right = {}) {
  if (code.size() == code.capacity() && code.size() > meter::small_size)
    meter::check_memory(2 * code.size() * sizeof(Instruction));
  code.push_back({.opcode = opcode, .left = std::move(left), .right = std::move(right)});
  return code.size() - 1;
}

void point_here(QueryCode& code, std::size_t jump) {
  code[jump].offset = static_cast<std::int32_t>(code.size() - jump);
}

// Whether two of these sorted patterns could fit the same annotation.
bool may_compete(const Term& patterns) {
  std::optional<Key> last;
  for (const Term& pattern : Items(patterns)) {
    if (!Key::exists_for(pattern)) return patterns[1].is_pair();
    if (std::exchange(last, Key(pattern)) == Key(pattern)) return true;
  }
  return false;
}

}  // namespace

bool calculates(const Term& term) { return any_part(term, true, is_pending); }

Compiler::Nesting::Nesting(Compiler& compiler) : depth_(&compiler.depth_) {
  // Any source within the limits passes: a bracket may hold both a plan and its body.
  const Limits& limits = meter::limits();
  if (std::cmp_greater(++*depth_, limits.operators + (2 * limits.nesting) + 2))
    throw LimitError("this code is nested too deeply", limits, &Limits::operators);
}

std::vector<Located> conjuncts_of(Located formula) {
  std::vector<Located> conjuncts;
  std::vector<Located> pending = {formula};
  while (!pending.empty()) {
    const Located next = pending.back();
    pending.pop_back();
    if (is_connective(next.term, Connective::conjunction)) {
      pending.push_back(next.part(1));
      pending.push_back(next.part(0));
    } else {
      // A formula that shares its parts may have far more of these than its memory suggests.
      if (conjuncts.size() == conjuncts.capacity() && conjuncts.size() > meter::small_size)
        meter::check_memory(conjuncts.size() * sizeof(Instruction));
      conjuncts.push_back(next);
    }
  }
  return conjuncts;
}

Term Compiler::new_slot() {
  if (slot_count_ >= Term::slot_limit - 1) throw TermError("this code has too many variables");
  return Term::slot(slot_count_++, 0);
}

void Compiler::finish(Code& code, Located source) const {
  code.source = source.term;
  code.span = source.span();
  code.slot_count = slot_count_;
  code.features = features_;
}

std::unique_ptr<Rule> Compiler::rule(Located rule) {
  check_pattern_depth(rule.term);
  const bool has_body = rule.term.has_form(Form::rule);
  const Term& head = has_body ? rule.term[0] : rule.term;
  if (!Key::exists_for(head))
    throw TermError("a belief must be a literal, but got " + abridged(head));
  auto code = std::make_unique<Rule>();
  if (has_body) add_formula(rule.part(1), code->body);
  features_.always_serial = features_.always_serial || has_serial_action(rule.term);
  features_.selects_options = functor_of(head).is("select__option");

  // Arithmetic in the head waits for the body, which binds its operands.
  std::vector<Term> arguments(arguments_of(head).begin(), arguments_of(head).end());
  for (Term& argument : arguments) {
    if (!calculates(argument)) continue;
    const Term result = new_slot();
    code->body[emit(code->body, Opcode::unify, result, argument)].span = rule.span();
    argument = result;
  }
  emit(code->body, Opcode::succeed);
  code->head = keep(decorate(structure_of(functor_of(head), arguments), namespace_of(head),
                             is_negated(head), Term::nil()));
  code->arguments = arguments_of(code->head);
  code->annotations = keep(Annotations::with_source(annotations_of(head)).list());
  finish(*code, rule);
  return code;
}

std::unique_ptr<Rule> Compiler::formula(const Term& formula) {
  auto code = std::make_unique<Rule>();
  code->body = query({formula});
  finish(*code, {formula});
  return code;
}

std::unique_ptr<Rule> Compiler::search(const Term& literal, const Term& candidates) {
  auto code = std::make_unique<Rule>();
  const Term condition = new_slot();
  emit(code->body, Opcode::choose, make_pair(literal, condition), candidates);
  emit(code->body, Opcode::interpret, condition);
  emit(code->body, Opcode::succeed);
  finish(*code, {literal});
  return code;
}

QueryCode Compiler::query(Located formula) {
  QueryCode code;
  add_formula(formula, code);
  emit(code, Opcode::succeed);
  return code;
}

void Compiler::add_formula(Located formula, QueryCode& code) {
  const Nesting nesting(*this);
  for (const Located& conjunct : conjuncts_of(formula)) {
    const Term& term = conjunct.term;
    const std::size_t first = code.size();
    if (term.has_form(Form::formula)) {
      add_connective(conjunct, code);
    } else if (is_internal_action(term)) {
      add_action(conjunct, code);
    } else if (term.is("false")) {
      emit(code, Opcode::fail);
    } else if (is_literal(term) || is_unknown(term)) {
      add_literal(conjunct, code);
    } else if (term.has_form(Form::body) && has_steps(term) && !has_steps(term[1])) {
      add_formula({term[0].value()}, code);
    } else {
      const std::string problem = abridged(term) + " is not a condition";
      if (diagnostics_ != nullptr)
        diagnostics_->push_back(syntax::warning(conjunct.span(), problem));
      emit(code, Opcode::reject, term, keep(Term::string(problem)));
    }
    for (Instruction& added : std::span(code).subspan(first)) {
      if (added.span.file == nullptr) added.span = conjunct.span();
    }
  }
}

void Compiler::add_connective(Located formula, QueryCode& code) {
  const Term& term = formula.term;
  const auto connective = operator_of<Connective>(term);
  if (connective == Connective::negation) {
    const std::size_t negate = emit(code, Opcode::negate);
    add_formula(formula.part(0), code);
    emit(code, Opcode::refute);
    point_here(code, negate);
  } else if (connective == Connective::disjunction) {
    const std::size_t fork = emit(code, Opcode::fork);
    add_formula(formula.part(0), code);
    const std::size_t jump = emit(code, Opcode::jump);
    point_here(code, fork);
    add_formula(formula.part(1), code);
    point_here(code, jump);
  } else {
    Opcode opcode = connective == Connective::unify ? Opcode::unify : Opcode::compare;
    if (connective == Connective::univ) opcode = Opcode::univ;
    code[emit(code, opcode, term[0], term[1])].connective = connective;
    note_nested_queries(term);
  }
}

void Compiler::add_literal(Located literal, QueryCode& code) {
  const Term& term = literal.term;
  if (term.is("true")) return;
  if (!Key::exists_for(term)) {
    emit(code, Opcode::interpret, term);
    return;
  }
  const Term wanted = annotations_of(term);
  const Term found = wanted.is_nil() ? Term() : new_slot();
  Instruction& consult = code[emit(code, Opcode::consult, keep(without_annotations(term)), found)];
  consult.key = Key(term);
  consult.arguments = arguments_of(consult.left);
  consult.calculates = calculates(consult.left);
  consult.annotations = wanted;
  if (!Items(wanted).tail().is_nil()) {
    emit(code, Opcode::annotations, wanted, found);
    return;
  }
  if (may_compete(wanted)) return add_subsets(wanted, found, code);
  for (const Term& annotation : Items(wanted)) emit(code, Opcode::choose, annotation, found);
}

// As in Jason, there is an answer for each set of the belief's annotations that fits.
void Compiler::add_subsets(const Term& wanted, const Term& found, QueryCode& code) {
  const std::size_t first = code.size();
  std::vector<Term> subset(Items(wanted).count());
  Term rest = found;
  for (Term& member : subset) {
    member = new_slot();
    const Term after = new_slot();
    emit(code, Opcode::suffix, keep(make_pair(member, after)), std::exchange(rest, after));
  }
  const Term chosen = new_slot();
  emit(code, Opcode::unify, chosen, keep(make_list(subset)));
  emit(code, Opcode::annotations, wanted, chosen);
  point_here(code, first);
}

void Compiler::add_action(Located call, QueryCode& code) {
  const std::string_view name = functor_of(call.term).text();
  const std::size_t count = arguments_of(call.term).size();
  const Action* action = library_->find_action(name);
  if (action == nullptr || !action->signature.accepts(count)) {
    std::string problem = fmt::format("unknown internal action {}", name);
    std::string help = library_->suggestion(name);
    if (action != nullptr) {
      problem = fmt::format("{} cannot take {} argument{}", name, count, count == 1 ? "" : "s");
      help = fmt::format("it is {}", action->signature.text());
    } else if (library_->find_function(name) != nullptr) {
      help = fmt::format("{0} is a function; write X = {0}(...)", name);
    } else if (help.empty() && !name.starts_with('.')) {
      help = "if it is written in Java, docs/porting.md says how to port it";
    }
    if (diagnostics_ != nullptr)
      diagnostics_->push_back(syntax::warning(call.span(), problem, help));
    code[emit(code, Opcode::reject, call.term, keep(Term::string(problem)))].action = action;
    return;
  }
  if (action->gathering != Gathering::none && (action->run == nullptr || count == 3)) {
    return add_gathering(call, action->gathering, code);
  }
  features_.changes_plans = features_.changes_plans || name == ".add_plan" ||
                            name == ".remove_plan" || name == ".include";
  if (name == ".wait" && has_serial_action(call.term)) features_.always_serial = true;
  note_nested_queries(call.term);
  Instruction& act = code[emit(code, Opcode::act, core_of(call.term))];
  act.action = action;
  act.arguments = arguments_of(act.left);
  act.quotes_first =
      name == ".wait" && (act.arguments[0].has_form(Form::formula) || is_literal(act.arguments[0]));
  for (std::size_t index = 0; call.node != nullptr && index < count; ++index) {
    act.argument_spans.push_back(call.argument(index).span());
  }
}

void Compiler::add_gathering(Located call, Gathering gathering, QueryCode& code) {
  const std::span<const Term> arguments = arguments_of(call.term);
  const std::size_t gather = emit(code, Opcode::gather);
  add_formula(call.argument(gathering == Gathering::count ? 0 : 1), code);
  code[emit(code, Opcode::collect, arguments.front(), call.term)].gathering = gathering;
  point_here(code, gather);
  const Term& result = gathering == Gathering::any ? arguments.front() : arguments.back();
  code[emit(code, Opcode::deliver, result, call.term)].gathering = gathering;
}

void Compiler::note_nested_queries(const Term& term) {
  const bool nested = any_part(term, true, [&](const Term& part) {
    return part.has_form(Form::function) && has_serial_action(part);
  });
  features_.always_serial = features_.always_serial || nested;
}

bool Compiler::has_serial_action(const Term& term) const {
  return any_part(term, false, [&](const Term& part) {
    const Action* action =
        is_internal_action(part) ? library_->find_action(functor_of(part).text()) : nullptr;
    return action != nullptr && action->touches == Touches::serial;
  });
}

}  // namespace conatus::engine
