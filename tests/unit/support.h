// Runs AgentSpeak inside a test.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "runtime/system/system.h"

namespace conatus::engine::test {

using ::testing::HasSubstr;
using ::testing::Not;

// A folder that is removed with the test.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

struct Result {
  bool loaded = false;
  std::string output;    // Lines are joined by "; ". Only agents other than `a` are named.
  std::string problems;  // As on a terminal, with the folder left out.
  Ending ending = Ending::finished;
  Statistics statistics;
  Time time;
  int exit_status = 0;
};

using Files = std::map<std::string, std::string>;

[[nodiscard]] inline SystemOptions simulated() {
  return {.clock = ClockKind::simulated, .seed = 1};
}

// Runs main.mas2j if there is one, and otherwise an agent for each .asl file in the top folder.
[[nodiscard]] Result run_files(const Files& files, const SystemOptions& options = simulated());
// One agent, named a.
[[nodiscard]] Result run(const std::string& source, const SystemOptions& options = simulated());
// What that agent prints. Any problem fails the test.
[[nodiscard]] std::string output_of(const std::string& source);
// The same for a body, with other clauses beside it.
[[nodiscard]] std::string output_of_body(const std::string& body, const std::string& clauses = "");

// A term with its own variables.
[[nodiscard]] Term term(std::string_view text);

}  // namespace conatus::engine::test
