// Random terms, built without the parser or the printer.
#pragma once

#include <string>
#include <vector>

#include "runtime/term/term.h"
#include "tests/property/property.h"

namespace conatus::engine::test {

// Its terms share a few variables, whose names clash on purpose.
class Terms {
 public:
  explicit Terms(Choices& choices);

  // Anything that source can hold as an argument.
  Term any(int depth);
  Term literal(int depth);
  Term rule(int depth);
  Term plan(int depth, bool with_sub_plans);
  // From so few parts that two are often alike: no annotations, arithmetic or code.
  Term simple(int depth);
  // The term with variables, or other terms, in place of some of its arguments and items.
  Term varied(const Term& term);

  Term variable() { return variables_[choices_->below(variables_.size())]; }
  [[nodiscard]] const std::vector<Term>& variables() const { return variables_; }

 private:
  template <typename Operator>
  unsigned operator_up_to(Operator last) {
    return static_cast<unsigned>(choices_->below(static_cast<std::size_t>(last) + 1));
  }

  std::string text();
  Term atom();
  Term number();
  Term list(int depth);
  Term decorated(const Term& core, int depth);
  Term annotations(int depth);
  Term subject(int depth);
  Term expression(int depth);
  Term formula(int depth);
  Term body(int depth);
  Term statement(int depth);
  Term label();

  Choices* choices_;
  std::vector<Term> variables_;
};

// Whether the two differ only in which variables they use.
[[nodiscard]] bool are_variants(const Term& left, const Term& right);

}  // namespace conatus::engine::test
