// A time that is fixed, or drawn at random.
#pragma once

#include <array>
#include <cstdint>

#include "stdlib/data/random_stream.h"
#include "stdlib/data/toml.h"

namespace conatus::world {

class Duration {
 public:
  Duration() = default;
  // A number, or a table such as { exponential = 120 }.
  explicit Duration(const data::Field& field);

  // In seconds, and never below zero.
  [[nodiscard]] double draw(data::RandomStream& random) const;
  // Of a normal one, before it is cut at zero.
  [[nodiscard]] double mean() const;

 private:
  enum class Kind : std::uint8_t { fixed, exponential, uniform, normal, lognormal, triangular };

  Kind kind_ = Kind::fixed;
  std::array<double, 3> numbers_ = {};
};

}  // namespace conatus::world
