// Runs one test, once, in a system of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/testing/coverage.h"
#include "tools/testing/discovery.h"

namespace conatus::engine::testing {

struct Conditions {
  const cli::ProjectRequest* request = nullptr;
  Time time_limit;                    // On the machine's clock.
  Time until;                         // On the virtual one.
  std::optional<std::uint64_t> seed;  // With none, messages arrive as in an ordinary run.
  bool follows_earlier_tests = false;
  Coverage* coverage = nullptr;
};

struct Verdict {
  std::string message;      // Empty if the test passed.
  std::string explanation;  // The message with its source, on several lines.
  std::string output;       // What agents printed, and warnings.

  [[nodiscard]] bool has_passed() const { return explanation.empty(); }
};

// `index` is among the tests of the file's Fixture.
[[nodiscard]] Verdict run_trial(const TestFile& file, std::size_t index,
                                const Conditions& conditions);

}  // namespace conatus::engine::testing
