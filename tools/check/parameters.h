// What an action takes for each argument, read from the names in its declaration.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/native/library.h"
#include "tools/check/trees.h"

namespace conatus::engine::check {

enum class Takes : std::uint8_t {
  anything,  // Even an unbound variable.
  value,     // Anything else, if it is an input.
  number,
  list,
  sequence,  // A list or a string.
  string,
  name,  // An atom or a string.
  atom,
  receivers,
  collection,  // Only a variable can hold one, and some actions fill one that is unbound.
  goal,
  belief,
  query,
  event,
};

[[nodiscard]] Takes takes(const Signature& signature, const Node& call, std::size_t index);
// Whether the call fails if that argument is an unbound variable.
[[nodiscard]] bool needs_value(const Signature& signature, const Node& call, std::size_t index);
// Such as "a list", if the argument can never be what is taken. Otherwise empty.
[[nodiscard]] std::string_view unmet(Takes wanted, const Node& argument);

// That of the action or the function that `call` names, or null. Some names are both.
[[nodiscard]] const Signature* signature_of(const Library& library, const Node& call,
                                            bool is_function);

}  // namespace conatus::engine::check
