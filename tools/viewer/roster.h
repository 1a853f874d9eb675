// Every agent that the page can show: the living, and the killed as they were at the end.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "runtime/system/population.h"
#include "tools/inspect/mind.h"

namespace conatus::engine::viewer {

class Roster {
 public:
  // It is text, since terms would count as the run's memory and keep its objects alive.
  struct LastState {
    Time time;
    std::vector<inspect::BeliefView> beliefs;
    std::string activity;  // As JSON.
  };

  struct Entry {
    std::uint64_t id = 0;
    std::string name;
    std::uint64_t ordinal = 1;  // Among those that have had its name.
    std::string role;
    Agent* agent = nullptr;  // Null once it is killed.
    LastState last;          // It may be of a future that the run has gone back from.

    // Such as "waiter", and "waiter (2)" for the next of that name.
    [[nodiscard]] std::string label() const;
  };

  void add(Agent& agent);
  // Gives the ids of those killed earlier that had to be forgotten to make room.
  [[nodiscard]] std::vector<std::uint64_t> retire(const Agent& agent, LastState last);
  // The run has gone back or ahead. Those that are yet to join stay out of sight until they do.
  void rewind(const Population& population);

  // These give null if there is none.
  [[nodiscard]] const Entry* find(std::uint64_t id) const;
  [[nodiscard]] const Entry* latest_named(std::string_view name) const;
  // Those whose label holds the text, in either case. Those of just that name come first, then the
  // living, then the latest killed.
  [[nodiscard]] inspect::Excerpt<const Entry*> search(const std::string& text,
                                                      std::size_t limit) const;

 private:
  std::map<std::uint64_t, Entry> entries_;
  std::map<std::string, std::uint64_t, std::less<>> latest_ids_;
  std::deque<std::uint64_t> killed_;
  std::size_t killed_bytes_ = 0;
  std::uint64_t last_id_ = 0;
};

}  // namespace conatus::engine::viewer
