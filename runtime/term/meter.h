// Applies the limits to work on terms, wherever it is done.
//
// A term that shares its parts can be far larger than its memory: f(X,X), sixty times over, is a
// kilobyte that takes centuries to print. So every walk counts its steps here, and the agent whose
// turn it is gets the chance to stop it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/term/limits.h"

namespace conatus::engine::meter {

// Whoever the work is for.
class Payer {
 public:
  // Throws to stop the work.
  virtual void pay(std::int64_t steps) = 0;

 protected:
  Payer() = default;
  ~Payer() = default;
};

namespace detail {

// Often enough to notice the limit on an action in time.
[[nodiscard]] inline std::int64_t steps_between_payments(const Limits& limits) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(50'000, limits.action_steps / 8));
}

struct State {
  std::int64_t credit;
  const Limits* limits;
  Payer* payer;
};

[[gnu::tls_model("initial-exec")]] inline thread_local constinit State state{};

void settle();

}  // namespace detail

// While it lasts, this thread works under `limits`, which must outlive it.
class Scope {
 public:
  explicit Scope(const Limits& limits, Payer* payer = nullptr)
      : outer_(std::exchange(detail::state,
                             {detail::steps_between_payments(limits), &limits, payer})) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { detail::state = outer_; }

 private:
  detail::State outer_;
};

// The usual ones, outside any scope.
[[nodiscard]] const Limits& limits();

// These throw LimitError. Outside an agent's turn, steps are free.
[[gnu::always_inline]] inline void tick(std::size_t steps = 1) {
  detail::state.credit -= static_cast<std::int64_t>(steps);
  if (detail::state.credit < 0) [[unlikely]]
    detail::settle();
}
// Call it before text grows to `bytes`.
void check_text(std::size_t bytes);
// Call it before taking `bytes` more.
void check_memory(std::size_t bytes);
// All that applies to making a long list or text, but only in an agent's turn.
void admit_list(std::size_t items);
void admit_text(std::size_t bytes);

// Work on no more items than this is not worth counting.
inline constexpr std::size_t small_size = 256;

}  // namespace conatus::engine::meter
