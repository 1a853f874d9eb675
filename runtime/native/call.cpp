#include "runtime/native/call.h"

#include <fmt/format.h>

#include "runtime/term/literal.h"
#include "runtime/term/print.h"

namespace conatus::engine {

std::string_view Call::string(std::size_t index) const {
  require((*this)[index].is_string(), index, "a string");
  return (*this)[index].text();
}

std::string_view Call::name(std::size_t index) const {
  const Term& core = core_of((*this)[index]);
  require(core.is_atom() || core.is_string(), index, "an atom or a string");
  return core.text();
}

Items Call::list(std::size_t index) const {
  require((*this)[index].is_list(), index, "a list");
  return Items((*this)[index]);
}

std::vector<Term> Call::items(std::size_t index) const { return list(index).to_vector(); }

const Term& Call::literal(std::size_t index) const {
  require(is_literal((*this)[index]), index, "a literal");
  return (*this)[index];
}

const Term& Call::pattern(std::size_t index) const {
  return is_unknown((*this)[index]) ? (*this)[index] : literal(index);
}

void Call::reject(std::size_t index, std::string_view expected) const {
  throw refusal(index, expected);
}

ActionError Call::refusal(std::size_t index, std::string_view expected) const {
  const Term& found = (*this)[index].value();
  return {
      "wrong_arguments",
      fmt::format("{} needs {} for {}, but {}", signature_->name(), expected,
                  signature_->parameter(index),
                  found.is_variable() ? abridged(found) + " is unbound" : "got " + abridged(found)),
      index};
}

void Call::require_body() const {
  if (in_body_) return;
  throw ActionError("internal_action",
                    fmt::format("{} makes its intention wait, so it cannot be part of a condition",
                                signature_->name()));
}

}  // namespace conatus::engine
