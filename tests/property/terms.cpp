#include "tests/property/terms.h"

#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/operators.h"
#include "runtime/term/text.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

using Doubles = std::numeric_limits<double>;

// The parts in braces are made in order, which those of a call are not.
Term compound(Form form, unsigned detail, const std::vector<Term>& parts) {
  CompoundBuilder builder(form, parts.size(), detail);
  for (const Term& part : parts) builder.add(part);
  return builder.finish();
}

class Pairing {
 public:
  bool fits(const Term& left, const Term& right) {
    if (left.is_variable() && right.is_variable()) {
      return forward_.emplace(left.word(), right.word()).first->second == right.word() &&
             backward_.emplace(right.word(), left.word()).first->second == left.word();
    }
    if (left.is_number() && right.is_number()) {
      return left.number() == right.number() ||
             (std::isnan(left.number()) && std::isnan(right.number()));
    }
    if (left.is_string() && right.is_string()) return left.text() == right.text();
    if (!left.is_compound() || !right.is_compound()) return left.is(right);
    if (!left.compound().same_shape(right.compound())) return false;
    for (std::size_t index = 0; index < left.compound().size; ++index) {
      if (left.has_form(Form::function) && index == address_part) continue;
      if (!fits(left[index].value(), right[index].value())) return false;
    }
    return true;
  }

 private:
  std::map<Word, Word> forward_;
  std::map<Word, Word> backward_;
};

}  // namespace

bool are_variants(const Term& left, const Term& right) {
  return Pairing().fits(left.value(), right.value());
}

Terms::Terms(Choices& choices)
    : choices_(&choices), variables_{Term::variable(), Term::variable()} {
  for (const char* name : {"X", "X", "X_1", "_1", "É"})
    variables_.push_back(Term::named_variable(name));
}

std::string Terms::text() {
  using namespace std::string_view_literals;
  std::string made;
  for (std::size_t count = choices_->below(5); count > 0; --count) {
    if (choices_->one_in(8)) {
      const std::size_t plane = choices_->one_in(4) ? choices_->below(17) : 0;
      const auto character = static_cast<char32_t>((plane << 16U) + choices_->below(0x10000));
      if (character < 0xD800 || character > 0xDFFF) append_character(made, character);
      continue;
    }
    made += choices_->among({"a", "n",  "\\", "\\", "\"", "'",    "'",      ".",     "\n", "\r",
                             " ", "\t", "5",  "_",  "A",  "é",    "É",      "\0"sv,  "日", "😀",
                             "#", "//", "}",  "x",  "e",  "\x7f", "\u00A0", "\uFEFF"});
  }
  return made;
}

Term Terms::atom() {
  if (choices_->one_in(3)) return Term::atom(text());
  return Term::atom(choices_->among({"a", "b", "a", "b", "true", "if", "not", "div", "begin", "end",
                                     "default", "this_ns", "'a b'", ".print", "a.b", "Ann Lee"}));
}

Term Terms::number() {
  constexpr std::array edges = {-0.0,
                                0.1,
                                -2.5,
                                1e-3,
                                1e7,
                                1e21,
                                0x1p53,
                                0x1p63,
                                -0x1p63,
                                Doubles::max(),
                                Doubles::lowest(),
                                Doubles::min(),
                                Doubles::denorm_min(),
                                Doubles::infinity(),
                                -Doubles::infinity(),
                                Doubles::quiet_NaN(),
                                +Doubles::quiet_NaN()};
  const std::size_t kind = choices_->below(3);
  if (kind == 0) return Term(1.0 - static_cast<double>(choices_->below(3)));
  if (kind == 1) return Term(edges.at(choices_->below(edges.size())));
  Word bits = 0;
  for (int part = 0; part < 4; ++part) bits = bits << 16U | choices_->below(0x10000);
  return Term(std::isnan(std::bit_cast<double>(bits)) ? 0 : std::bit_cast<double>(bits));
}

