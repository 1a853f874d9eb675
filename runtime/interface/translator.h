// Between the host's values and the runtime's terms.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <string>
#include <string_view>

#include "conatus/context.h"
#include "runtime/interface/objects.h"
#include "runtime/native/library.h"
#include "runtime/syntax/tree.h"

namespace conatus {

// Within one translator, a variable keeps its identity in both directions. It throws Error.
class Translator {
 public:
  // Declares the functions that Value::parse knows. The standard library sets it as it is loaded.
  static inline void (*install_standard_functions)(engine::Library&) = nullptr;

  // For values that belong to no system.
  Translator();
  Translator(const engine::Library& library, engine::Objects& objects)
      : library_(&library), objects_(&objects) {}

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
  void count_copy_of(const engine::Term& term);
  std::vector<Value> values(const engine::Term& list, int depth);
  Value literal_value(const engine::Term& literal, int depth);
  std::string name_of(const engine::Term& variable);
  engine::Term variable(const std::string& name);
  engine::Term list(const std::vector<Value>& items, engine::Term tail);
  engine::Term convert(const engine::syntax::Node& node);

  const engine::Library* library_;
  engine::Objects* objects_;
  std::map<std::string, engine::Term> variables_;
  absl::flat_hash_map<engine::Word, std::string> names_;
  std::size_t bytes_ = 0;  // Of the values that it has made.
};

}  // namespace conatus
