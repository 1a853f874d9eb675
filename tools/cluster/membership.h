// Who is alive, and on which rank. Every rank keeps the same list.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <vector>

#include "runtime/system/population.h"
#include "tools/cluster/job.h"
#include "tools/cluster/placement.h"

namespace conatus::engine::cluster {

[[nodiscard]] inline const RemoteAgent& as_remote(const Member& member) {
  return static_cast<const RemoteAgent&>(member);
}

class Membership : public Replication {
 public:
  explicit Membership(const Job& job) : rank_(job.rank()), placement_(job.size()) {}

  void expect(const std::vector<syntax::AgentDeclaration>& declarations) final {
    placement_.expect(declarations);
  }
  [[nodiscard]] std::optional<int> place(bool stays_here) final;
  void check_travel(const Term& term, const Member& receiver) const final;
  void joined(Member& member, std::string_view /*wanted_name*/,
              const Program& /*program*/) override {
    members_.emplace(member.number, &member);
  }
  void left(Member& member) override { placement_.remove(home_of(member)); }
  void forget(const Member& member) override { members_.erase(member.number); }

  // Overrules the placement, for the next agent.
  void send_next_to(int rank) { next_home_ = rank; }
  // The dead are found until they are freed.
  [[nodiscard]] Member& at(std::uint64_t number) const { return *members_.at(number); }
  [[nodiscard]] int home_of(const Member& member) const {
    return member.is_remote ? as_remote(member).rank : rank_;
  }
  [[nodiscard]] std::uint64_t count_here() const { return placement_.count(rank_); }

 private:
  int rank_;
  Placement placement_;
  std::optional<int> next_home_;
  absl::flat_hash_map<std::uint64_t, Member*> members_;
};

}  // namespace conatus::engine::cluster
