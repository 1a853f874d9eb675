// What a native action or function is given.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/native/library.h"
#include "runtime/native/random.h"
#include "runtime/term/list.h"
#include "runtime/term/unify.h"

namespace conatus::engine {

// Fails the goal that ran the action, with error(kind) among its annotations.
class ActionError : public TermError {
 public:
  ActionError(KnownName kind, const std::string& message, std::optional<std::size_t> argument = {})
      : TermError(message), kind_(kind), argument_(argument) {}

  [[nodiscard]] KnownName kind() const { return kind_; }
  // The one at fault.
  [[nodiscard]] std::optional<std::size_t> argument() const { return argument_; }

 private:
  KnownName kind_;
  std::optional<std::size_t> argument_;
};

// What actions remember for an agent, only to save time. It may be dropped between any two calls.
class ActionCache {
 public:
  virtual ~ActionCache() = default;
  // Lets go of the terms that nothing else holds. Gives whether anything is left.
  virtual bool trim() = 0;
};

// The agent that makes a call, as far as any action may know it.
class Caller : public Evaluator {
 public:
  [[nodiscard]] virtual Random& random() = 0;
  virtual void print(std::string_view line) = 0;
  [[nodiscard]] std::unique_ptr<ActionCache>& action_cache() { return action_cache_; }
  // At the end of each turn.
  void trim_action_cache() {
    if (action_cache_ && !action_cache_->trim()) action_cache_.reset();
  }

 private:
  std::unique_ptr<ActionCache> action_cache_;
};

class Call {
 public:
  Call(const Signature& signature, std::span<Term> arguments, Unifier& unifier, Caller& caller,
       bool in_body = false, Term* cursor = nullptr)
      : signature_(&signature),
        arguments_(arguments),
        unifier_(&unifier),
        caller_(&caller),
        cursor_(cursor),
        in_body_(in_body) {}

  [[nodiscard]] const Signature& signature() const { return *signature_; }

  // Arguments come resolved.
  [[nodiscard]] std::span<const Term> arguments() const { return arguments_; }
  [[nodiscard]] std::size_t size() const { return arguments_.size(); }
  [[nodiscard]] const Term& operator[](std::size_t index) const { return arguments_[index]; }
  [[nodiscard]] std::size_t last() const { return arguments_.size() - 1; }

  // Takes an argument away, so that a term built for the call can be moved rather than copied.
  [[nodiscard]] Term take(std::size_t index) const { return std::move(arguments_[index]); }

  // These check an argument's type.
  [[nodiscard]] double number(std::size_t index) const {
    require((*this)[index].is_number(), index, "a number");
    return (*this)[index].number();
  }
  // Truncated, and clamped to what a double counts exactly.
  [[nodiscard]] std::int64_t integer(std::size_t index) const {
    const double value = (*this)[index].number();  // Any other term is a NaN.
    require(!std::isnan(value), index, "a number");
    return static_cast<std::int64_t>(std::clamp(value, -0x1p53, 0x1p53));
  }
  [[nodiscard]] std::string_view string(std::size_t index) const;
  // The text of an atom or a string.
  [[nodiscard]] std::string_view name(std::size_t index) const;
  [[nodiscard]] Items list(std::size_t index) const;
  // A copy of the list's items.
  [[nodiscard]] std::vector<Term> items(std::size_t index) const;
  [[nodiscard]] const Term& literal(std::size_t index) const;
  // A literal or a variable.
  [[nodiscard]] const Term& pattern(std::size_t index) const;

  void require(bool holds, std::size_t index, std::string_view expected) const {
    if (!holds) [[unlikely]]
      reject(index, expected);
  }
  [[nodiscard]] ActionError refusal(std::size_t index, std::string_view expected) const;
  [[noreturn]] void reject(std::size_t index, std::string_view expected) const;
  // For an action that makes its intention wait, which a condition cannot do.
  void require_body() const;

  [[nodiscard]] bool unify(std::size_t index, const Term& value) const {
    return unifier_->unify((*this)[index], value);
  }
  [[nodiscard]] bool unify(std::size_t index, double value) const {
    return unify(index, Term(value));
  }
  [[nodiscard]] bool unify_size(std::size_t index, std::size_t value) const {
    return unify(index, static_cast<double>(value));
  }
  // For an action that backtracks: where it has got to, which is no value at first. While the
  // action leaves a value here, a failure undoes its bindings and calls it again.
  [[nodiscard]] Term& cursor() const { return *cursor_; }
  [[nodiscard]] Unifier& unifier() const { return *unifier_; }
  [[nodiscard]] Caller& caller() const { return *caller_; }
  // Whether the call is a formula of a plan's body, rather than part of a condition.
  [[nodiscard]] bool in_body() const { return in_body_; }

 private:
  const Signature* signature_;
  std::span<Term> arguments_;
  Unifier* unifier_;
  Caller* caller_;
  Term* cursor_;
  bool in_body_;
};

}  // namespace conatus::engine
