#include "tools/cluster/membership.h"

#include <fmt/format.h>

#include "runtime/term/print.h"
#include "tools/cluster/terms.h"

namespace conatus::engine::cluster {

Membership::~Membership() {
  for (const auto& [number, member] : members_) {
    if (member->is_remote) delete static_cast<RemoteAgent*>(member);
  }
}

Member* Membership::place(const Term& name, bool stays_here) {
  if (!next_home_) next_home_ = stays_here ? rank_ : placement_.next();
  const int home = std::exchange(next_home_, std::nullopt).value_or(rank_);
  placement_.add(home);
  return home == rank_ ? nullptr : new RemoteAgent(name, home);
}

void Membership::add(Member& member) {
  members_.emplace_hint(members_.end(), member.number, &member);
}

void Membership::remove(Member& member) {
  placement_.remove(home_of(member));
  dead_.push_back(&member);
}

void Membership::bury() {
  for (Member* member : dead_) {
    members_.erase(member->number);
    if (member->is_remote) delete static_cast<RemoteAgent*>(member);
  }
  dead_.clear();
}

void Membership::for_each(absl::FunctionRef<void(Member&)> visit) const {
  for (const auto& [number, member] : members_) {
    if (!member->is_dead) visit(*member);
  }
}

void Membership::check_travel(const Term& term, const Member& receiver) const {
  const Term object = find_host_object(term, [](const Term& /*object*/) { return true; });
  if (object.is_empty()) return;
  throw ActionError(
      "wrong_arguments",
      fmt::format(
          "{} is a host object, and cannot travel from rank {} to {} on rank {}; send plain "
          "terms, or pin both ends to one rank with `at`",
          abridged(object), rank_, receiver.name().text(), home_of(receiver)));
}

}  // namespace conatus::engine::cluster
