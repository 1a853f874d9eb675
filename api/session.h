// A system with its libraries, sources and environment. The command and the public interface are
// both thin layers over this.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "api/metrics.h"
#include "api/natives.h"
#include "api/parameters.h"
#include "api/relay.h"
#include "api/stage.h"
#include "api/translator.h"
#include "runtime/system/system.h"

namespace conatus::engine {

class Listener : public Observer {
 public:
  // `agent` is empty for the environment.
  virtual void traced(std::string_view /*agent*/, const Value& /*event*/) {}
  [[nodiscard]] virtual bool wants_events() const { return false; }
  // An environment action has started, or is done, failed or cancelled.
  virtual void acted(std::string_view /*agent*/, const Value& /*action*/,
                     std::string_view /*state*/, const Value* /*reason*/) {}
  [[nodiscard]] virtual bool wants_actions() const { return false; }
  virtual void joined(Agent& /*agent*/) {}
  virtual void left(Agent& /*agent*/) {}
  // A metric has a new value.
  virtual void measured(const std::string& /*name*/, double /*value*/) {}
  virtual void changed_parameter(const std::string& /*name*/, const Value& /*value*/) {}
};

class Session {
 public:
  Session(Listener& listener, const SystemOptions& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { stage_.close(); }

  // These have failed if `diagnostics` gains an error.
  // Reads a project, and loads its plugins and sources. Nothing runs yet.
  void prepare(const std::vector<std::filesystem::path>& paths, syntax::Diagnostics& diagnostics);
  // Makes the prepared project's environment and agents.
  void start(syntax::Diagnostics& diagnostics);
  void start_environment(const Value& call, syntax::Span place, syntax::Diagnostics& diagnostics);

  [[nodiscard]] System& system() { return system_; }
  [[nodiscard]] Natives& natives() { return natives_; }
  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Listener& listener() const { return *listener_; }
  [[nodiscard]] Translator translator() { return {library_, objects_}; }
  [[nodiscard]] const std::map<std::string, double>& metrics() const { return metrics_.values(); }
  // One that does not fit the metric's earlier reports ends the run with an error.
  void measure(const Measurement& measurement, const Reporter& reporter);
  [[nodiscard]] double now() const { return count_in(absl::Milliseconds(1), system_.now()); }
  [[nodiscard]] Parameters& parameters() { return parameters_; }
  [[nodiscard]] const syntax::SourceFiles& files() const { return files_; }
  [[nodiscard]] const std::optional<syntax::Project>& project() const { return project_; }
  // Only before start().
  void set_seed(std::uint64_t seed);
  // Only before start(), on a rank other than 0.
  void set_relay(Relay& relay) { relay_ = &relay; }
  [[nodiscard]] Relay* relay() const { return relay_; }
  [[nodiscard]] Objects& objects() { return objects_; }
  // From any thread. Throws Error, and gives warnings to `warn`.
  [[nodiscard]] std::string read_file(const std::string& name,
                                      absl::FunctionRef<void(syntax::Diagnostic)> warn);

 private:
  void load_sources(syntax::Project& project, syntax::Diagnostics& diagnostics);
  void count_agents(syntax::AgentDeclaration& agent) const;

  Listener* listener_;
  Relay* relay_ = nullptr;
  Objects objects_;
  engine::Library library_;
  Natives natives_;
  syntax::SourceFiles files_;
  std::optional<syntax::Project> project_;
  Parameters parameters_;
  Metrics metrics_;
  Stage stage_;
  System system_;
};

// Leaves one of each, and one in all of those that ask for Java.
void tidy_up(syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine
