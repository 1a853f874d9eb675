#include "runtime/term/term.h"

#include <memory>

#include "runtime/term/meter.h"

namespace conatus::engine {
namespace {

Term atom_of(const Symbol* symbol) { return Term::pointer(Tag::atom, symbol, symbol->counted); }

}  // namespace

Term Term::atom(std::string_view text, Lifetime lifetime) {
  if (text.size() > meter::small_size) meter::admit_text(text.size());
  return atom_of(intern(text, lifetime));
}

Term Term::existing_atom(std::string_view text) {
  const Symbol* symbol = find_symbol(text);
  return symbol != nullptr ? atom_of(symbol) : Term();
}

Term Term::named_variable(std::string_view name) {
  return variable(variable_name(atom(name).symbol()));
}

Term Term::named_slot(std::size_t index, std::string_view name, Lifetime lifetime) {
  return slot(index, variable_name(atom(name, lifetime).symbol()));
}

void CompoundBuilder::abandon(Compound* compound, Term* filled) noexcept {
  std::destroy(compound->begin(), filled);
  pool::release(compound, Compound::bytes(compound->size));
}

Term structure_of(const Term& functor, std::span<const Term> arguments) {
  if (arguments.empty()) return functor;
  if (arguments.size() >= Compound::most_parts)
    throw TermError("a structure has too many arguments");
  CompoundBuilder builder(Form::structure, arguments.size() + 1);
  builder.add(functor);
  for (const Term& argument : arguments) builder.add(argument);
  return builder.finish();
}

}  // namespace conatus::engine
