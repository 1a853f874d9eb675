#include "runtime/interface/translator.h"

#include <fmt/format.h>

#include "runtime/compile/convert.h"
#include "runtime/interface/value_data.h"
#include "runtime/syntax/parser.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/term/list.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"

namespace conatus {
namespace {

using engine::Items;
using engine::Term;

struct Unattached {
  Unattached() {
    if (Translator::install_standard_functions != nullptr)
      Translator::install_standard_functions(library);
  }

  Library library;
  engine::Objects objects;
};

// Never destroyed: a host's own statics may still use values at exit.
Unattached& unattached() {
  static auto* const instance = new Unattached;
  return *instance;
}

}  // namespace

Translator::Translator() : Translator(unattached().library, unattached().objects) {}

// A value shares nothing, so it may be far larger than its term.
void Translator::count_copy_of(const Term& term) {
  constexpr std::size_t large = 1'000'000;
  bytes_ += sizeof(Value) + (term.is_number() ? 0 : sizeof(Value::Data)) +
            (term.is_string() || term.is_atom() ? term.text().size() : 0);
  engine::meter::tick();
  if (bytes_ > large) engine::meter::check_memory(bytes_);
}

std::pair<std::shared_ptr<void>, const std::type_info*> Translator::object_of(const Value& value) {
  return {value.data_->object, value.data_->type};
}

Value::Kind Translator::kind_of(const Term& term) {
  using Kind = Value::Kind;
  if (term.is_structure() || term.is_atom()) return Kind::literal;
  if (term.is_number()) return Kind::number;
  if (term.is_string()) return Kind::string;
  if (term.is_variable()) return Kind::variable;
  if (term.is_object()) return Kind::object;
  if (term.is_list()) {
    const Term& tail = Items(term).tail();
    return tail.is_nil() || tail.is_variable() ? Kind::list : Kind::code;
  }
  const bool is_plain = is_literal(term) && namespace_of(term).is_atom() &&
                        Items(annotations_of(term)).tail().is_nil();
  return is_plain ? Kind::literal : Kind::code;
}

std::vector<Value> Translator::values(const auto& terms, int depth) {
  std::vector<Value> items;
  if constexpr (requires { terms.size(); }) items.reserve(terms.size());
  for (const Term& item : terms) items.push_back(value(item, depth + 1));
  return items;
}

Value Translator::value(const Term& unresolved, int depth) {
  using Kind = Value::Kind;
  const Term& term = unresolved.value();
  count_copy_of(term);
  const Kind kind = kind_of(term);
  if (kind == Kind::number) return term.number();
  if (kind == Kind::string) return std::string(term.text());
  if (kind == Kind::variable) return Value::variable(variables_.name_of(term));
  if (depth > Value::Data::deepest)
    throw Error(fmt::format("a value may nest only {} deep", Value::Data::deepest));
  if (kind == Kind::literal) return literal_value(term, depth);
  if (kind == Kind::object) {
    const Value* object = engine::Objects::unwrap(term);
    return object != nullptr ? *object : value(term.object().content(), depth + 1);
  }
  if (kind == Kind::list) {
    const Term& tail = Items(term).tail();
    std::vector<Value> items = values(Items(term), depth);
    return tail.is_nil() ? Value::list(std::move(items))
                         : Value::list(std::move(items), value(tail, depth));
  }
  any_variable(term, [&](const Term& each) { return variables_.name_of(each).empty(); });
  const std::string source = to_string(term, engine::Style::source);
  const bool is_quoted = term.is_compound() && term.compound().form >= engine::Form::body;
  return {Value::Kind::code, {.text = is_quoted ? fmt::format("{{ {} }}", source) : source}};
}

Value Translator::literal_value(const Term& literal, int depth) {
  Value::Data data = {.text = std::string(functor_of(literal).text()),
                      .items = values(arguments_of(literal), depth),
                      .is_negated = is_negated(literal)};
  if (is_decorated(literal)) {
    data.annotations = values(Items(annotations_of(literal)), depth);
    data.space = namespace_of(literal).text();
  }
  return {Value::Kind::literal, std::move(data)};
}

Term Translator::term(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::number:
      return engine::number_term(value.number());
    case Value::Kind::string:
      return Term::string(value.text());
    case Value::Kind::variable:
      return variables_.variable(value.text());
    case Value::Kind::list:
      return list(value.items(), value.tail() != nullptr ? term(*value.tail()) : Term::nil());
    case Value::Kind::object:
      return objects_->wrap(value, {value.data_->object.get(), *value.data_->type});
    case Value::Kind::code:
      return read(value.text());
    case Value::Kind::literal:
      break;
  }
  const Value::Data& data = *value.data_;
  Term core = data.name.get(data.text);
  if (!data.items.empty()) {
    engine::CompoundBuilder parts = start_structure(std::move(core), data.items.size());
    for (const Value& argument : data.items) parts.add(term(argument));
    core = parts.finish();
  }
  if (data.annotations.empty() && !data.is_negated && data.space == std::string_view("default"))
    return core;
  return decorate(core, Term::atom(data.space), data.is_negated,
                  list(data.annotations, Term::nil()));
}

