// The agents of a system, by name and by age.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "runtime/agent/agent.h"

namespace conatus::engine {

// An agent whose mind is here.
struct Resident final : Agent, pool::Pooled {
  using Agent::Agent;

  Resident* older = nullptr;
  Resident* newer = nullptr;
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
  // The same for one that is away, which it does not own.
  Member& enter(Member& member);
  void strike(const Member& member);

  // `name` is an atom or a string.
  [[nodiscard]] Member* find_member(const Term& name) const {
    if (!name.is_atom()) return find_by_text(name);
    const auto found = by_name_.find(name.word());
    return found != by_name_.end() ? found->second : find_by_text(name);
  }
  // Null for one that is away, too.
  [[nodiscard]] Resident* find(const Term& name) const {
    Member* found = find_member(name);
    return found != nullptr && !found->is_remote ? static_cast<Resident*>(found) : nullptr;
  }
  // `wanted`, or that with a number if it is taken.
  [[nodiscard]] Term free_name(std::string_view wanted);

  // Of those that are here.
  [[nodiscard]] Resident* oldest() const { return oldest_; }
  [[nodiscard]] std::size_t size() const { return by_name_.size(); }
  [[nodiscard]] std::uint64_t ever_created() const { return last_number_; }

 private:
  [[nodiscard]] Member* find_by_text(const Term& name) const;

  absl::flat_hash_map<Word, Member*> by_name_;
  absl::flat_hash_map<Word, std::uint64_t>
      last_suffix_;  // By the name of the living agent that clashed.
  Resident* oldest_ = nullptr;
  Resident* newest_ = nullptr;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
