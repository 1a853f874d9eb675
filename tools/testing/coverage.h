// Which of the user's plans the tests have used, over any number of systems.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "runtime/agent/program.h"

namespace conatus::engine::testing {

class Coverage {
 public:
  // What one system had and used. Tests themselves and built-in plans do not count.
  void add(const std::set<const Program*>& programs, const std::set<const Plan*>& used);
  [[nodiscard]] std::string report() const;

 private:
  struct Entry {
    std::uint32_t line = 0;
    std::string trigger;
    bool is_used = false;
  };

  void add(const Plan& plan, const std::set<const Plan*>& used);

  std::map<std::pair<std::filesystem::path, std::uint32_t>, Entry> plans_;  // By file and offset.
};

}  // namespace conatus::engine::testing
