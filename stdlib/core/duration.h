// Lengths of time as people write them.
#pragma once

#include <optional>
#include <string_view>

namespace conatus::engine {

// The milliseconds in text such as "90s", "1.5 hours" or "1 h 30 min". A number alone counts
// `bare_unit` milliseconds, if there is one. Months and years are no units, since they vary.
[[nodiscard]] std::optional<double> read_duration(std::string_view text,
                                                  std::optional<double> bare_unit = {});

}  // namespace conatus::engine
