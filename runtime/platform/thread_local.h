// A thread's own variable that is quick to reach, also in a shared library:
//
//   CONATUS_THREAD_LOCAL platform::ThreadLocal<Counts> counts({.calls = 0});
//   ++counts->calls;
#pragma once

#include <cstdint>
#include <type_traits>

#if defined(__MINGW64__) && !defined(__clang__)
// MinGW's GCC makes each use of a thread_local a call, and frees the variables of a thread before
// it runs their destructors. So these go in the section that Windows itself copies for each thread.
// The linker sorts its parts by name, and .tls$ZZZ ends it.
#define CONATUS_THREAD_LOCAL [[gnu::section(".tls$C")]] constinit
#define CONATUS_FINDS_THREAD_LOCALS
extern "C" {
extern char* _tls_start;
extern unsigned long _tls_index;
}
#else
// In a shared library, the default model would make each use a call.
#define CONATUS_THREAD_LOCAL [[gnu::tls_model("initial-exec")]] thread_local constinit
#endif

namespace conatus::platform {

template <typename Value>
  requires std::is_trivially_destructible_v<Value>
class ThreadLocal {
 public:
  constexpr explicit ThreadLocal(Value first) : value_(first) {}

  [[gnu::always_inline]] Value& operator*() { return *operator->(); }
  [[gnu::always_inline]] Value* operator->() {
#ifdef CONATUS_FINDS_THREAD_LOCALS
    const std::uintptr_t* copies;  // This thread's, one for each library.
    __asm__("movq %%gs:0x58, %0" : "=r"(copies));
    return reinterpret_cast<Value*>(copies[_tls_index] + reinterpret_cast<std::uintptr_t>(&value_) -
                                    reinterpret_cast<std::uintptr_t>(&_tls_start));
#else
    return &value_;
#endif
  }

 private:
  Value value_;
};

}  // namespace conatus::platform
