#include "runtime/term/annotation_match.h"

#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/meter.h"
#include "runtime/term/order.h"

namespace conatus::engine {

AnnotationMatch::AnnotationMatch(Unifier& unifier, const Term& wanted, const Term& present)
    : unifier_(&unifier), is_open_(Items(present).tail().is_variable()) {
  for (const Term& annotation : Items(wanted)) {
    // Annotations are a set, and bindings may have made two of them the same.
    if (patterns_.empty() || !equal(*patterns_.back().term, annotation))
      patterns_.push_back({&annotation});
  }
  for (const Term& annotation : Items(present)) candidates_.push_back({&annotation});
  meter::tick(candidates_.size() / 4);
}

bool AnnotationMatch::find() {
  for (std::size_t index = 0; index < patterns_.size();) {
    if (take_next(index) || is_open_) {
      ++index;
    } else if (index == 0) {
      return false;
    } else {
      patterns_[index].tried = 0;
      give_back(patterns_[--index]);
    }
  }
  return true;
}

// Both lists are sorted, so the search starts after the last match, and wraps round.
bool AnnotationMatch::take_next(std::size_t index) {
  Pattern& pattern = patterns_[index];
  const Term& wanted = *pattern.term;
  const std::size_t first = index == 0 || wanted.is_variable() ? 0 : patterns_[index - 1].taken + 1;
  pattern.mark = unifier_->mark();
  while (pattern.tried < candidates_.size()) {
    meter::tick();
    const std::size_t place = (first + pattern.tried++) % candidates_.size();
    const Term& candidate = *candidates_[place].term;
    const bool is_other =
        wanted.is_structure() && candidate.is_structure() && !wanted[0].is(candidate[0]);
    if (candidates_[place].is_taken || is_other || !unifier_->try_unify(wanted, candidate))
      continue;
    candidates_[pattern.taken = place].is_taken = true;
    // No other would do better than one that is just the same.
    if (wanted.is_ground() && candidate.is_ground() && !is_decorated(candidate))
      pattern.tried = candidates_.size();
    return true;
  }
  return false;
}

void AnnotationMatch::give_back(Pattern& pattern) {
  candidates_[std::exchange(pattern.taken, none)].is_taken = false;
  unifier_->undo(pattern.mark);
}

std::vector<Term> AnnotationMatch::left_over() const {
  std::vector<Term> rest;
  for (const Candidate& candidate : candidates_) {
    if (!candidate.is_taken) rest.push_back(*candidate.term);
  }
  return rest;
}

std::vector<Term> AnnotationMatch::missing() const {
  std::vector<Term> rest;
  for (const Pattern& pattern : patterns_) {
    if (pattern.taken == none) rest.push_back(*pattern.term);
  }
  return rest;
}

}  // namespace conatus::engine
