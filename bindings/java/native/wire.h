// Terms as bytes. Wire.java has the format.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "conatus/binding.h"

namespace conatus::java {

// Numbers the Java objects that agents hold.
class ObjectTable {
 public:
  [[nodiscard]] virtual Value object_for(std::int32_t number) = 0;
  // Throws Error for one that is not Java's.
  [[nodiscard]] virtual std::int32_t number_of(const Value& object) const = 0;

 protected:
  ObjectTable() = default;
  ObjectTable(const ObjectTable&) = default;
  ObjectTable& operator=(const ObjectTable&) = default;
  ~ObjectTable() = default;
};

class Writer {
 public:
  explicit Writer(const ObjectTable* objects = nullptr) : objects_(objects) {}

  // Each of these two is followed by that many terms.
  Writer& structure(std::string_view name, std::size_t arity);
  Writer& list(std::size_t size);
  Writer& number(double number);
  Writer& string(std::string_view string);
  Writer& term(const Value& term);
  Writer& term(View term);
  // In place of the whole term.
  Writer& error(std::string_view message);

  // These two have no tag.
  Writer& count(std::size_t count) { return plain(static_cast<std::uint32_t>(count)); }
  Writer& text(std::string_view text) {
    text.copy(count(text.size()).claim(text.size()), text.size());
    return *this;
  }

  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  template <typename Term>
  void write(const Term& term, int depth);
  template <typename Terms>
  void write_all(const Terms& terms, int depth);
  template <typename Plain>
  Writer& plain(Plain value) {
    std::memcpy(claim(sizeof value), &value, sizeof value);
    return *this;
  }
  [[gnu::always_inline]] char* claim(std::size_t size) {
    if (bytes_.capacity() - size_ < size) [[unlikely]]
      grow(size);
    return bytes_.data() + std::exchange(size_, size_ + size);
  }

  void grow(std::size_t size);

  const ObjectTable* objects_;
  fmt::memory_buffer bytes_;  // Its own size is kept only for it to grow.
  std::size_t size_ = 0;
};

// It throws Error if that is what the bytes hold, or if they are damaged.
class Reader {
 public:
  explicit Reader(std::string_view bytes, ObjectTable* objects = nullptr)
      : rest_(bytes), objects_(objects) {}

  [[nodiscard]] Value term(int depth = 0);
  // Makes it in the caller's memory, which is faster.
  [[nodiscard]] View term(binding::Call& call, int depth = 0);
  // Passes over that tag, if it is next.
  [[nodiscard]] bool takes(char tag) { return rest_.starts_with(tag) && !take(1).empty(); }
  [[nodiscard]] std::size_t count() {
    const auto count = plain<std::uint32_t>();
    if (count > rest_.size()) refuse();  // Whatever is counted takes a byte at least.
    return count;
  }
  [[nodiscard]] std::string_view text() { return take(count()); }

 private:
  [[noreturn]] static void refuse();
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) refuse();
    rest_.remove_prefix(size);
    return {rest_.data() - size, size};
  }
  template <typename Plain>
  Plain plain() {
    Plain value{};
    const std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }
  std::vector<Value> terms(int depth);
  std::vector<View> terms(binding::Call& call, int depth);
  Value structure(int depth);
  Value decorated(int depth);

  std::string_view rest_;
  ObjectTable* objects_;
};

}  // namespace conatus::java
