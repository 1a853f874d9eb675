// Loads plugins. None is ever unloaded, since values and threads may outlive their system.
#include <dlfcn.h>
#include <fmt/format.h>

#include "api/exceptions.h"
#include "conatus/library.h"

namespace conatus {

void Library::load_plugin(const std::filesystem::path& path) {
  const auto refusal = [&](const std::string& reason) {
    return Error(fmt::format("cannot load the plugin {}: {}", path.string(), reason));
  };
  std::error_code problem;
  if (!std::filesystem::is_regular_file(path, problem)) throw refusal("there is no such file");
  // Lazily, so that a plugin for a later version gets as far as saying so.
  void* plugin = dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (plugin == nullptr) throw refusal(dlerror());  // NOLINT(concurrency-mt-unsafe): glibc's is.
  auto* version = reinterpret_cast<int (*)()>(dlsym(plugin, "conatus_plugin_version"));
  auto* install = reinterpret_cast<void (*)(Library&)>(dlsym(plugin, "conatus_plugin_install"));
  if (version != nullptr && (version() < 1 || version() > CONATUS_PLUGIN_VERSION)) {
    throw refusal(
        fmt::format("it was built for plugin version {}, but this conatus has version {}; build it "
                    "again with these headers",
                    version(), CONATUS_PLUGIN_VERSION));
  }
  if (version == nullptr || install == nullptr)
    throw refusal("it has no entry point; define one with CONATUS_PLUGIN(library) { ... }");
  try {
    install(*this);
  } catch (...) {
    throw refusal(engine::message_of_current_exception());
  }
}

}  // namespace conatus
