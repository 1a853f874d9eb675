// Users' code may throw anything.
#pragma once

#include <exception>
#include <string>

#include "runtime/term/text.h"

namespace conatus::engine {

// Only inside a catch block.
[[nodiscard]] inline std::string message_of_current_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "it threw something that is no std::exception";
  }
}

// For a failure, whose message may quote a huge argument.
[[nodiscard]] inline std::string brief(std::string message) {
  constexpr std::size_t kept = 500;
  const std::size_t count = character_count(message);
  if (count <= 2 * kept) return message;
  return std::string(characters(message, 0, kept))
      .append("...")
      .append(characters(message, count - kept, count));
}

}  // namespace conatus::engine
