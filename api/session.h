// A system with its libraries, sources and environment. The command and the public interface are
// both thin layers over this.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "api/natives.h"
#include "api/stage.h"
#include "api/translator.h"
#include "runtime/system/system.h"

namespace conatus::engine {

class Listener : public Observer {
 public:
  // `agent` is empty for the environment.
  virtual void traced(std::string_view /*agent*/, const Value& /*event*/) {}
};

class Session {
 public:
  Session(Listener& listener, const SystemOptions& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { stage_.close(); }

  // These have failed if `diagnostics` gains an error.
  // `settings` are NAME=VALUE, for parameters that the project declares.
  void load(const std::vector<std::filesystem::path>& paths,
            const std::vector<std::string>& settings, syntax::Diagnostics& diagnostics);
  void start_environment(const Value& call, syntax::Span place, syntax::Diagnostics& diagnostics);

  [[nodiscard]] System& system() { return system_; }
  [[nodiscard]] Natives& natives() { return natives_; }
  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Listener& listener() const { return *listener_; }
  [[nodiscard]] Translator translator() { return {library_, objects_}; }
  [[nodiscard]] std::map<std::string, double>& metrics() { return metrics_; }
  [[nodiscard]] double now() const {
    return std::chrono::duration<double, std::milli>(system_.now()).count();
  }
  void set_parameter(const std::string& name, const Value& value) {
    parameters_.insert_or_assign(name, value);
  }
  [[nodiscard]] Value parameter(const std::string& name) const;

 private:
  void load(syntax::Project& project, const std::vector<std::string>& settings,
            syntax::Diagnostics& diagnostics);
  void apply_setting(const std::string& setting);

  Listener* listener_;
  Objects objects_;
  engine::Library library_;
  Natives natives_;
  syntax::SourceFiles files_;
  std::map<std::string, Value> parameters_;
  std::map<std::string, double> metrics_;
  Stage stage_;
  System system_;
};

// Leaves one of each, and one in all of those that ask for Java.
void tidy_up(syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine
