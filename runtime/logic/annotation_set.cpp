#include "runtime/logic/annotation_set.h"

#include <algorithm>

#include "runtime/compile/assembler.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"

namespace conatus::engine {

bool AnnotationSet::can_hold(const Term& list) {
  return list.is_ground() && std::ranges::none_of(Items(list), [](const Term& annotation) {
           return any_part(annotation, false, [](const Term& part) { return !part.is_plain(); });
         });
}

Term AnnotationSet::payload_of(const Term& list) {
  auto* set = new AnnotationSet;
  Term payload = make_structure(known("source"), Term::object(set));
  for (const Term& annotation : Items(list)) set->add(annotation);
  return payload;
}

bool AnnotationSet::add(const Term& annotation) {
  if (!items_.insert(annotation).second) return false;
  sources_ += is_source(annotation) ? 1U : 0U;
  list_.clear();
  return true;
}

void AnnotationSet::remove(const Term& annotation) {
  sources_ -= items_.erase(annotation) > 0 && is_source(annotation) ? 1U : 0U;
  list_.clear();
}

Term AnnotationSet::content() const {
  if (list_.is_empty()) list_ = make_list(std::vector<Term>(items_.begin(), items_.end()));
  return list_;
}

Term AnnotationSet::detached() const { return payload_of(engine::detached(content()))[1]; }

void AnnotationSet::for_each_term(absl::FunctionRef<void(const Term&)> visit) const {
  std::ranges::for_each(items_, visit);
}

}  // namespace conatus::engine
