#include "tools/command/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "conatus/value.h"

namespace conatus::engine::cli {

void* load_module(const std::string& name, const char* symbol, const std::string& option) {
  const std::filesystem::path folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  std::filesystem::path path;
  for (const char* modules : {CONATUS_INSTALLED_MODULES, "../lib/conatus"}) {
    path = (folder / modules / (name + ".so")).lexically_normal();
    if (!std::filesystem::exists(path)) continue;
    // Globally, since Open MPI's own plugins expect that.
    void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (void* address = module != nullptr ? dlsym(module, symbol) : nullptr) return address;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc's is.
    throw Error(fmt::format("cannot load {}: {}", path.string(), dlerror()));
  }
  throw Error(fmt::format("{} is missing; build conatus with -D{}=ON", path.string(), option));
}

}  // namespace conatus::engine::cli
