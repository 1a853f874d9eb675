// Terms as bytes. All that passes between C++ and Java is one term; Wire.java has the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "conatus/view.h"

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
  explicit Writer(const ObjectTable* objects = nullptr) : objects_(objects) { bytes_.reserve(255); }

  // Each of these two is followed by that many terms.
  Writer& structure(std::string_view name, std::size_t arity);
  Writer& list(std::size_t size);
  Writer& number(double number);
  Writer& string(std::string_view text);
  Writer& term(const Value& term);
  Writer& term(View term);
  // In place of the whole term.
  Writer& error(std::string_view message);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  template <typename Term>
  void write(const Term& term, int depth);
  template <typename Terms>
  void write_all(const Terms& terms, int depth);
  void count(std::size_t count);
  void tagged(char tag, std::string_view text);

  const ObjectTable* objects_;
  std::string bytes_;
};

// Throws Error if that is what the bytes hold, or if they are no term.
[[nodiscard]] Value read_term(std::string_view bytes, ObjectTable* objects = nullptr);

}  // namespace conatus::java
