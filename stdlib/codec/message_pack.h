// A record of numbers and texts, as a MessagePack array, or several if it is long. An empty record
// takes no bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/agent/time.h"

namespace conatus::engine::codec {

// The bytes are cut short, or are not what the reader was asked for.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Writer {
 public:
  // A count, an enumerator or a truth.
  template <typename Whole>
  void whole(Whole value) {
    add(static_cast<std::uint64_t>(value));
  }
  void real(double value);
  void time(Time value);
  // Any bytes, such as another record's.
  void text(std::string_view value);
  // The other's items become this one's next.
  void append(const Writer& other);

  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::size_t size() const { return arrays_.size() + items_.size(); }
  void clear();

 private:
  void add(std::uint64_t value);
  void count_item();
  void end_array();

  std::string arrays_;
  std::string items_;  // Of the last array.
  std::uint32_t count_ = 0;
};

// Reads the items in order. It does not own its bytes, and throws FormatError.
class Reader {
 public:
  explicit Reader(std::string_view bytes);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  [[nodiscard]] bool done() const;
  template <typename Whole = std::uint64_t>
  [[nodiscard]] Whole whole() {
    return static_cast<Whole>(take());
  }
  [[nodiscard]] double real();
  [[nodiscard]] Time time();
  [[nodiscard]] std::string_view text();
  [[nodiscard]] std::string string() { return std::string(text()); }

 private:
  class Items;

  std::uint64_t take();

  std::unique_ptr<Items> items_;
};

}  // namespace conatus::engine::codec
