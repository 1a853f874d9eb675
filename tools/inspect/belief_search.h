// Which beliefs a person means by what they typed.
#pragma once

#include <string>
#include <string_view>

#include "runtime/interface/translator.h"
#include "tools/inspect/mind.h"

namespace conatus::engine::inspect {

// A literal with arguments or annotations, such as price(_, 3) or [source(ann)], is a pattern. It
// must unify with the belief or with a term inside it. Anything else is text to look for in the
// belief and its sources, whatever the case and the spaces.
class BeliefSearch {
 public:
  BeliefSearch(std::string_view text, Translator translator);

  [[nodiscard]] bool wants_all() const { return text_.empty(); }
  // A fact with its annotations, or a rule.
  [[nodiscard]] bool fits(const Term& belief) const;
  // For a belief that is kept only as text.
  [[nodiscard]] bool fits(const BeliefView& belief) const;

 private:
  [[nodiscard]] Term read(std::string_view source) const;
  [[nodiscard]] bool is_in(std::string_view text) const;
  [[nodiscard]] bool unifies_with(const Term& term) const;

  Translator translator_;
  std::string text_;
  Term pattern_;
};

}  // namespace conatus::engine::inspect
