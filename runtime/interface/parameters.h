// The parameters that a project declares, and their values in this run.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conatus/value.h"

namespace conatus::engine {

// Whatever it refuses, it throws as an Error.
class Parameters {
 public:
  // `domain` is range(Least, Most), whole(Least, Most), or a list of the values allowed. A value
  // that was set earlier stays, if it fits.
  void declare(const std::string& name, const Value& usual, const std::optional<Value>& domain);
  // A project has declared all of its own. Those that were set under other names are refused and
  // dropped, and so is any later one.
  void end_declarations();
  void set(const std::string& name, const Value& value);
  // NAME=VALUE, from a command line.
  void apply(const std::string& setting);
  // What `text` means for a parameter that exists.
  [[nodiscard]] Value read(const std::string& name, const std::string& text) const;
  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] Value get(const std::string& name) const;
  [[nodiscard]] const std::map<std::string, Value>& all() const { return values_; }

  // For a branch, whose changes do nothing unless something reads them.
  void expect_reading(const std::string& name);
  [[nodiscard]] std::vector<std::string> unread() const;

  // Null if any value of its kind will do.
  [[nodiscard]] const Value* domain(const std::string& name) const {
    const auto found = domains_.find(name);
    return found != domains_.end() ? &found->second : nullptr;
  }

 private:
  template <typename>
  friend struct Layout;

  void check(const std::string& name, const Value& value) const;

  std::map<std::string, Value> usual_values_;  // Of those that are declared.
  std::map<std::string, Value> values_;
  std::map<std::string, Value> domains_;
  std::map<std::string, std::shared_ptr<std::atomic<bool>>> is_read_;  // Any thread may read one.
  bool has_project_ = false;
};

}  // namespace conatus::engine
