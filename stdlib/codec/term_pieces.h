// What a written term is made of. Snapshots hold these numbers, so a new piece goes last.
#pragma once

#include <cstdint>

namespace conatus::engine::codec {

// Terms are written from the root down.
enum class Piece : std::uint8_t {
  none,
  nil,
  natural,
  real,
  atom,
  string,
  variable,
  slot,
  lone_slot,
  earlier,  // The number of one that has been kept.
  foreign,  // An object that the codec does not know.
  // Each of these is followed by its parts.
  compound,
  function,
  collection,
  annotation_set,
  originals,
};

// Whether a later piece may refer to this one, and for how long.
enum class Keeping : std::uint8_t { no, for_owner, for_all };
inline constexpr unsigned keeping_bits = 2;

// A compound's form, detail and size make one number.
inline constexpr unsigned form_bits = 4;
inline constexpr unsigned detail_bits = 6;

}  // namespace conatus::engine::codec
