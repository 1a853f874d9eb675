// Reads an edge list that has no header, as SNAP, NetworkX, R and spreadsheets write one.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

namespace conatus::space {

struct Edge {
  std::string one;
  std::string other;
  double weight = 1;
};

// Throws Error unless it is a number.
[[nodiscard]] double weight_in(const std::string& text);

// If the nodes are numbers, a first line of words is a header after all. Any Error, also one from
// `add`, gets the file and the line.
void read_bare_edges(const std::string& file, const std::string& text,
                     absl::FunctionRef<void(const Edge&)> add);

}  // namespace conatus::space
