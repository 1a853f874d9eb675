// Reads a CSV file that has a row for each agent.
#pragma once

#include <string>
#include <string_view>

#include "runtime/syntax/population_table.h"

namespace conatus::engine {

// Throws Error, which names the row and the column.
[[nodiscard]] syntax::PopulationTable read_population_file(const std::string& file,
                                                           std::string_view text);

}  // namespace conatus::engine
