// Who is alive, and on which rank. Every rank keeps the same one.
#pragma once

#include <absl/container/btree_map.h>

#include <optional>
#include <vector>

#include "runtime/system/ranks.h"
#include "tools/cluster/job.h"
#include "tools/cluster/placement.h"

namespace conatus::engine::cluster {

// All that a rank holds of an agent on another.
struct StandIn : Member {
  StandIn(Term name, int home) : Member(std::move(name)), rank(home) { is_away = true; }

  int rank;
  std::uint32_t turn = 0;  // On rank 0, its place among the reports of its last round.
};

[[nodiscard]] inline const StandIn& stand_in(const Member& member) {
  return static_cast<const StandIn&>(member);
}

class Roster {
 public:
  explicit Roster(const Job& job) : rank_(job.rank()), placement_(job.size()) {}
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;
  ~Roster();

  [[nodiscard]] Placement& placement() { return placement_; }
  // Overrules the placement, for the next agent.
  void send_next_to(int rank) { next_home_ = rank; }
  [[nodiscard]] Member* place(const Term& name, bool stays_here);
  void add(Member& member);
  void remove(Member& member);
  void bury();

  // The dead are found until they are buried.
  [[nodiscard]] Member& at(std::uint64_t number) const { return *members_.at(number); }
  [[nodiscard]] int home_of(const Member& member) const {
    return member.is_away ? stand_in(member).rank : rank_;
  }
  [[nodiscard]] const std::vector<Member*>& dead() const { return dead_; }
  void for_each(absl::FunctionRef<void(Member&)> visit) const;
  void check_travel(const Term& term, const Member& receiver) const;

 private:
  int rank_;
  Placement placement_;
  std::optional<int> next_home_;
  absl::btree_map<std::uint64_t, Member*> members_;  // It owns the stand-ins.
  std::vector<Member*> dead_;
};

// The part of either port that the roster answers.
template <typename Port>
class WithRoster : public Port {
 public:
  explicit WithRoster(const Job& job) : roster_(job) {}

  void expect(const std::vector<syntax::AgentDeclaration>& declarations) final {
    roster_.placement().expect(declarations);
  }
  [[nodiscard]] Member* place(const Term& name, bool stays_here) final {
    return roster_.place(name, stays_here);
  }
  void for_each_member(absl::FunctionRef<void(Member&)> visit) const final {
    roster_.for_each(visit);
  }
  void check_travel(const Term& term, const Member& receiver) const final {
    roster_.check_travel(term, receiver);
  }
  [[nodiscard]] Roster& roster() { return roster_; }

 private:
  Roster roster_;
};

}  // namespace conatus::engine::cluster
