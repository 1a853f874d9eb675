// An agent's stream of random numbers.
#pragma once

#include <cstdint>
#include <string_view>

namespace conatus::engine {

// FNV-1a, because the standard hash may differ between builds.
[[nodiscard]] inline std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return hash;
}

// The generator that java.util.Random's documentation specifies, so that .set_random_seed gives
// the numbers that it gives in Jason.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_((seed ^ multiplier) & mask) {}

  [[nodiscard]] std::uint64_t state() const { return state_; }

  // In [0, 1).
  double fraction() {
    const std::uint64_t high = bits(26);
    return static_cast<double>(high << 27U | bits(27)) * 0x1p-53;
  }

  // In [0, bound), for a bound from 1 to 2^31 - 1.
  std::uint64_t below(std::uint64_t bound) {
    if ((bound & (bound - 1)) == 0) return bound * bits(31) >> 31U;
    for (;;) {
      const std::uint64_t drawn = bits(31);
      if (drawn - (drawn % bound) + bound <= std::uint64_t{1} << 31U) return drawn % bound;
    }
  }

 private:
  template <typename>
  friend struct Layout;

  static constexpr std::uint64_t multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t mask = (std::uint64_t{1} << 48U) - 1;

  std::uint64_t bits(unsigned count) {
    state_ = (state_ * multiplier + 11) & mask;
    return state_ >> (48 - count);
  }

  std::uint64_t state_;
};

// Scatters related seeds (SplitMix64's last step).
[[nodiscard]] inline std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ value >> 30U) * 0xBF58476D1CE4E5B9U;
  value = (value ^ value >> 27U) * 0x94D049BB133111EBU;
  return value ^ value >> 31U;
}

}  // namespace conatus::engine
