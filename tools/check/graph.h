// A directed graph with named vertices. It hides Boost.Graph, which is slow to compile.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace conatus::engine::check {

class Graph {
 public:
  Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  // Vertices are numbered from 0. Those of one group are drawn in one box.
  std::size_t add_vertex(std::string label = "", std::string group = "");
  // Between two vertices, only the first edge counts.
  void add_edge(std::size_t from, std::size_t to, std::string label = "");

  [[nodiscard]] std::vector<bool> reachable_from(const std::vector<std::size_t>& starts) const;
  // For each vertex, whether nothing leads to it but what it leads to itself.
  [[nodiscard]] std::vector<bool> sources() const;
  // For each vertex, a number that it shares with those on a cycle with it.
  [[nodiscard]] std::vector<std::size_t> components() const;

  // Statements for the inside of a digraph. Each name starts with `prefix`.
  [[nodiscard]] std::string to_dot(const std::string& prefix) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace conatus::engine::check
