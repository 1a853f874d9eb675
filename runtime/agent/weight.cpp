#include "runtime/agent/weight.h"

#include <absl/container/inlined_vector.h>

namespace conatus::engine {

bool Scales::is_heavy(const Intention& intention) {
  std::uint64_t bytes = 0;
  for (const Frame* frame = intention.top.get(); frame != nullptr && bytes < heavy_;
       frame = frame->caller) {
    bytes += sizeof(Frame) + frame->values().size_bytes() + weight_of(frame->literal) +
             weight_of(frame->answer);
    if (frame->extras) bytes += sizeof(FrameExtras) + (frame->extras->loop ? sizeof(Query) : 0);
    for (const Term& value : frame->values()) bytes += weight_of(value);
  }
  if (intention.state == Intention::State::posted) bytes += weight_of(intention.event->literal);
  return bytes >= heavy_;
}

std::uint64_t Scales::weight_of(const Term& term) {
  constexpr std::uint64_t large = 4096;
  if (!term.is_counted() || weighed_.contains(term.word())) return 0;
  std::uint64_t bytes = 0;
  absl::InlinedVector<Term, 16> pending = {term};
  while (!pending.empty() && bytes < heavy_) {
    const Term part = pending.back().value();
    pending.pop_back();
    if (!part.is_counted() || weighed_.contains(part.word())) continue;
    if (part.is_string() || part.is_atom()) bytes += part.text().size();
    if (part.is_object()) pending.push_back(part.object().content());
    if (!part.is_compound()) continue;
    bytes += Compound::bytes(part.compound().size);
    for (const Term& inner : std::views::reverse(part.compound().parts())) {
      if (inner.is_counted()) pending.push_back(inner);
    }
  }
  if (bytes > large) weighed_.insert(term.word());
  return bytes;
}

}  // namespace conatus::engine
