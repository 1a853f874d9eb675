// Findings for other programs. docs/check.md describes the format.
#pragma once

#include <string>
#include <vector>

#include "tools/check/analysis.h"

namespace conatus::engine::check {

[[nodiscard]] std::string to_json(const std::vector<Finding>& findings);

}  // namespace conatus::engine::check
