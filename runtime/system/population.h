// The agents of a system, by name and by age.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <bit>
#include <cstdint>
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
  void free_dead();

  // `name` is an atom or a string.
  [[nodiscard, gnu::always_inline]] Member* find(const Term& name) const {
    const auto found = by_name_.find(name.word());
    return found != by_name_.end() ? found->second : find_by_text(name);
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
  // Every message looks up its receiver, and an atom's address needs little mixing.
  struct NameHash {
    std::size_t operator()(Word name) const { return std::rotl(name * 0x9E3779B97F4A7C15U, 32); }
  };

  [[nodiscard]] Member* find_by_text(const Term& name) const;
  [[nodiscard]] Term free_name(std::string_view wanted);
  void tell_environment(Member& member, const Program& program,
                        void (EnvironmentPort::*news)(Agent&));

  Host* host_;
  Programs* programs_;
  const Ports* ports_;
  const SystemOptions* options_;
  absl::flat_hash_map<Word, Member*, NameHash> by_name_;
  // By the name of the living agent that clashed.
  absl::flat_hash_map<Word, std::uint64_t> last_suffix_;
  Member* oldest_ = nullptr;
  Member* newest_ = nullptr;
  std::vector<Member*> dead_;
  std::uint64_t last_number_ = 0;
};

}  // namespace conatus::engine
