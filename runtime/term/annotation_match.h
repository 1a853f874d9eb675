// Gives each annotation of a pattern one of a literal's annotations, a different one for each.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <vector>

#include "runtime/term/unify.h"

namespace conatus::engine {

class AnnotationMatch {
 public:
  // Both lists must outlive it.
  AnnotationMatch(Unifier& unifier, const Term& wanted, const Term& present);

  // Binds the variables of the first match, if there is one.
  [[nodiscard]] bool find();
  // The annotations that no pattern took.
  [[nodiscard]] std::vector<Term> left_over() const;
  // The patterns that found none, which only a list with an open tail allows.
  [[nodiscard]] std::vector<Term> missing() const;

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Pattern {
    const Term* term;
    std::size_t taken = none;  // Among the candidates.
    std::size_t tried = 0;     // How many of them.
    std::size_t mark = 0;      // The unifier's, before it took one.
  };
  struct Candidate {
    const Term* term;
    bool is_taken = false;
  };

  bool take_next(std::size_t index);
  void give_back(Pattern& pattern);

  Unifier* unifier_;
  absl::InlinedVector<Pattern, 4> patterns_;
  absl::InlinedVector<Candidate, 8> candidates_;
  bool is_open_;
};

}  // namespace conatus::engine
