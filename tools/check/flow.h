// Follows a clause in the order in which it runs, with the variables that may be bound by then.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runtime/native/library.h"
#include "tools/check/trees.h"

namespace conatus::engine::check {

using Variables = std::set<std::string_view>;

[[nodiscard]] inline bool is_named_variable(const Node& node) {
  return node.kind == Kind::variable && !node.text.starts_with('_');
}

class Flow {
 public:
  struct Need {
    const Node* variable;
    std::string what;  // Such as "'+' needs a number".
  };

  Flow(const Library& library, Variables bound) : library_(&library), bound_(std::move(bound)) {}

  void bind(const Node& tree);
  void formula(const Node& node);
  void body(const Node& node);

  [[nodiscard]] const Variables& bound() const { return bound_; }
  [[nodiscard]] const std::vector<Need>& unmet_needs() const { return unmet_; }

 private:
  template <typename Work>
  void apart(const Work& work);
  template <typename First, typename Second>
  void either(const First& first, const Second& second);
  void need(const Node& node, std::string what);
  void control(const Node& statement);
  void term(const Node& node);
  void calculations(const Node& node);
  void call(const Node& node, bool is_function);
  void gathering(const Node& node, std::size_t query);

  const Library* library_;
  Variables bound_;
  std::vector<Need> unmet_;
};

}  // namespace conatus::engine::check
