// Numbers and texts as bytes, for another rank. Ranks run the same version, so nothing is stored or
// versioned.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/agent/member.h"

namespace conatus::engine::cluster {

class Writer {
 public:
  // A count, an enumerator or a truth, seven bits to the byte.
  template <typename Whole>
  void whole(Whole value) {
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= 0x80; rest >>= 7U) bytes_.push_back(static_cast<char>(rest | 0x80U));
    bytes_.push_back(static_cast<char>(rest));
  }
  void real(double value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof(value)); }
  void time(Time value) {
    if (value == never) return whole(0);
    const timespec parts = absl::ToTimespec(value);
    whole(parts.tv_sec + 1);
    whole(parts.tv_nsec);
  }
  void text(std::string_view value) {
    whole(value.size());
    raw(value);
  }
  // What another writer has written.
  void raw(std::string_view written) { bytes_.append(written); }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  std::string bytes_;
};

// Does not own its bytes.
class Reader {
 public:
  Reader() = default;
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  template <typename Whole = std::uint64_t>
  [[nodiscard]] Whole whole() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      value |= std::uint64_t{byte & 0x7FU} << (shift % 64);
      if (byte < 0x80) return static_cast<Whole>(value);
    }
  }
  [[nodiscard]] double real() {
    double value = 0;
    take(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
    return value;
  }
  [[nodiscard]] Time time() {
    const auto seconds = whole<std::int64_t>();
    if (seconds == 0) return never;
    return absl::Seconds(seconds - 1) + absl::Nanoseconds(whole<std::int64_t>());
  }
  [[nodiscard]] std::string_view text() { return take(whole()); }
  [[nodiscard]] std::string string() { return std::string(text()); }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw std::length_error("a message from another rank is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace conatus::engine::cluster
