// What the C interface of a library shares with that of a system.
#pragma once

#include <string>

#include "conatus/library.h"
#include "conatus/library_c.h"

struct conatus_library {  // NOLINT(readability-identifier-naming): C fixes the name.
  conatus::Library* library;
  std::string error;  // The last one.
};

namespace conatus::engine {

template <typename Pointer>
Pointer required(Pointer pointer) {
  if (pointer == nullptr) throw Error("an argument is null");
  return pointer;
}

}  // namespace conatus::engine
