// Reads flags that come from somewhere else than the command line.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/cli/options.h"

namespace conatus::engine::cli {

// Throws Error with what a command would say of the mistake.
void parse(const std::vector<std::string>& words, const std::function<void(Options&)>& declare);

}  // namespace conatus::engine::cli
