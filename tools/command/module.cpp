#include "tools/command/module.h"

#include <fmt/format.h>

#include <filesystem>

#include "conatus/value.h"
#include "runtime/platform/machine.h"
#include "runtime/platform/shared_library.h"

namespace conatus::engine::cli {

void* load_module(const std::string& name, const char* symbol, const std::string& option) {
  using platform::SharedLibrary;
  const std::filesystem::path folder = platform::program_path().parent_path();
  std::filesystem::path path;
  for (const char* modules : {CONATUS_INSTALLED_MODULES, "../lib/conatus"}) {
    path = (folder / modules / (name + SharedLibrary::extension)).lexically_normal();
    if (!std::filesystem::exists(path)) continue;
    try {
      // Globally, since Open MPI's own plugins expect that.
      void* address = SharedLibrary(path, SharedLibrary::Binding::global).find<void>(symbol);
      if (address == nullptr) throw std::runtime_error(fmt::format("it has no {}", symbol));
      return address;
    } catch (const std::runtime_error& error) {
      throw Error(fmt::format("cannot load {}: {}", path.string(), error.what()));
    }
  }
  throw Error(fmt::format("{} is missing; build conatus with -D{}=ON", path.string(), option));
}

}  // namespace conatus::engine::cli
