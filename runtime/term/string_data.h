// The memory of a string, which never changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

namespace conatus::engine {

// Its characters follow it in memory, unless it is a slice of a buffer. A long string that is made
// by adding to another shares that one's buffer, so text that is built up takes linear time.
class StringData {
 public:
  // Each has one reference. They throw TermError if it would be too long.
  [[nodiscard]] static StringData* make(std::string_view text);
  [[nodiscard]] StringData* extended(std::string_view before, std::string_view after) const;
  static void destroy(StringData* string) noexcept;

  [[nodiscard]] std::string_view text() const {
    return is_slice() ? text_of_slice()
                      : std::string_view(reinterpret_cast<const char*>(this + 1), size_);
  }
  [[nodiscard]] bool is_slice() const { return size_ == sliced; }
  // Of one that is no slice, with its characters.
  [[nodiscard]] std::size_t bytes() const { return bytes(size_); }

 private:
  struct Buffer;
  struct Slice;
  static constexpr std::uint32_t sliced = std::numeric_limits<std::uint32_t>::max();

  explicit StringData(std::uint32_t size) : size_(size) {}
  [[nodiscard]] static std::size_t bytes(std::size_t size) { return (size + 15) & ~std::size_t{7}; }
  [[nodiscard]] std::string_view text_of_slice() const;

  [[maybe_unused]] std::uint32_t references_ = 1;  // For references::count_of().
  std::uint32_t size_;
};

}  // namespace conatus::engine