Term Terms::any(int depth) {
  switch (choices_->below(depth > 0 ? 13 : 4)) {
    case 0:
      return atom();
    case 1:
      return number();
    case 2:
      return Term::string(text());
    case 3:
      return variable();
    case 4:
      return list(depth);
    case 5:
      return expression(depth);
    case 6:
      return formula(depth);
    case 7:
      return body(depth - 1);
    case 8:
      return rule(depth - 1);
    case 9:
      return plan(depth - 1, false);
    case 10: {
      // As in Jason, {+b} and {-b} are bodies.
      const unsigned kind = operator_up_to(TriggerKind::test_state);
      return compound(Form::trigger, std::max(kind, 2U), {subject(depth - 1)});
    }
    default:
      return subject(depth);
  }
}

Term Terms::list(int depth) {
  std::vector<Term> items(choices_->below(4));
  for (Term& item : items) item = any(depth - 1);
  return make_list(items, !items.empty() && choices_->one_in(3) ? variable() : Term::nil());
}

Term Terms::literal(int depth) {
  const Term functor = atom();
  std::vector<Term> arguments(depth > 0 ? choices_->below(3) : 0);
  for (Term& argument : arguments) argument = any(depth - 1);
  return decorated(structure_of(functor, arguments), depth);
}

Term Terms::subject(int depth) {
  return choices_->one_in(5) ? decorated(variable(), depth) : literal(depth);
}

Term Terms::decorated(const Term& core, int depth) {
  if (!choices_->one_in(2)) return core;
  Term space = known("default");
  if (choices_->one_in(3)) space = choices_->one_in(4) ? variable() : atom();
  if (space.is_atom() && space.text() == "this_ns") space = known("default");
  const bool negated = choices_->one_in(3);
  return decorate(core, space, negated, annotations(depth));
}

// They are sorted, and so get names that keep their order from depending on those of variables.
Term Terms::annotations(int depth) {
  std::vector<Term> made;
  for (const char* name : {"at", "by"}) {
    if (choices_->one_in(3)) made.push_back(make_structure(Term::atom(name), any(depth - 1)));
  }
  while (choices_->one_in(4)) {
    const Term source = make_structure(known("source"), Term::atom(choices_->among({"self", "B"})));
    made.push_back(choices_->one_in(4) ? add_annotations(source, Annotations::self().list())
                                       : source);
  }
  if (choices_->one_in(4)) made.push_back(choices_->one_in(2) ? number() : atom());
  return annotation_set(std::move(made), choices_->one_in(8) ? variable() : Term::nil());
}

// It has a variable, or else reading it would give its value.
Term Terms::expression(int depth) {
  if (depth <= 0 || choices_->below(5) == 0) return variable();
  if (choices_->one_in(6)) {
    const Term call = term("math.abs(X)");
    return compound(Form::function, 0,
                    {call[name_part], call[address_part], expression(depth - 1)});
  }
  if (choices_->one_in(5))
    return compound(Form::expression, operator_up_to(Arithmetic::subtract),
                    {expression(depth - 1)});
  std::vector<Term> operands = {expression(depth - 1),
                                choices_->one_in(2) ? expression(depth - 1) : number()};
  if (choices_->one_in(2)) swap(operands[0], operands[1]);
  return compound(Form::expression, operator_up_to(Arithmetic::power), operands);
}

Term Terms::formula(int depth) {
  const std::size_t kind = depth > 0 ? choices_->below(5) : 0;
  if (kind == 0) return subject(depth);
  if (kind == 1) {
    const unsigned relation = operator_up_to(Connective::univ);
    return compound(Form::formula, relation, {any(depth - 1), any(depth - 1)});
  }
  if (kind == 2)
    return compound(Form::formula, static_cast<unsigned>(Connective::negation),
                    {formula(depth - 1)});
  const Connective connective = kind == 3 ? Connective::conjunction : Connective::disjunction;
  return compound(Form::formula, static_cast<unsigned>(connective),
                  {formula(depth - 1), formula(depth - 1)});
}

