// Loads plugins. None is ever unloaded, since values and threads may outlive their system.
#include <fmt/format.h>

#include "runtime/interface/exceptions.h"
#include "runtime/interface/library_c.h"
#include "runtime/interface/module.h"
#include "runtime/native/library.h"
#include "runtime/platform/machine.h"
#include "runtime/platform/shared_library.h"

namespace conatus {
namespace {

void load_python_plugin(Library& library, const std::filesystem::path& path) {
  if (platform::is_web) throw Error("WebAssembly cannot run Python; use the Python package");
  if (platform::is_windows) {
    throw Error(
        "conatus for Windows has no Python plugins; a Python program can be an environment in "
        "another process");
  }
  if (!engine::find_module("python")) {
    throw Error(
        "this conatus was built without Python; install the Python package with `pip install .` in "
        "conatus's sources, and use the conatus command that it brings");
  }
  void* load = engine::load_module("python", "conatus_load_python_plugin", "CONATUS_PYTHON");
  reinterpret_cast<void (*)(Library&, const std::filesystem::path&)>(load)(library, path);
}

}  // namespace

void Library::load_plugin(const std::filesystem::path& named) {
  const std::filesystem::path path = engine::file_of_plugin(named);
  const auto refusal = [&](const std::string& reason) {
    return Error(fmt::format("cannot load the plugin {}: {}", path.generic_string(), reason));
  };
  std::error_code problem;
  if (!std::filesystem::is_regular_file(path, problem)) throw refusal("there is no such file");
  if (path.extension() == ".py") {
    try {
      load_python_plugin(*this, path);
    } catch (const Error& error) {
      throw refusal(error.what());
    }
    return tables_->state.plugins.push_back(std::filesystem::absolute(path));
  }
  const platform::SharedLibrary plugin = [&] {
    try {
      // Lazily, so that a plugin for another version gets as far as saying so.
      return platform::SharedLibrary(path, platform::SharedLibrary::Binding::lazy);
    } catch (const std::runtime_error& error) {
      throw refusal(error.what());
    }
  }();
  if (auto* install = plugin.find<int(conatus_library*)>("conatus_c_plugin_install")) {
    conatus_library library = {this};
    if (install(&library) < 0 || !library.error.empty())
      throw refusal(library.error.empty() ? "it could not start" : library.error);
    return tables_->state.plugins.push_back(std::filesystem::absolute(path));
  }
  auto* version = plugin.find<int()>("conatus_plugin_version");
  auto* install = plugin.find<void(Library&)>("conatus_plugin_install");
  if (version != nullptr && (version() != CONATUS_PLUGIN_VERSION)) {
    throw refusal(
        fmt::format("it was built for plugin version {}, but this conatus has version {}; rebuild "
                    "it with these headers",
                    version(), CONATUS_PLUGIN_VERSION));
  }
  if (version == nullptr || install == nullptr)
    throw refusal("it has no entry point; define one with CONATUS_PLUGIN(library) { ... }");
  try {
    install(*this);
  } catch (...) {
    throw refusal(engine::message_of_current_exception());
  }
  tables_->state.plugins.push_back(std::filesystem::absolute(path));
}

}  // namespace conatus
