#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

namespace conatus::platform {

// It stays loaded until the process ends.
class SharedLibrary {
 public:
  static constexpr const char* extension = ".so";
  // A lazy one looks each function up when it is first called, and the others do so at once. A
  // global one lends its own to others.
  enum class Binding : std::uint8_t { lazy, local, global };

  // Throws std::runtime_error.
  SharedLibrary(const std::filesystem::path& path, Binding binding)
      : handle_(dlopen(std::filesystem::absolute(path).c_str(),
                       (binding == Binding::lazy ? RTLD_LAZY : RTLD_NOW) |
                           (binding == Binding::global ? RTLD_GLOBAL : RTLD_LOCAL))) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
  }

  // Null if there is none.
  template <class Type>
  [[nodiscard]] Type* find(const char* name) const {
    return reinterpret_cast<Type*>(dlsym(handle_, name));
  }

 private:
  void* handle_;
};

}  // namespace conatus::platform
