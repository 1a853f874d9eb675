// Bindings, beliefs and answers, as trees that the editor opens one level at a time.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/dap/query.h"

namespace conatus::engine::dap {

// What it gives holds terms, so it must forget them before the run goes on.
class Variables {
 public:
  void set_paging(bool does_editor_page) { does_editor_page_ = does_editor_page; }

  // `frame` may be null.
  [[nodiscard]] Json scopes_of(Agent& agent, const Frame* frame);
  // These give the fields of a variable, but for its name.
  [[nodiscard]] Json describe(const Term& term);
  [[nodiscard]] Json describe(const QueryResult& result, std::string_view separator);
  [[nodiscard]] Json describe_beliefs(std::vector<Term> beliefs);
  // For the arguments of `variables`. Throws Error.
  [[nodiscard]] Json children_in(const Json& arguments);
  // The whole text of a term that was shown as `shown` at this stop, perhaps cut short.
  [[nodiscard]] std::optional<std::string> whole_text_of(const std::string& shown) const;
  // Call it before the run goes on. The numbers of the variables are not given again.
  void forget();

 private:
  struct Children {
    std::size_t count = 0;
    std::function<Json(std::size_t index)> at;
  };

  struct Node {
    std::function<Children()> open;
    bool is_paged = false;  // The editor knows the count, and asks for a page at a time.
    Children children;      // Once it has been opened.
  };

  // `count` is zero if it is not known.
  [[nodiscard]] Json add_node(std::size_t count, std::function<Children()> open);
  [[nodiscard]] Children parts_of(const Term& term);
  [[nodiscard]] Children children_of(NamedTerms terms);
  [[nodiscard]] Children watchable(NamedTerms bindings);
  [[nodiscard]] Children predicates_of(Agent& agent);
  [[nodiscard]] Children ranges_of(const Children& children, std::size_t first, std::size_t end);

  std::vector<Node> nodes_;
  std::map<std::string, Term> shown_;  // By the text that the editor got.
  std::size_t first_reference_ = 1;
  bool does_editor_page_ = false;
};

}  // namespace conatus::engine::dap
