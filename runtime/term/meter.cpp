#include "runtime/term/meter.h"

#include "runtime/term/pool.h"

namespace conatus::engine::meter {
namespace {

// A small wish is granted even when memory is short, since it is seldom the one at fault.
void admit(std::size_t steps, std::size_t bytes) {
  constexpr std::size_t large = 1'000'000;
  if (bytes > large) check_memory(bytes);
  tick(steps);
}

}  // namespace

void detail::settle() {
  const std::int64_t period = steps_between_payments(limits());
  const std::int64_t owed = period - std::exchange(state.credit, period);
  if (state.payer != nullptr) state.payer->pay(owed);
}

const Limits& limits() {
  if (detail::state.limits != nullptr) return *detail::state.limits;
  static const Limits usual;
  return usual;
}

void check_text(std::size_t bytes) {
  if (bytes > limits().text) throw LimitError("the text is too long", limits(), &Limits::text);
}

void check_memory(std::size_t bytes) {
  if (pool::bytes_held() + bytes > limits().memory)
    throw LimitError("the agents hold too much memory", limits(), &Limits::memory);
}

void admit_list(std::size_t items) {
  constexpr std::size_t bytes_per_item = 24;
  if (detail::state.payer != nullptr) admit(items, items * bytes_per_item);
}

void admit_text(std::size_t bytes) {
  if (detail::state.payer == nullptr) return;
  check_text(bytes);
  admit(bytes / 64, bytes);
}

}  // namespace conatus::engine::meter
