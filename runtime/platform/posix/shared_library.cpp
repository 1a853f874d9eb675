#include "runtime/platform/shared_library.h"

#include <dlfcn.h>

#include <stdexcept>

namespace conatus::platform {

const char* const SharedLibrary::extension = ".so";

SharedLibrary::SharedLibrary(const std::filesystem::path& path, Binding binding)
    : handle_(dlopen(std::filesystem::absolute(path).c_str(),
                     (binding == Binding::lazy ? RTLD_LAZY : RTLD_NOW) |
                         (binding == Binding::global ? RTLD_GLOBAL : RTLD_LOCAL))) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
}

void* SharedLibrary::address_of(const char* name) const { return dlsym(handle_, name); }

}  // namespace conatus::platform
