// A system with the standard library, and the project that it runs. The command and the public
// System are both thin layers over this.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "embed/class_resolver.h"
#include "embed/snapshot/snapshot.h"
#include "runtime/interface/native_host.h"

namespace conatus::stdlib::artifacts {
class Workspaces;
}

namespace conatus::engine {

class Session final : public NativeHost {
 public:
  Session(Observer& observer, const SystemOptions& options);
  ~Session() { environment_host().close(); }

  // These have failed if `diagnostics` gains an error.
  // Reads a project, and loads its plugins and sources. Nothing runs yet.
  void prepare(const std::vector<std::filesystem::path>& paths, syntax::Diagnostics& diagnostics);
  // Makes the prepared project's environment and agents.
  void start(syntax::Diagnostics& diagnostics);
  void start_environment(const Value& call, syntax::Span place, syntax::Diagnostics& diagnostics);

  // Between rounds. They throw Error; see snapshot/snapshot.h.
  [[nodiscard]] std::string save();
  // In place of prepare() and start(), or at any time after them.
  void restore(std::string_view file, const snapshot::Branch& branch = {},
               std::string_view name = "the snapshot");

  [[nodiscard]] const std::optional<syntax::Project>& project() const { return inputs_.project; }
  [[nodiscard]] ClassResolver& classes() { return classes_; }
  [[nodiscard]] std::vector<std::string> environment_names();
  [[nodiscard]] bool declares_agent(const std::string& name) const override;
  [[nodiscard]] std::string read_file(const std::string& name,
                                      absl::FunctionRef<void(syntax::Diagnostic)> warn) override;
  void write_file(const std::string& name, std::string_view text) override;
  // These two throw Error. The second does nothing unless the agent has `from`.
  [[nodiscard]] std::string population_file(const syntax::AgentDeclaration& agent);
  void read_population(syntax::AgentDeclaration& agent, syntax::Diagnostics& warnings);

 private:
  void load_sources(syntax::Project& project, syntax::Diagnostics& diagnostics);
  void refuse_bindings();
  [[nodiscard]] std::string read_from_disk(const std::string& name,
                                           absl::FunctionRef<void(syntax::Diagnostic)> warn);
  void count_agents(syntax::AgentDeclaration& agent);
  stdlib::artifacts::Workspaces& workspaces();
  void open_workspaces(syntax::Cartago generation);
  // Makes the project's workspaces and artifacts, and has its agents focus on them when they come.
  void fill_workspaces(const syntax::Project& project, syntax::Diagnostics& diagnostics);

  snapshot::Inputs inputs_;
  bool is_restoring_ = false;
  ClassResolver classes_{*this,
                         [this](syntax::Cartago generation) { open_workspaces(generation); }};
};

// Leaves one of each, and one in all of those that ask for Java.
void tidy_up(syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine
