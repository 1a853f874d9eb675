// Keeps a loop from filling the screen with one problem, and counts what it holds back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/agent/host.h"

namespace conatus::engine {

class ProblemCounts {
 public:
  // How many more may be shown there.
  [[nodiscard]] std::size_t room_at(const ProblemPlace& place) const;
  void count_shown(const ProblemPlace& place) { ++shown_[place]; }
  void hold_back(const syntax::Diagnostic& problem, std::uint64_t count);
  // How many were held back at each place since the last call. Nothing if none were.
  [[nodiscard]] std::optional<syntax::Diagnostic> take_summary();
  // So that each place is shown afresh.
  void forget_shown() { shown_.clear(); }

 private:
  struct Held {
    std::string first;  // Its place and message.
    std::uint64_t count = 0;
  };

  std::map<ProblemPlace, std::size_t> shown_;
  std::vector<Held> held_;  // In the order in which they first arose.
  std::map<ProblemPlace, std::size_t> held_indexes_;
  std::uint64_t held_elsewhere_ = 0;
};

}  // namespace conatus::engine
