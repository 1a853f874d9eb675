// The answers of an action that backtracks, as a coroutine.
#pragma once

#include <coroutine>
#include <cstddef>
#include <utility>

#include "runtime/term/pool.h"

namespace conatus::engine {

// Write `co_yield call.unify(...)` for each candidate. Whatever it bound is undone before the
// coroutine goes on, and a candidate that yields false is skipped.
// Work out any && or ?: in a statement of its own: GCC 12 mishandles their temporaries here.
class Answers {
 public:
  // The language fixes these names.
  // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
  struct promise_type {
    bool unified = false;

    Answers get_return_object() { return Answers(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(bool value) noexcept {
      unified = value;
      return {};
    }
    void return_void() noexcept {}
    [[noreturn]] void unhandled_exception() { throw; }

    // NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): the sized form is the match.
    static void* operator new(std::size_t size) { return pool::allocate((size + 7) / 8 * 8); }
    static void operator delete(void* block, std::size_t size) noexcept {
      pool::release(block, (size + 7) / 8 * 8);
    }
  };
  // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

  Answers() = default;
  Answers(Answers&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Answers& operator=(Answers&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Answers() {
    if (handle_) handle_.destroy();
  }

  // Whether there was another candidate.
  bool advance() {
    handle_.resume();
    return !handle_.done();
  }
  [[nodiscard]] bool unified() const { return handle_.promise().unified; }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Answers(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace conatus::engine
