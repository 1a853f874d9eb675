// A host's literal or formula as a pattern, which gives a term with no parsing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "embed/number_feed.h"
#include "runtime/interface/translator.h"
#include "runtime/term/unify.h"

namespace conatus::engine {

// It may outlast its system, so its memory counts for none.
class PreparedTerm {
 public:
  PreparedTerm(const Library& library, Translator translator, const Value& term);
  PreparedTerm(const PreparedTerm&) = delete;
  PreparedTerm& operator=(const PreparedTerm&) = delete;
  ~PreparedTerm();

  // Its functions are that library's.
  [[nodiscard]] bool is_for(const Library& library) const { return library_ == &library; }
  [[nodiscard]] const std::vector<std::string>& variables() const { return variables_; }
  // One for each variable in order, and then one for each _.
  [[nodiscard]] std::size_t slot_count() const { return slot_count_; }
  // A slot that it finds empty gets a new variable.
  [[nodiscard]] Term build(std::span<Term> slots, Unifier& unifier) const;
  // It only remembers where agents keep the literal.
  [[nodiscard]] NumberFeed& feed() const {
    return feed_ ? *feed_ : feed_.emplace(pattern_, variables_.size());
  }

 private:
  const Library* library_;
  Term pattern_;
  std::vector<std::string> variables_;
  std::size_t slot_count_ = 0;
  mutable std::optional<NumberFeed> feed_;
};

}  // namespace conatus::engine
