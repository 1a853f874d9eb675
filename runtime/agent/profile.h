// Time and counts by plan and by rule.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/agent/monitor.h"

namespace conatus::engine {

// One thread's. Time goes to whichever code was entered last, so it excludes what that code calls.
class Profile final : public Subscriber {
 public:
  struct Row {
    std::string name;
    syntax::Span span;
    std::uint64_t tried = 0;  // Its trigger or head was compared.
    std::uint64_t used = 0;   // A plan was selected, or a rule's head matched.
    std::uint64_t steps = 0;  // Formulas of a plan's body that ran.
    std::chrono::nanoseconds time{};
  };

  void before_trying(const Code& code) override;
  void after_rule_head(const Rule& rule) override;
  void after_return(const Code* code) override;
  void after_selection(Agent& agent, const Plan* plan) override;
  void before_step(Agent& agent, const Intention& intention) override;

  // Longest first.
  [[nodiscard]] static std::vector<Row> merge(const std::vector<const Profile*>& profiles);
  [[nodiscard]] static std::vector<Row> merge(const std::vector<Row>& parts);

 private:
  Row& enter(const Code& code);
  void return_to(std::size_t row);

  std::vector<Row> rows_ = {{}};  // The first takes the time between entries.
  absl::flat_hash_map<std::pair<const syntax::SourceFile*, Word>, std::size_t> row_numbers_;
  std::size_t current_ = 0;
  std::chrono::steady_clock::time_point since_;
};

}  // namespace conatus::engine
