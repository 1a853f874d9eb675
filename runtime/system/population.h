// The agents of a system, by name and by age.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <vector>

#include "runtime/system/options.h"
#include "runtime/system/ports.h"
#include "runtime/system/programs.h"

namespace conatus::engine {

// All that a rank holds of an agent on another.
struct RemoteAgent : Member {
  RemoteAgent(Term name, int home) : Member(std::move(name)), rank(home) { is_remote = true; }

  int rank;
  std::uint32_t turn = 0;  // On rank 0, its place among the reports of its last round.
};

// Null for a remote agent, and for none.
[[nodiscard]] inline Agent* as_local(Member* member) {
  return member != nullptr && !member->is_remote ? static_cast<Agent*>(member) : nullptr;
}

// From older to newer.
struct MemberIterator {
  using value_type = Member;
  using difference_type = std::ptrdiff_t;

  Member& operator*() const { return *member; }
  MemberIterator& operator++() { return *this = {member->newer}; }
  MemberIterator operator++(int) { return std::exchange(*this, {member->newer}); }
  bool operator==(const MemberIterator&) const = default;

  Member* member = nullptr;
};

class Population {
 public:
  Population(Host& host, Programs& programs, const Ports& ports, const SystemOptions& options)
      : host_(&host), programs_(&programs), ports_(&ports), options_(&options) {}
  Population(const Population&) = delete;
  Population& operator=(const Population&) = delete;
  ~Population();

  // Throws LimitError.
  void require_room(std::uint64_t count) const;
  // The name gets a number if it is taken.
  Member& create(std::string_view name, const Program& program, const AgentOptions& options,
                 bool stays_here, bool is_initial);
  // It stays in memory until free_dead().
  void remove(Member& member);
  [[nodiscard]] bool has_dead() const { return !dead_.empty(); }
  [[nodiscard]] const std::vector<Member*>& dead() const { return dead_; }
  void free_dead();

  // `name` is an atom or a string.
  [[nodiscard, gnu::always_inline]] Member* find(const Term& name) const {
    Member* cached = cache_[cache_index(name)];
    return cached != nullptr && cached->name().is(name) ? cached : look_up(name);
  }
  // Null if no living agent has that number. Not during a round.
  [[nodiscard]] Member* find_numbered(std::uint64_t number) const {
    if (!by_number_) index_numbers();
    const auto found = by_number_->find(number);  // NOLINT(*-optional-access): it is set by now.
    return found != by_number_->end() ? found->second : nullptr;  // NOLINT(*-optional-access)
  }
  // Oldest first. The second leaves out those on other ranks.
  [[nodiscard]] std::ranges::subrange<MemberIterator> members() const {
    return {MemberIterator{oldest_}, MemberIterator()};
  }
  [[nodiscard]] auto agents() const {
    return members() | std::views::filter([](const Member& each) { return !each.is_remote; }) |
           std::views::transform([](Member& each) -> Agent& { return static_cast<Agent&>(each); });
  }
  [[nodiscard]] std::size_t size() const { return by_name_.size(); }
  [[nodiscard]] std::uint64_t ever_created() const { return last_number_; }

 private:
  template <typename>
  friend struct Layout;

  static constexpr unsigned cache_bits = 12;

  [[nodiscard]] static std::size_t cache_index(const Term& name) {
    return (name.word() * 0x9E3779B97F4A7C15U) >> (64U - cache_bits);
  }
  // As the newest.
  void link(Member& member);
  void index_numbers() const;
  [[nodiscard]] Member* look_up(const Term& name) const;
  [[nodiscard]] Term free_name(std::string_view wanted);
  void tell_environment(Member& member, const Program& program,
                        void (EnvironmentPort::*news)(Agent&));

  Host* host_;
  Programs* programs_;
  const Ports* ports_;
  const SystemOptions* options_;
  absl::flat_hash_map<Word, Member*> by_name_;
  // Kept from its first use on.
  mutable std::optional<absl::flat_hash_map<std::uint64_t, Member*>> by_number_;
  // Every message needs its receiver, and this is three times as fast as the table. Each entry has
  // the newest agent that falls on it, so rounds only read it.
  std::array<Member*, std::size_t{1} << cache_bits> cache_{};
  // By the name of the living agent that clashed.
  absl::flat_hash_map<Word, std::uint64_t> last_suffix_;
  Member* oldest_ = nullptr;
  Member* newest_ = nullptr;
  std::vector<Member*> dead_;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
