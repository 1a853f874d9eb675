// A system with all that native actions and environments can reach through Context and World.
#pragma once

#include <map>
#include <string>

#include "runtime/interface/artifact_host.h"
#include "runtime/interface/binding_host.h"
#include "runtime/interface/environment_host.h"
#include "runtime/interface/metrics.h"
#include "runtime/interface/parameters.h"
#include "runtime/interface/recorder.h"
#include "runtime/interface/remote_calls.h"
#include "runtime/interface/services.h"
#include "runtime/interface/states.h"
#include "runtime/interface/translator.h"
#include "runtime/system/system.h"

namespace conatus::engine {

class NativeHost {
 public:
  NativeHost(Observer& observer, const SystemOptions& options);
  NativeHost(const NativeHost&) = delete;
  NativeHost& operator=(const NativeHost&) = delete;

  [[nodiscard]] System& system() { return system_; }
  [[nodiscard]] Library& library() { return library_; }
  [[nodiscard]] bool has_users_code() const {
    return library_.declarations().size() > built_in_ || !binding_host_.bindings().empty();
  }
  // Whether it is one of our libraries', and so neither Jason's nor a user's.
  [[nodiscard]] bool is_from_standard_library(const Action& action) const {
    const Declaration* declaration = action.signature.declaration();
    return declaration != nullptr && declaration->number < built_in_;
  }
  [[nodiscard]] States& states() { return states_; }
  [[nodiscard]] EnvironmentHost& environment_host() { return environment_host_; }
  [[nodiscard]] ArtifactHost& artifact_host() { return artifact_host_; }
  [[nodiscard]] BindingHost& binding_host() { return binding_host_; }
  [[nodiscard]] const BindingHost& binding_host() const { return binding_host_; }
  [[nodiscard]] Services& services() { return services_; }
  [[nodiscard]] Observer& observer() const { return *observer_; }
  [[nodiscard]] Translator translator() { return {library_, objects_}; }
  [[nodiscard]] Objects& objects() { return objects_; }
  [[nodiscard]] Parameters& parameters() { return parameters_; }
  [[nodiscard]] syntax::SourceFiles& files() { return files_; }
  [[nodiscard]] const syntax::SourceFiles& files() const { return files_; }
  [[nodiscard]] double now() const { return count_in(absl::Milliseconds(1), system_.now()); }
  [[nodiscard]] const std::map<std::string, double>& metrics() const { return metrics_.values(); }
  // One that does not fit the metric's earlier reports ends the run with an error.
  void measure(const Measurement& measurement, const Reporter& reporter);
  // Without one, rows are dropped. It must last until the run has ended.
  void set_recorder(Recorder& recorder) { recorder_ = &recorder; }
  void record(std::string_view agent, const Value& row);
  // Gives each series that has had reports its next point.
  void end_instant();
  // Reports an error, and stops with status 1.
  void end_with(const std::string& message);
  // Only before there are agents.
  void set_seed(std::uint64_t seed);
  // The same, on a rank other than 0.
  void set_remote_calls(RemoteCalls& remote) { remote_calls_ = &remote; }
  [[nodiscard]] RemoteCalls* remote_calls() const { return remote_calls_; }

  [[nodiscard]] virtual bool declares_agent(const std::string& name) const = 0;
  // From any thread. Throws Error, and gives warnings to `warn`.
  [[nodiscard]] virtual std::string read_file(const std::string& name,
                                              absl::FunctionRef<void(syntax::Diagnostic)> warn) = 0;
  // `name` starts at the project's folder. Throws Error.
  virtual void write_file(const std::string& name, std::string_view text) = 0;

 protected:
  ~NativeHost() = default;
  void flush_rows();
  void mark_library_as_built_in() { built_in_ = library_.declarations().size(); }

 private:
  template <typename>
  friend struct Layout;

  void use_recorder(absl::FunctionRef<void(Recorder&)> work);

  Observer* observer_;
  Recorder* recorder_ = nullptr;
  RemoteCalls* remote_calls_ = nullptr;
  BindingHost binding_host_{*this};  // Before all that may hold on to a binding.
  Objects objects_;
  Library library_;
  std::size_t built_in_ = SIZE_MAX;  // How many of its declarations are ours.
  States states_;
  Services services_{*this};
  syntax::SourceFiles files_;
  Parameters parameters_;
  Metrics metrics_;
  ArtifactHost artifact_host_{*this};
  EnvironmentHost environment_host_;
  System system_;
};

}  // namespace conatus::engine
