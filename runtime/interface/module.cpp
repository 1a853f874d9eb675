#include "runtime/interface/module.h"

#include <fmt/format.h>

#include "conatus/value.h"
#include "runtime/platform/machine.h"
#include "runtime/platform/shared_library.h"

namespace conatus::engine {
namespace {

using platform::SharedLibrary;

SharedLibrary open_module(const std::filesystem::path& path) {
  const std::filesystem::path own = platform::library_path();
  // Globally, since Open MPI's own plugins expect that.
  if (own == platform::program_path()) return {path, SharedLibrary::Binding::global};
  try {
    // But a host's other libraries should not get our symbols, or those of ICU and the rest.
    return {path, SharedLibrary::Binding::local};
  } catch (const std::runtime_error&) {
    // The module does not link to the library, and the host has loaded that for itself alone.
    static_cast<void>(SharedLibrary(own, SharedLibrary::Binding::global));
    return {path, SharedLibrary::Binding::local};
  }
}

}  // namespace

std::optional<std::filesystem::path> find_module(const std::string& name) {
  const std::filesystem::path program = platform::program_path().parent_path();
  const std::filesystem::path library = platform::library_path().parent_path();
  // A DLL is in the folder of programs.
  for (const std::filesystem::path& folder :
       {library / "conatus", library / CONATUS_INSTALLED_MODULES,
        program / CONATUS_INSTALLED_MODULES, program / "../lib/conatus"}) {
    const std::filesystem::path path = folder / (name + platform::SharedLibrary::extension);
    if (std::error_code ignored; std::filesystem::exists(path, ignored))
      return path.lexically_normal();
  }
  return std::nullopt;
}

std::filesystem::path file_of_plugin(const std::filesystem::path& named) {
  if (named.extension() != ".so" && named.extension() != ".dll") return named;
  const std::filesystem::path own =
      std::filesystem::path(named).replace_extension(SharedLibrary::extension);
  const std::string name = own.filename().string();
  // MSVC names a library without "lib", and other compilers with it.
  for (const std::filesystem::path& each :
       {own, own.parent_path() / (name.starts_with("lib") ? name.substr(3) : "lib" + name)}) {
    if (std::error_code ignored; std::filesystem::exists(each, ignored)) return each;
    if (own == named) break;
  }
  std::error_code ignored;
  return std::filesystem::exists(named, ignored) ? named : own;
}

void* load_module(const std::string& name, const char* symbol, const std::string& option) {
  const std::optional<std::filesystem::path> path = find_module(name);
  if (!path) {
    throw Error(fmt::format("lib/conatus/{}{} is missing; build conatus with -D{}=ON", name,
                            SharedLibrary::extension, option));
  }
  try {
    void* address = open_module(*path).find<void>(symbol);
    if (address == nullptr) throw std::runtime_error(fmt::format("it has no {}", symbol));
    return address;
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("cannot load {}: {}", path->generic_string(), error.what()));
  }
}

}  // namespace conatus::engine
