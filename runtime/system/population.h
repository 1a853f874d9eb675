// The agents of a system, by name and by age.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "runtime/agent/agent.h"

namespace conatus::engine {

// An agent, and what the scheduler keeps about it.
struct Resident final : Agent {
  using Agent::Agent;

  std::uint64_t number = 0;  // In order of creation.
  Resident* older = nullptr;
  Resident* newer = nullptr;
  Time timer = never;       // Its entry among the system's timers.
  Time instant{};           // The simulated instant in which it last ran.
  std::uint32_t spent = 0;  // Of its allowance for that instant.
  Status status = Status::asleep;
  bool is_scheduled = false;
  bool is_dead = false;
};

class Population {
 public:
  Population() = default;
  Population(const Population&) = delete;
  Population& operator=(const Population&) = delete;
  ~Population();

  // Its name must be free.
  Resident& add(std::unique_ptr<Resident> agent);
  [[nodiscard]] std::unique_ptr<Resident> remove(Resident& agent);

  // `name` is an atom or a string.
  [[nodiscard]] Resident* find(const Term& name) const {
    if (!name.is_atom()) return find_by_text(name);
    const auto found = by_name_.find(name.word());
    return found != by_name_.end() ? found->second : find_by_text(name);
  }
  // `wanted`, or that with a number if it is taken.
  [[nodiscard]] Term free_name(std::string_view wanted);

  [[nodiscard]] Resident* oldest() const { return oldest_; }
  [[nodiscard]] std::size_t size() const { return by_name_.size(); }
  [[nodiscard]] std::uint64_t ever_created() const { return last_number_; }

 private:
  [[nodiscard]] Resident* find_by_text(const Term& name) const;

  absl::flat_hash_map<Word, Resident*> by_name_;
  absl::flat_hash_map<Word, std::uint64_t>
      last_suffix_;  // By the name of the living agent that clashed.
  Resident* oldest_ = nullptr;
  Resident* newest_ = nullptr;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
