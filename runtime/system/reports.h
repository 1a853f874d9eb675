// Passes what agents print, and their problems, to the observer. It keeps a loop from filling the
// screen with one problem, and counts what it holds back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/system/ports.h"

namespace conatus::engine {

class Reports {
 public:
  explicit Reports(const Ports& ports) : ports_(&ports) {}

  void commit(const Member& agent, const Output& output);
  // Reports the problems in its output at once, but for the first `earlier` entries.
  void commit_problems(Agent& agent, std::size_t earlier);
  // Gives whether it was shown.
  bool report(const syntax::Diagnostic& problem, std::string_view agent = "");
  // How many more may be shown there.
  [[nodiscard]] std::size_t room_at(const ProblemPlace& place) const;
  void count_shown(const syntax::Diagnostic& problem);
  // Says how many problems were held back since the last call, and where.
  void summarise();
  // So that each place is shown afresh.
  void forget_shown() { shown_.clear(); }

  [[nodiscard]] std::uint64_t unhandled_failures() const { return unhandled_failures_; }
  // Those of them that were held back.
  [[nodiscard]] std::uint64_t unexplained_failures() const { return unexplained_failures_; }

 private:
  template <typename>
  friend struct Layout;

  struct Held {
    std::string first;  // Its place and message.
    std::uint64_t count = 0;
  };

  void hold_back(const syntax::Diagnostic& problem, std::uint64_t count);

  const Ports* ports_;
  std::map<ProblemPlace, std::size_t> shown_;
  std::vector<Held> held_;  // In the order in which they first arose.
  std::map<ProblemPlace, std::size_t> held_indexes_;
  std::uint64_t held_elsewhere_ = 0;
  std::uint64_t unhandled_failures_ = 0;
  std::uint64_t unexplained_failures_ = 0;
};

}  // namespace conatus::engine
