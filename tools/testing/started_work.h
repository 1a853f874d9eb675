// Tells the intentions that a test has set going from those that were there before it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "runtime/agent/introspection.h"
#include "runtime/system/system.h"

namespace conatus::engine::testing {

class StartedWork {
 public:
  // Just before the test's goal is posted.
  void exclude_present(const System& system) {
    for (Agent& agent : system.population().agents()) {
      for (const Intention* each : agent.intentions().all())
        earlier_.emplace(agent.number, each->id);
      if (!scheduled_events(agent).empty()) earlier_schedulers_.insert(agent.number);
    }
  }

  [[nodiscard]] std::vector<Intention*> intentions_of(const Agent& agent) const {
    std::vector<Intention*> intentions = agent.intentions().all();
    std::erase_if(intentions, [&](const Intention* each) {
      return earlier_.contains({agent.number, each->id});
    });
    return intentions;
  }

  [[nodiscard]] bool waits_for_clock(const System& system) const {
    const auto has_timer = [](const Intention* each) { return each->wait && each->wait->timer; };
    return std::ranges::any_of(system.population().agents(), [&](const Agent& agent) {
      return std::ranges::any_of(intentions_of(agent), has_timer) ||
             (!earlier_schedulers_.contains(agent.number) && !scheduled_events(agent).empty());
    });
  }

 private:
  std::set<std::pair<std::uint64_t, std::uint64_t>> earlier_;  // By agent and intention.
  std::set<std::uint64_t> earlier_schedulers_;                 // Agents with events of .at.
};

}  // namespace conatus::engine::testing
