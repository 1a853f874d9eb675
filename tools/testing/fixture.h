// A fresh system for the tests of one file.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/testing/discovery.h"

namespace conatus::engine::testing {

class Fixture {
 public:
  struct Test {
    const Program* program;  // Of the agent that runs it.
    const Plan* plan;
    std::string name;
  };

  // Loads everything and runs nothing. It is of no use if diagnostics() has an error.
  Fixture(const TestFile& file, const cli::ProjectRequest& request, Observer& observer,
          const SystemOptions& options);

  // Makes the environment and the agents.
  void start();

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const syntax::Diagnostics& diagnostics() const { return diagnostics_; }
  // In the order in which they are written.
  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }
  // The other files whose tests are among those.
  [[nodiscard]] const std::set<std::filesystem::path>& included() const { return included_; }
  // Whether the agent includes Jason's tester_agent.asl, and so expects Jason's way of testing.
  [[nodiscard]] static bool is_written_for_jason(const Program& program);

 private:
  void prepare_without_project(const TestFile& file, const cli::ProjectRequest& request);
  void find_tests_in_project(const TestFile& file);
  void declare_tester(const TestFile& file);

  Session session_;
  syntax::Diagnostics diagnostics_;
  std::vector<syntax::AgentDeclaration>
      testers_;  // None if the project's own agents run the tests.
  std::vector<Test> tests_;
  std::set<std::filesystem::path> included_;
  std::set<std::filesystem::path> of_other_agents_;  // Files whose tests the project's agents run.
};

[[nodiscard]] inline bool is_built_in(const syntax::Span& span) {
  return span.file != nullptr && span.file->path().empty();
}

}  // namespace conatus::engine::testing
