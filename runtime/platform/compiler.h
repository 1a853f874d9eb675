// What standard C++ cannot ask of a compiler. Each has a form that any compiler takes. Attributes
// such as [[gnu::noinline]] need none, since a compiler ignores those that it does not know.
#pragma once

#ifdef __GNUC__
// After a lambda's parameters, where a standard attribute would be its type's.
#define CONATUS_INLINE_LAMBDA __attribute__((always_inline))
#else
#define CONATUS_INLINE_LAMBDA
#endif

namespace conatus::platform {

[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace conatus::platform
