// Turns syntax trees into patterns: terms with a slot for each variable.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <functional>
#include <string>
#include <vector>

#include "runtime/native/library.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"
#include "runtime/term/operators.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// The functions that a program declares with register_function.
using DeclaredFunctions = std::vector<std::reference_wrapper<const Function>>;

// Converts the parts of one clause.
class Converter {
 public:
  Converter(const Library& library, const DeclaredFunctions& declared, Lifetime names,
            syntax::Diagnostics& diagnostics)
      : library_(&library), declared_(&declared), names_(names), diagnostics_(&diagnostics) {}

  // A literal that names a function becomes a call of it.
  [[nodiscard]] Term term(const syntax::Node& node);
  // Here it stays a literal.
  [[nodiscard]] Term formula(const syntax::Node& node);
  [[nodiscard]] std::size_t slot_count() const { return slot_count_; }

 private:
  [[nodiscard]] const Function* function_for(const syntax::Node& node) const;
  Term compound(Form form, unsigned detail, std::initializer_list<Term> first,
                const syntax::Node& node);
  [[nodiscard]] bool only_names_a_function(const syntax::Node& node) const;
  Term refuse_function(const syntax::Node& call);
  Term variable(const syntax::Node& node);
  Term decorated(const Term& core, const syntax::Node& node);
  Term interpolation(const syntax::Node& call);
  Term list(const syntax::Node& node);
  Term operation(const syntax::Node& node);
  void check_comparand(Connective connective, const syntax::Node& operand);
  void check_operand(const syntax::Node& operation, const syntax::Node& operand);
  Term body(const syntax::Node& node);
  Term plan(const syntax::Node& node);
  Term reject(syntax::Diagnostic diagnostic);

  const Library* library_;
  const DeclaredFunctions* declared_;
  Lifetime names_;
  syntax::Diagnostics* diagnostics_;
  absl::flat_hash_map<std::string, Term> slots_;
  absl::flat_hash_set<std::string> equated_with_atoms_;  // Variables, by name.
  std::size_t slot_count_ = 0;
};

}  // namespace conatus::engine
