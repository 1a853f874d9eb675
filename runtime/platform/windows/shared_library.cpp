#include "runtime/platform/shared_library.h"

#include <stdexcept>

#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

// Windows' own words would say that the file itself is missing.
std::string why_not_loaded() {
  switch (GetLastError()) {
    case ERROR_MOD_NOT_FOUND:
      return "a DLL that it needs is missing; put that beside it";
    case ERROR_PROC_NOT_FOUND:
      return "it needs a function that its DLLs lack; rebuild it with these headers, and with the "
             "compiler that built conatus";
    case ERROR_BAD_EXE_FORMAT:
      return "it is not a DLL for 64-bit Windows";
    default:
      return last_error().message();
  }
}

}  // namespace

const char* const SharedLibrary::extension = ".dll";

SharedLibrary::SharedLibrary(const std::filesystem::path& path, Binding /*binding*/) {
  const std::filesystem::path whole = std::filesystem::absolute(path).make_preferred();
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);  // Otherwise a failure opens a window.
  handle_ = LoadLibraryExW(whole.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const std::string problem = handle_ == nullptr ? why_not_loaded() : "";
  SetThreadErrorMode(mode, nullptr);
  if (handle_ == nullptr) throw std::runtime_error(problem);
}

void* SharedLibrary::address_of(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace conatus::platform
