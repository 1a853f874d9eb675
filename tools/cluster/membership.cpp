#include "tools/cluster/membership.h"

#include <fmt/format.h>

#include "runtime/term/print.h"
#include "stdlib/codec/terms.h"

namespace conatus::engine::cluster {

std::optional<int> Membership::place(bool stays_here) {
  if (!next_home_) next_home_ = stays_here ? rank_ : placement_.next();
  const int home = std::exchange(next_home_, std::nullopt).value_or(rank_);
  placement_.add(home);
  return home == rank_ ? std::nullopt : std::optional(home);
}

void Membership::check_travel(const Term& term, const Member& receiver) const {
  const Term object = codec::find_host_object(term, [](const Term& /*object*/) { return true; });
  if (object.is_empty()) return;
  throw ActionError(
      "wrong_arguments",
      fmt::format(
          "{} is a host object, and cannot travel from rank {} to {} on rank {}; send plain "
          "terms, or pin both ends to one rank with `at`",
          abridged(object), rank_, receiver.name().text(), home_of(receiver)));
}

}  // namespace conatus::engine::cluster
