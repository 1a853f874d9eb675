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
struct RemoteAgent : Member {
  RemoteAgent(Term name, int home) : Member(std::move(name)), rank(home) { is_remote = true; }

  int rank;
  std::uint32_t turn = 0;  // On rank 0, its place among the reports of its last round.
};

[[nodiscard]] inline const RemoteAgent& as_remote(const Member& member) {
  return static_cast<const RemoteAgent&>(member);
}

class Membership {
 public:
  explicit Membership(const Job& job) : rank_(job.rank()), placement_(job.size()) {}
  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;
  ~Membership();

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
    return member.is_remote ? as_remote(member).rank : rank_;
  }
  [[nodiscard]] const std::vector<Member*>& dead() const { return dead_; }
  void for_each(absl::FunctionRef<void(Member&)> visit) const;
  void check_travel(const Term& term, const Member& receiver) const;

 private:
  int rank_;
  Placement placement_;
  std::optional<int> next_home_;
  absl::btree_map<std::uint64_t, Member*> members_;  // It owns the remote agents.
  std::vector<Member*> dead_;
};

// The part of either port that the membership answers.
template <typename Port>
class WithMembership : public Port {
 public:
  explicit WithMembership(const Job& job) : membership_(job) {}

  void expect(const std::vector<syntax::AgentDeclaration>& declarations) final {
    membership_.placement().expect(declarations);
  }
  [[nodiscard]] Member* place(const Term& name, bool stays_here) final {
    return membership_.place(name, stays_here);
  }
  void for_each_member(absl::FunctionRef<void(Member&)> visit) const final {
    membership_.for_each(visit);
  }
  void check_travel(const Term& term, const Member& receiver) const final {
    membership_.check_travel(term, receiver);
  }
  [[nodiscard]] Membership& membership() { return membership_; }

 private:
  Membership membership_;
};

}  // namespace conatus::engine::cluster
