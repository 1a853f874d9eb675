// The messages that each agent has sent and received.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/agent/time.h"

namespace conatus::engine::viewer {

// When it is full, those with most lose their oldest, so no chatter pushes out a quiet agent's.
class MessageLog {
 public:
  struct Party {
    std::uint64_t id = 0;  // Zero for a sender that is no agent.
    std::string label;
  };

  struct Letter {
    Time time;
    Party sender;
    Party receiver;
    std::string performative;
    std::string content;
    std::uint64_t number = 0;  // Among all of the run's, from 1.
  };

  struct Correspondence {
    std::vector<std::shared_ptr<const Letter>> letters;  // Oldest first.
    std::size_t dropped = 0;
    std::size_t bytes = 0;
  };

  // It takes the place of those with its number or a later one, which are of an abandoned future.
  void add(Letter letter);
  void forget(std::uint64_t agent);
  [[nodiscard]] const Correspondence& of(std::uint64_t agent) const;
  // Those that are kept of the `count` letters up to the number `last`, oldest first.
  [[nodiscard]] std::vector<const Letter*> latest(std::uint64_t last, std::uint64_t count) const;

 private:
  void halve_longest();
  void cut_from(std::uint64_t number);

  std::map<std::uint64_t, Correspondence> by_agent_;
  std::size_t bytes_ = 0;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine::viewer
