// Copies of terms with something changed. They may be of any depth.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <memory>
#include <memory_resource>
#include <utility>
#include <vector>

#include "runtime/term/arithmetic.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// A function returns a term through memory. This keeps the paths that make no call out of it.
[[nodiscard, gnu::always_inline]] inline Term in_register(Term&& returned) {
  return Term::adopt(returned.take());
}

// With bound variables replaced by their values, and arithmetic done where it can be.
[[nodiscard]] Term resolve_slowly(const Term& term, Evaluator* evaluator);
[[nodiscard, gnu::always_inline]] inline Term resolve(const Term& term,
                                                      Evaluator* evaluator = nullptr) {
  const Term& value = term.value();
  if (value.is_ground() || value.is_variable()) return value;
  return in_register(resolve_slowly(value, evaluator));
}

// The same, but a compound with nothing to resolve near its top is left as it is. So a long list
// that ends in a variable can be passed on in constant time.
[[nodiscard]] Term resolve_lazily(const Term& term, Evaluator* evaluator = nullptr);

// Replaces unbound variables by new ones, the same way in every term that it is given.
class Renaming {
 public:
  [[nodiscard]] Term operator()(const Term& term) {
    return term.is_ground() ? term : rename(term.value());
  }
  [[nodiscard]] Term variable(const Term& original) { return fix(original, {}); }
  // Gives a variable that replacement, unless it has one already. No value means a new variable.
  const Term& fix(const Term& original, Term replacement);

 private:
  Term rename(const Term& term);

  absl::InlinedVector<std::pair<Term, Term>, 4> few_;
  std::unique_ptr<absl::flat_hash_map<Word, std::pair<Term, Term>>> many_;
};

[[nodiscard]] inline Term renamed(const Term& term) {
  return term.is_ground() ? term : Renaming()(term);
}

// With a new variable in place of each that has been given a value.
[[nodiscard]] Term without_bindings(const Term& term);

// A term that shares nothing counted with any other, so that another agent may own it.
void detach(Term& term);
[[nodiscard]] inline Term detached(Term term) {
  detach(term);
  return term;
}

// Replaces unbound variables by slots, which makes a term ready to compile.
struct Abstraction {
  Term pattern;
  std::vector<Term> variables;  // The one that each slot stands for.
};
[[nodiscard]] Abstraction abstract(const Term& term);

// Calls `visit` on each occurrence of an unbound variable or a slot until it returns true.
bool any_variable(const Term& term, absl::FunctionRef<bool(const Term&)> visit);
// Whether no unbound variable is left.
[[nodiscard]] inline bool is_closed(const Term& term) {
  return term.is_ground() || !any_variable(term, [](const Term& /*variable*/) { return true; });
}

// Owns a program's terms and code. They are not counted, so that threads can share them.
class Constants {
 public:
  [[nodiscard]] Term keep(const Term& term);
  // They may be freed while the system runs, so detach() has to copy them.
  void make_temporary() { are_temporary_ = true; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Term> owned_;
  bool are_temporary_ = false;
};

}  // namespace conatus::engine
