// One artifact's observable properties, with the changes that observers have yet to see.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conatus/artifact.h"

namespace conatus::stdlib::artifacts {

class Properties {
 public:
  using Id = ArtifactContext::PropertyId;

  // An update has both, even if they are equal.
  struct Change {
    Id id;
    std::optional<Value> before;
    std::optional<Value> after;
  };

  // These throw Error for what is no literal, or no property's id.
  Id define(Value property);
  void update(Id id, Value property);
  void remove(Id id);
  [[nodiscard]] const Value& get(Id id) const;
  [[nodiscard]] std::optional<Id> find(std::string_view name) const;

  // Gives the updates, then the additions and then the removals, as CArtAgO orders them.
  [[nodiscard]] std::vector<Change> commit();
  void roll_back();
  // As they were at the last commit, oldest first, each as its addition.
  [[nodiscard]] std::vector<Change> committed() const;

  void archive(Archive& state);

 private:
  struct Property {
    Value value = 0.0;
    std::optional<Value> committed;
    bool is_updated = false;
    bool is_removed = false;

    void archive(Archive& state) { state(value, committed, is_updated, is_removed); }
  };

  std::map<Id, Property> all_;
  std::set<std::pair<std::string, Id>> by_name_;  // Without those that are removed.
  std::vector<Id> updated_;
  std::vector<Id> added_;
  std::vector<Id> removed_;
  Id last_id_ = 0;
};

}  // namespace conatus::stdlib::artifacts
