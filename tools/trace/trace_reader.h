// Reads a trace back, for a replay.
#pragma once

#include <absl/functional/function_ref.h>

#include <istream>
#include <string>
#include <string_view>

namespace conatus::engine::cli {

// Calls `each` with the kind and the JSON text of each record, the header first. Gives nothing for
// a whole trace, and otherwise says where it was cut. Throws Error if it is no trace at all, or
// if a line is over the limit `source`.
std::string read_trace(std::istream& input, const std::string& name,
                       absl::FunctionRef<void(std::string_view, std::string_view)> each);

}  // namespace conatus::engine::cli
