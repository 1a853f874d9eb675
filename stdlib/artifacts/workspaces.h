// The workspaces of one system; see docs/artifacts.md.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "stdlib/artifacts/factory.h"
#include "stdlib/artifacts/request.h"

namespace conatus::stdlib::artifacts {

class Workspaces final : public detail::WorkspaceSystem {
 public:
  explicit Workspaces(detail::WorkspaceHost& host);

  void follow_older_generation() { registry_.follow_older_generation(); }

  // What a project declares. Its workspaces lie in /main. They throw Error.
  void add_workspace(const std::string& name);
  void add_artifact(const std::string& workspace, const std::string& name, const Value& type);
  // For an agent that has yet to join. With no artifact, it only joins the workspace.
  void add_focus(const std::string& agent, const std::string& workspace,
                 const std::string& artifact, const std::string& space);

  bool act(const std::string& agent, std::uint64_t intention, const Value& action,
           const Completion& done) override;
  void woken(std::uint64_t number) override;
  void joined(const std::string& agent) override;
  void left(const std::string& agent) override;
  void archive(Archive& state) override;

 private:
  bool dispatch(const Request& request);
  [[nodiscard]] std::string explain_unknown(const Value& action) const;

  Registry registry_;
  Failures failures_{registry_.host()};
  Tasks tasks_{registry_, failures_};
  Factory factory_{registry_, tasks_};
  std::map<std::string, std::vector<Wish>> expected_;  // By agent.
};

}  // namespace conatus::stdlib::artifacts
