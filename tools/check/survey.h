// Loads a project as a run would, but goes on after errors and keeps the trees.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "embed/session.h"
#include "tools/check/model.h"
#include "tools/command/console.h"

namespace conatus::engine::check {

class Survey {
 public:
  // `request` must last until loading is done.
  explicit Survey(const Request& request);

  // One of these three.
  void load_project(const std::filesystem::path& path, bool loads_plugins);
  // One agent each, as `conatus run` would have them.
  void load_agents(const std::vector<std::filesystem::path>& paths);
  // A file that may be a part of anything. It finds includes as the nearest project would.
  void load_part(const std::filesystem::path& path);

  [[nodiscard]] Model& model() { return model_; }
  // `identity` is as identity_of() gives it.
  [[nodiscard]] bool reaches(const std::string& identity) const {
    return reached_.contains(identity);
  }
  [[nodiscard]] bool skipped_plugins() const { return skipped_plugins_; }

 private:
  bool attempt(syntax::Span place, absl::FunctionRef<void()> work);
  const syntax::SourceFile* read(const std::filesystem::path& path);
  void search_in(syntax::SearchPath search_path);
  void load_settings(const syntax::Project& project, bool loads_plugins);
  void load_classes(syntax::Project project);
  void check_environment(const Node& call);
  void read_world(const Node& call);
  void declare(syntax::AgentDeclaration agent);
  void adopt_tests(const std::vector<std::filesystem::path>& files);
  Script& add_agent(AgentName agent, const syntax::SourceFile* file);
  void load(Script& script, const syntax::SourceFile& file, const std::string& into_namespace);
  void launch(Script& script, const Node& call);
  Source& source_of(const syntax::SourceFile& file);
  void list_operations();
  void finish();

  const Request* request_;
  cli::Console console_;  // Nothing runs, so it is never written to.
  Session session_;
  syntax::SourceFiles files_;
  syntax::Loader loader_;
  Model model_;
  std::map<const syntax::SourceFile*, Source*> sources_;
  std::set<std::string> reached_;
  std::set<std::tuple<const Script*, const syntax::SourceFile*, std::string>> loaded_;
  bool skipped_plugins_ = false;
  bool has_read_world_ = false;
  bool has_architectures_ = false;
  bool declares_artifacts_ = false;
};

}  // namespace conatus::engine::check
