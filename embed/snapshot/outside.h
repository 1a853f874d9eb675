// What lies outside the agents: parameters, the environment, percepts, metrics and native state.
#pragma once

#include "embed/snapshot/stream.h"

namespace conatus::engine {

template <>
struct Layout<EnvironmentHost> {
 public:
  explicit Layout(snapshot::Stream& state);

  // How the environment was made. `settings` are NAME=VALUE. Restoring changes nothing yet.
  void declarations(const std::vector<std::string>& settings);
  // These two are for restoring. The second makes the environment again, as it was at its start.
  void close();
  void reopen();
  // After the agents and the scheduler.
  void contents();
  // The parameters to which the settings have given other values.
  [[nodiscard]] const std::set<std::string>& changed() const { return changed_; }

 private:
  void timers();
  void percepts();
  void percepts(PerceptSet& set);
  void metrics();

  snapshot::Stream* state_;
  NativeHost* host_;
  EnvironmentHost* environment_;
  Parameters parameters_;
  std::optional<EnvironmentHost::Start> start_;
  std::vector<std::string> hooks_;
  std::set<std::string> changed_;
};

namespace snapshot {
using Outside = Layout<EnvironmentHost>;
}  // namespace snapshot

}  // namespace conatus::engine
