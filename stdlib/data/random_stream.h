// Random numbers apart from any agent's, and the same on every platform.
#pragma once

#include <cstdint>
#include <string_view>

#include "conatus/archive.h"

namespace conatus::data {

// SplitMix64.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed = 0) : state_(seed) {}

  // In (0, 1].
  [[nodiscard]] double draw() { return static_cast<double>((next() >> 11U) + 1) * 0x1p-53; }
  // Below `count`, which is not zero.
  [[nodiscard]] std::uint64_t draw_index(std::uint64_t count) { return next() % count; }
  // Another stream for each label. This one stays as it is.
  [[nodiscard]] RandomStream branch(std::uint64_t label) const {
    return RandomStream(RandomStream(RandomStream(label).next() ^ state_).next());
  }
  [[nodiscard]] RandomStream branch(std::string_view label) const {
    RandomStream stream = branch(label.size());
    for (const char byte : label) stream = stream.branch(static_cast<unsigned char>(byte));
    return stream;
  }

  void archive(Archive& state) { state.random_state(state_); }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace conatus::data
