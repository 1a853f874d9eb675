#include "tools/command/fingerprints.h"

#include <fstream>
#include <sstream>

#include "runtime/syntax/paths.h"

namespace conatus::engine::cli {

std::vector<Fingerprint> fingerprints_of(const Session& session, const ProjectRequest& request) {
  std::vector<Fingerprint> all;
  for (const syntax::SourceFile& file : session.files())
    all.push_back({file.name(), stable_hash(file.text())});
  std::vector<std::filesystem::path> plugins = request.plugins;
  if (const std::optional<syntax::Project>& project = session.project()) {
    for (const syntax::LoadRequest& plugin : project->plugins)
      plugins.push_back(project->search_path.base / syntax::portable_path(plugin.name));
  }
  for (const std::filesystem::path& path : plugins) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    all.push_back({"the plugin " + path.string(), stable_hash(bytes.str())});
  }
  return all;
}

}  // namespace conatus::engine::cli
