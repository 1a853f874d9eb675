// What became of each test.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tools/testing/trial.h"

namespace conatus::engine::testing {

struct Result {
  std::string file;
  std::string name;  // Empty for a file that does not load.
  std::uint32_t line = 0;
  double seconds = 0;
  Verdict verdict;
};

// In the form that JUnit writes, with a suite for each file.
[[nodiscard]] std::string junit_xml(std::span<const Result> results);

}  // namespace conatus::engine::testing
