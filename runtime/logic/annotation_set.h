// The annotations of a belief that has many, as one does that a crowd has told. It changes in
// place.
#pragma once

#include <set>

#include "runtime/term/container.h"
#include "runtime/term/order.h"

namespace conatus::engine {

class AnnotationSet final : public Container {
 public:
  // Fewer than this stay a list.
  static constexpr std::size_t least = 16;

  // Whether each annotation of the list unifies only with its equal.
  [[nodiscard]] static bool can_hold(const Term& list);
  // What a belief keeps in place of that list. It is a structure, as no list of annotations is.
  [[nodiscard]] static Term payload_of(const Term& list);
  // Null if the payload is not one of those.
  [[nodiscard]] static AnnotationSet* in(const Term& payload) {
    return payload.is_structure() ? static_cast<AnnotationSet*>(&payload[1].object()) : nullptr;
  }

  [[nodiscard]] bool contains(const Term& annotation) const { return items_.contains(annotation); }
  [[nodiscard]] bool has_source() const { return sources_ > 0; }
  // Gives whether it is new.
  bool add(const Term& annotation);
  void remove(const Term& annotation);

  [[nodiscard]] std::string_view type() const override { return "annotations"; }
  // The sorted list.
  [[nodiscard]] Term content() const override;
  [[nodiscard]] Term detached() const override;
  [[nodiscard]] std::size_t size() const override { return items_.size(); }
  void for_each_term(absl::FunctionRef<void(const Term&)> visit) const override;

 private:
  std::set<Term, TermOrder, pool::Allocator<Term>> items_;
  std::size_t sources_ = 0;
  mutable Term list_;  // No value after a change.
};

}  // namespace conatus::engine
