#include "runtime/term/meter.h"

#include "runtime/term/pool.h"

namespace conatus::engine::meter {

void detail::settle() {
  const std::int64_t owed =
      steps_between_payments - std::exchange(state.credit, steps_between_payments);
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
  if (pool::bytes_in_process() + bytes > limits().memory)
    throw LimitError("the agents hold too much memory", limits(), &Limits::memory);
}

}  // namespace conatus::engine::meter
