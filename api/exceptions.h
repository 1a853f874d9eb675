// Users' code may throw anything.
#pragma once

#include <exception>
#include <string>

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

}  // namespace conatus::engine
