// Functions that give the same bits on every platform, which those of the C library do not. They
// use only operations that IEEE 754 rounds exactly, and are within a few units in the last place.
#pragma once

namespace conatus::data {

// For a finite number above zero.
[[nodiscard]] double portable_log(double number);
[[nodiscard]] double portable_exp(double power);

}  // namespace conatus::data
