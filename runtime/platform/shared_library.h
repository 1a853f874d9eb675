#pragma once

#include <cstdint>
#include <filesystem>

namespace conatus::platform {

// It stays loaded until the process ends.
class SharedLibrary {
 public:
  static const char* const extension;
  // A lazy one looks each function up when it is first called, and the others do so at once. A
  // global one lends its own to others. Windows makes no such difference.
  enum class Binding : std::uint8_t { lazy, local, global };

  // Throws std::runtime_error.
  SharedLibrary(const std::filesystem::path& path, Binding binding);

  // Null if there is none.
  template <class Type>
  [[nodiscard]] Type* find(const char* name) const {
    return reinterpret_cast<Type*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace conatus::platform
