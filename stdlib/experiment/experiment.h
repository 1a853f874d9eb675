// Parameters, metrics and trace events, for AgentSpeak.
#pragma once

#include <array>
#include <string_view>

#include "conatus/library.h"

namespace conatus::experiment {

// In the order of Aggregate.
inline constexpr std::array<std::string_view, 6> aggregate_names = {"sum", "mean",  "min",
                                                                    "max", "count", "last"};

void install(Library& library);

}  // namespace conatus::experiment
