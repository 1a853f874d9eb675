// A system in C, on top of that in C++.
#pragma once

#include "conatus/conatus_c.h"
#include "embed/system_parts.h"
#include "runtime/interface/library_c.h"

// NOLINTNEXTLINE(readability-identifier-naming): C fixes the name.
struct conatus_system {
  conatus::System system;
  conatus::engine::SystemParts* parts = &conatus::engine::SystemParts::of(system);
  conatus_library library = {&system.library()};  // It has the last error.
  conatus::c::LastingBuilder terms{parts->session.translator(), parts->session.system().memory()};
  std::string snapshot;
  std::string text;  // The last name or address that was handed out.
};

namespace conatus::c {

template <typename Result = int, typename Work>
Result with_system(conatus_system* handle, const Work& work) noexcept {
  if (handle == nullptr) return failure<Result>();
  return attempt<Result>(handle->library.error, [&] { return work(handle->system); });
}

// A null term is usually a failure of the system's builder, so this says why that was.
[[nodiscard]] conatus_term made_in(conatus_system& system, conatus_term term);
// One that lasts as those of the system's builder do.
[[nodiscard]] conatus_term hand_out(conatus_system& system, const Value& value);

}  // namespace conatus::c
