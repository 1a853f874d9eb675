// Between the runtime's terms, and the values and views that native code has of them.
#pragma once

#include <absl/container/inlined_vector.h>

#include <string>
#include <string_view>

#include "conatus/context.h"
#include "conatus/view.h"
#include "runtime/interface/objects.h"
#include "runtime/interface/variable_names.h"
#include "runtime/native/library.h"
#include "runtime/syntax/tree.h"
#include "runtime/term/arithmetic.h"

namespace conatus {

// Within one translator, a variable keeps its identity in both directions. It throws Error.
class Translator final : public Builder {
 public:
  // Declares the functions that Value::parse knows. The standard library sets it as it is loaded.
  static inline void (*install_standard_functions)(Library&) = nullptr;

  // For values that belong to no system.
  Translator();
  Translator(const Library& library, engine::Objects& objects)
      : library_(&library), objects_(&objects) {}

  // For the same system, but it has seen nothing.
  [[nodiscard]] Translator fresh() const { return {*library_, *objects_}; }
  void forget_all() {
    kept_.resize(0);  // Unlike clear(), it keeps the memory.
    variables_ = {};
    bytes_ = 0;
  }

  [[nodiscard]] static Translator& of(Builder& builder) {
    return static_cast<Translator&>(builder);
  }
  // The object that a value holds, whatever its type, and back.
  [[nodiscard]] static std::pair<std::shared_ptr<void>, const std::type_info*> object_of(
      const Value& value);
  [[nodiscard]] static Value value_of(std::shared_ptr<void> object, const std::type_info& type) {
    return {std::move(object), type};
  }
  [[nodiscard]] static Value::Kind kind_of(const engine::Term& term);
  [[nodiscard]] static engine::CompoundBuilder start_structure(engine::Term name,
                                                               std::size_t arity);

  // The term must outlive the view. A set, a map or a queue is seen as a list.
  [[nodiscard]] View view(const engine::Term& unresolved) {
    const engine::Term& term = unresolved.value();
    if (term.is_object() && engine::Objects::unwrap(term) == nullptr) [[unlikely]]
      return keep(term.object().content());
    return {term.word(), *this};
  }
  // The same for a new term, which lasts until the translator ends or lets go of it.
  [[nodiscard]] View keep(engine::Term term) {
    return view(term.is_counted() ? kept_.emplace_back(std::move(term)) : term);
  }
  [[nodiscard]] static engine::Word word_of(View view) { return view.word_; }
  [[nodiscard]] static Translator& of(View view) { return of(*view.owner_); }
  // Throws LimitError if the copies that it has counted take too much memory.
  void count_copy_of(const engine::Term& term);
  [[nodiscard]] std::size_t kept() const { return kept_.size(); }
  void let_go_after(std::size_t count) { kept_.resize(count); }

  [[nodiscard]] engine::VariableNames& variables() { return variables_; }

  [[nodiscard]] Value value(const engine::Term& term) { return value(term, 0); }
  [[nodiscard]] Value value(const engine::syntax::Node& node) { return value(convert(node)); }
  [[nodiscard]] engine::Term term(const Value& value);
  // The same, but a string is refused, since it was probably meant as source.
  [[nodiscard]] engine::Term formula(const Value& value);
  // The same, and it must be a literal or, if `or_rule`, a rule.
  [[nodiscard]] engine::Term literal(const Value& value, bool or_rule = false);
  [[nodiscard]] engine::Term read(std::string_view source);
  // What the variables that have been seen so far are bound to.
  [[nodiscard]] Answer bindings(engine::Evaluator& evaluator) const;

 private:
  Value value(const engine::Term& unresolved, int depth);
  std::vector<Value> values(const auto& terms, int depth);
  Value literal_value(const engine::Term& literal, int depth);
  engine::Term list(const std::vector<Value>& items, engine::Term tail);
  engine::Term convert(const engine::syntax::Node& node);

  const Library* library_;
  engine::Objects* objects_;
  engine::VariableNames variables_;
  absl::InlinedVector<engine::Term, 4> kept_;
  std::size_t bytes_ = 0;  // Of the values that it has made.
};

// The term that a view shows, with no change to its count.
class Borrowed {
 public:
  explicit Borrowed(View view) : Borrowed(Translator::word_of(view)) {}
  explicit Borrowed(engine::Word word) : term_(engine::Term::adopt(word)) {
    if (term_.is_variable()) term_.fill(engine::Term::adopt(term_.value().word()));
  }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { static_cast<void>(term_.take()); }

  const engine::Term& operator*() const { return term_; }
  const engine::Term* operator->() const { return &term_; }

 private:
  engine::Term term_;
};

}  // namespace conatus
