#include "tools/command/fingerprints.h"

#include <fstream>
#include <sstream>

#include "runtime/interface/module.h"
#include "runtime/syntax/paths.h"

namespace conatus::engine::cli {
namespace {

// The plugin, and for one in Python the files beside it that it imports.
std::vector<std::filesystem::path> files_of_plugin(const std::filesystem::path& plugin) {
  std::vector<std::filesystem::path> files = {file_of_plugin(plugin)};
  if (plugin.extension() == ".py") {
    using Find = void(const std::filesystem::path&, std::vector<std::filesystem::path>&);
    void* find = load_module("python", "conatus_find_python_imports", "CONATUS_PYTHON");
    reinterpret_cast<Find*>(find)(plugin, files);
  }
  return files;
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(Session& session, const ProjectRequest& request) {
  std::vector<Fingerprint> all;
  for (const syntax::SourceFile& file : session.files())
    all.push_back({file.name(), stable_hash(file.text())});
  std::vector<std::filesystem::path> plugins = request.plugins;
  if (const std::optional<syntax::Project>& project = session.project()) {
    for (const syntax::LoadRequest& plugin : project->plugins)
      plugins.push_back(project->search_path.base / syntax::portable_path(plugin.name));
  }
  if (!request.restored.empty()) plugins = session.library().declared_state().plugins;
  const auto add = [&](const std::string& subject, const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    all.push_back({subject + path.generic_string(), stable_hash(bytes.str())});
  };
  for (const std::filesystem::path& plugin : plugins) {
    for (const std::filesystem::path& path : files_of_plugin(plugin)) add("the plugin ", path);
  }
  for (const std::unique_ptr<binding::Binding>& each : session.binding_host().bindings()) {
    for (const std::filesystem::path& path : each->inputs()) add("", path);
  }
  return all;
}

}  // namespace conatus::engine::cli
