#include "embed/prepared_term.h"

#include "conatus/frames.h"
#include "runtime/term/pattern.h"

namespace conatus::engine {

PreparedTerm::PreparedTerm(const Library& library, Translator translator, const Value& term)
    : library_(&library) {
  const pool::Scope scope(pool::outside_any_system);
  Translator own = std::move(translator);
  const Term whole = own.formula(term);
  std::vector<Term> named;
  any_variable(whole, [&](const Term& variable) {
    const std::string_view name = variable_text(variable.cell().name);
    if (name != "_" && std::ranges::find(variables_, name) == variables_.end()) {
      variables_.emplace_back(name);
      named.push_back(variable);
    }
    return false;
  });
  // Slots are numbered as they are met, so the named ones go before the term itself.
  Abstraction abstraction;
  try {
    abstraction =
        abstract(make_structure(known("code"), structure_of(known("code"), named), whole));
    check_pattern_depth(abstraction.pattern);
  } catch (const std::runtime_error& error) {
    throw Error(error.what());
  }
  pattern_ = arguments_of(abstraction.pattern)[1];
  slot_count_ = abstraction.variables.size();
}

PreparedTerm::~PreparedTerm() {
  const pool::Scope scope(pool::outside_any_system);
  pattern_.clear();
}

Term PreparedTerm::build(std::span<Term> slots, Unifier& unifier) const {
  return Bindings(slots.data(), unifier, false).build_quoted(pattern_);
}

}  // namespace conatus::engine

const std::vector<std::string>& conatus::Prepared::variables() const { return term_->variables(); }
