#include "runtime/agent/memory_weigher.h"

#include <absl/container/inlined_vector.h>

#include "runtime/term/container.h"

namespace conatus::engine {

bool MemoryWeigher::is_heavy(const Intention& intention) {
  std::uint64_t bytes = 0;
  for (const Frame* frame = intention.top.get(); frame != nullptr && bytes < heavy_;
       frame = frame->caller) {
    bytes += weight_of(*frame);
  }
  if (intention.state == Intention::State::posted) bytes += weight_of(intention.event->literal);
  return bytes >= heavy_;
}

// Its goal's arguments are in its slots too, or will be in those of the next plan that wants them.
std::uint64_t MemoryWeigher::weight_of(const Frame& frame) {
  std::uint64_t bytes = sizeof(Frame) + frame.values().size_bytes();
  if (frame.extras) bytes += sizeof(FrameExtras) + (frame.extras->loop ? sizeof(Query) : 0);
  for (const Term& value : frame.values()) bytes += weight_of(value);
  total_ += bytes;
  return bytes;
}

std::uint64_t MemoryWeigher::weight_of(const Term& term) {
  constexpr std::uint64_t large = 4096;
  constexpr std::uint64_t empty_container = 64;
  if (!term.is_counted()) return 0;
  std::uint64_t bytes = 0;
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty() && bytes < heavy_) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    if (!part.is_counted() || (!weighed_.empty() && weighed_.contains(part.word()))) continue;
    if (part.is_string()) bytes += part.text().size();
    // Its items count once, since they are never copied with the term.
    if (const auto* container = part.is_object() ? part.object().as_container() : nullptr) {
      weighed_.insert(part.word());
      bytes += empty_container + (container->size() * sizeof(Term));
      container->for_each_term([&](const Term& item) {
        if (item.is_counted()) pending.push_back(&item);
      });
    }
    if (!part.is_compound()) continue;
    bytes += Compound::bytes(part.compound().size);
    for (const Term& inner : std::views::reverse(part.compound().parts())) {
      if (inner.is_counted()) pending.push_back(&inner);
    }
  }
  if (bytes > large) weighed_.insert(term.word());
  return bytes;
}

}  // namespace conatus::engine
