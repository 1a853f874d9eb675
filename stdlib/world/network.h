// Social relations, such as friend(ann, bob) or class(ann, physics).
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::world {

class Network {
 public:
  Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  // One way. A symmetric relation is added in both.
  void add(const std::string& relation, const std::string& from, const std::string& to);

  [[nodiscard]] std::vector<std::string> relations() const;
  // In the order in which they first came into it.
  [[nodiscard]] std::vector<std::string> members(const std::string& relation) const;
  [[nodiscard]] bool holds(std::string_view relation, const std::string& from,
                           const std::string& to) const;
  // In the order in which the names first came into the relation.
  [[nodiscard]] std::vector<std::string> related(const std::string& relation,
                                                 const std::string& from) const;
  // The length of the shortest chain between the two, if there is one.
  [[nodiscard]] std::optional<std::size_t> separation(const std::string& relation,
                                                      const std::string& from,
                                                      const std::string& to) const;

 private:
  struct Relation;
  // Two vertices of a relation's graph.
  struct Pair {
    const Relation* relation;
    std::size_t from;
    std::size_t to;
  };

  [[nodiscard]] std::optional<Pair> find(std::string_view relation, const std::string& from,
                                         const std::string& to) const;

  std::map<std::string, std::unique_ptr<Relation>, std::less<>> relations_;
};

}  // namespace conatus::world
