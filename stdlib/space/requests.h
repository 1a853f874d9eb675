// What agents have asked for in this phase. Nothing reads it until they have all settled, so they
// may add to it during a round and still see one state, on any number of threads.
#pragma once

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "conatus/memory_charge.h"
#include "stdlib/space/members.h"

namespace conatus::space {

// A Request has the `slot` of the agent that made it.
template <typename Request>
class Requests {
 public:
  void add(Request request) {
    const std::scoped_lock lock(mutex_);
    if (pending_.size() == most_so_far_) {
      memory_.add((most_so_far_ + 1) * sizeof(Request));
      most_so_far_ += most_so_far_ + 1;
    }
    pending_.push_back(std::move(request));
  }
  [[nodiscard]] bool empty() const { return pending_.empty(); }

  // Those of living agents. Each agent's are in its own order, but agents are in no certain one.
  [[nodiscard]] std::vector<Request> take_unordered(const Members& members) {
    std::erase_if(pending_, [&](const Request& each) { return members.agent_at(each.slot) == 0; });
    return std::exchange(pending_, {});
  }
  // The same, in the order of the slots.
  [[nodiscard]] std::vector<Request> take(const Members& members) {
    std::vector<Request> taken = take_unordered(members);
    if (!std::ranges::is_sorted(taken, {}, &Request::slot))
      std::ranges::stable_sort(taken, {}, &Request::slot);
    return taken;
  }
  // The same, with only the last of each agent.
  [[nodiscard]] std::vector<Request> take_last(const Members& members) {
    std::vector<Request> taken = take(members);
    const auto dropped = std::ranges::unique(taken.rbegin(), taken.rend(), {}, &Request::slot);
    taken.erase(taken.begin(), dropped.begin().base());
    return taken;
  }

  void archive(Archive& state, const Members& members, const auto& is_valid) {
    state(pending_);
    for (const Request& each : pending_)
      state.require(each.slot < members.size() && is_valid(each));
    most_so_far_ = std::max(most_so_far_, pending_.size());
  }

 private:
  std::mutex mutex_;
  std::vector<Request> pending_;
  std::size_t most_so_far_ = 0;
  MemoryCharge memory_{"the list of changes that wait for every agent to settle"};
};

}  // namespace conatus::space