Term Terms::statement(int depth) {
  const std::string_view name = choices_->among({".if_then_else", ".foreach", ".loop", ".fork"});
  std::vector<Term> parts = {Term::atom(name), name == ".fork" ? known("and") : formula(depth),
                             body(depth)};
  if (name == ".fork" || (name == ".if_then_else" && choices_->one_in(2))) {
    parts.push_back(depth > 0 && choices_->one_in(2) ? make_step(Prefix::none, statement(depth - 1))
                                                     : body(depth));
  }
  return compound(Form::structure, 0, parts);
}

Term Terms::body(int depth) {
  Term rest = empty_body();
  for (std::size_t count = choices_->below(4); count > 0; --count) {
    const auto prefix =
        choices_->one_in(2) ? static_cast<Prefix>(operator_up_to(Prefix::replace)) : Prefix::none;
    Term step;
    if (prefix == Prefix::none && depth > 0 && choices_->one_in(3)) {
      step = statement(depth - 1);
    } else if (prefix == Prefix::none || prefix == Prefix::test) {
      step = formula(depth);
    } else {
      step = prefix >= Prefix::add && depth > 0 && choices_->one_in(5) ? rule(depth - 1)
                                                                       : subject(depth);
    }
    rest = make_step(prefix, std::move(step), std::move(rest));
  }
  return rest;
}

Term Terms::rule(int depth) { return compound(Form::rule, 0, {literal(depth), formula(depth)}); }

Term Terms::label() {
  if (!choices_->one_in(2)) {
    return choices_->one_in(3) ? add_annotations(known("nolabel"), term("[atomic]"))
                               : known("nolabel");
  }
  const Term name = atom();
  const Term space = Term::atom(choices_->among({"default", "default", "module", "#included1"}));
  return decorate(
      name, space, false,
      term(choices_->among({"[]", "[atomic]", "[source(b),source(self)]", "[url(a)]"})));
}

Term Terms::plan(int depth, bool with_sub_plans) {
  const unsigned kind = operator_up_to(TriggerKind::test_state);
  std::vector<Term> parts = {label(), compound(Form::trigger, kind, {subject(depth)}),
                             choices_->one_in(2) ? formula(depth) : known("true"),
                             choices_->one_in(6) ? formula(depth) : Term::nil(), body(depth)};
  while (with_sub_plans && depth > 0 && choices_->one_in(4)) parts.push_back(plan(depth - 1, true));
  return compound(Form::plan, 0, parts);
}

Term Terms::simple(int depth) {
  const std::size_t kind = choices_->below(depth > 0 ? 9 : 4);
  if (kind == 0) return Term::atom(choices_->among({"a", "b"}));
  if (kind == 1) return variable();
  if (kind == 2) {
    constexpr std::array few = {0.0, 1.0, -0.0, Doubles::quiet_NaN(), +Doubles::quiet_NaN()};
    return Term(few.at(choices_->below(few.size())));
  }
  if (kind == 3) return choices_->one_in(2) ? Term::nil() : Term::string("a");
  if (kind == 4) return compound(Form::list, 0, {simple(depth - 1), simple(depth - 1)});
  if (kind > 5)
    return compound(Form::structure, 0, {Term::atom("g"), simple(depth - 1), simple(depth - 1)});
  // Some are too deep for the walks that recurse.
  Term wrapped = simple(depth - 1);
  for (int count = choices_->one_in(4) ? shallow_depth + 1 : 1; count > 0; --count)
    wrapped = make_structure(Term::atom("f"), wrapped);
  return wrapped;
}

Term Terms::varied(const Term& term) {
  if (choices_->one_in(8)) return choices_->one_in(4) ? simple(1) : variable();
  if (is_decorated(term)) {
    const Term core = varied(core_of(term));
    return decorate(core, namespace_of(term), is_negated(term), annotations_of(term));
  }
  if (!term.is_structure() && !term.is_pair()) return term;
  std::vector<Term> parts(term.compound().begin(), term.compound().end());
  for (Term& part : std::span(parts).subspan(term.is_structure() ? 1 : 0)) part = varied(part);
  return compound(term.compound().form, 0, parts);
}

}  // namespace conatus::engine::test
