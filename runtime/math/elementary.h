// Elementary functions that give the same bits on every platform, which those of the C library do
// not. They use only operations that IEEE 754 specifies exactly, and the error of each is hardly
// over half a unit in the last place, so a result that a double can hold is exact. Special values
// are those of Java's Math.
#pragma once

namespace conatus::math {

[[nodiscard]] double exp(double power) noexcept;
[[nodiscard]] double expm1(double power) noexcept;
[[nodiscard]] double log(double number) noexcept;
[[nodiscard]] double log1p(double number) noexcept;
[[nodiscard]] double log2(double number) noexcept;
[[nodiscard]] double log10(double number) noexcept;
[[nodiscard]] double pow(double base, double exponent) noexcept;
[[nodiscard]] double cbrt(double number) noexcept;
[[nodiscard]] double sinh(double number) noexcept;
[[nodiscard]] double cosh(double number) noexcept;
[[nodiscard]] double tanh(double number) noexcept;

[[nodiscard]] double sin(double angle) noexcept;
[[nodiscard]] double cos(double angle) noexcept;
[[nodiscard]] double tan(double angle) noexcept;
[[nodiscard]] double asin(double sine) noexcept;
[[nodiscard]] double acos(double cosine) noexcept;
[[nodiscard]] double atan(double tangent) noexcept;
[[nodiscard]] double atan2(double y, double x) noexcept;
[[nodiscard]] double hypot(double x, double y) noexcept;

}  // namespace conatus::math
