#include "runtime/platform/shared_library.h"

#include <stdexcept>

namespace conatus::platform {

const char* const SharedLibrary::extension = ".so";

SharedLibrary::SharedLibrary(const std::filesystem::path& /*path*/, Binding /*binding*/) {
  throw std::runtime_error("WebAssembly cannot load native code; write it in JavaScript");
}

void* SharedLibrary::address_of(const char* /*name*/) const { return handle_; }

}  // namespace conatus::platform