engine::CompoundBuilder Translator::start_structure(Term name, std::size_t arity) {
  if (arity >= engine::Compound::most_parts) throw Error("a literal has too many arguments");
  engine::CompoundBuilder parts(engine::Form::structure, arity + 1);
  parts.add(std::move(name));
  return parts;
}

Term Translator::list(const std::vector<Value>& items, Term tail) {
  std::vector<Term> terms;
  terms.reserve(items.size());
  for (const Value& item : items) terms.push_back(term(item));
  return make_list(terms, std::move(tail));
}

Term Translator::formula(const Value& value) {
  Term found = term(value);
  if (!found.is_string()) return found;
  throw Error(fmt::format(
      "expected a literal, but got the string {}; to read text as AgentSpeak, use Value::parse",
      abridged(found)));
}

Term Translator::literal(const Value& value, bool or_rule) {
  Term found = formula(value);
  if (engine::Key::exists_for(found) || (or_rule && found.has_form(engine::Form::rule)))
    return found;
  throw Error("expected a literal, but got " + abridged(found));
}

Term Translator::read(std::string_view source) {
  std::string problem;
  const std::optional<engine::syntax::Node> node = engine::syntax::parse_term(source, problem);
  if (!node)
    throw Error(fmt::format("cannot read {}: {}", abridged(Term::string(source)), problem));
  if (const auto rounded = engine::syntax::first_rounded_integer(*node, source); !rounded.empty())
    throw Error(engine::syntax::rounding_problem(rounded));
  return convert(*node);
}

Term Translator::convert(const engine::syntax::Node& node) {
  try {
    engine::syntax::Diagnostics diagnostics;
    static const engine::DeclaredFunctions none;
    engine::Converter converter(*library_, none, engine::Lifetime::counted, diagnostics);
    Term pattern = converter.formula(node);
    if (!diagnostics.empty()) throw Error(diagnostics[0].message);
    if (pattern.is_ground()) return pattern;
    check_pattern_depth(pattern);
    std::vector<Term> slots(converter.slot_count());
    any_variable(pattern, [&](const Term& slot) {
      slots[slot.slot_index()] = variables_.variable(engine::variable_text(slot.slot_name()));
      return false;
    });
    return substitute(pattern, slots);
  } catch (const engine::TermError& error) {
    throw Error(error.what());
  }
}

Answer Translator::bindings(engine::Evaluator& evaluator) const {
  Translator reader(*library_, *objects_);
  Answer answer;
  for (const auto& [name, term] : variables_.all())
    answer.emplace(name, reader.value(resolve(term, &evaluator)));
  return answer;
}

}  // namespace conatus
