// Counts the references to terms, and frees each with its last.
#pragma once

#include <cstdint>

#include "runtime/term/term_word.h"

namespace conatus::engine::references {

// Strings, compounds and cells all start with it.
[[nodiscard]] inline std::uint32_t& count_of(TermWord term) {
  return *term.target<std::uint32_t>();
}

void retain_leaf(TermWord term) noexcept;
void release_counted(TermWord term) noexcept;

[[gnu::always_inline]] inline void retain(TermWord term) {
  if (!term.may_be_counted()) return;
  if (term.leads_to_terms()) [[likely]] {
    ++count_of(term);
  } else {
    retain_leaf(term);
  }
}

[[gnu::always_inline]] inline void release(TermWord term) noexcept {
  if (term.may_be_counted()) release_counted(term);
}

}  // namespace conatus::engine::references
