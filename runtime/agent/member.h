// An agent as the scheduler and other agents know it, wherever its mind is.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>

#include "runtime/term/term.h"

namespace conatus::engine {

// Since the start of the run.
using Time = std::chrono::nanoseconds;
inline constexpr Time never = Time::max();

// It is an Agent unless it is away. Only the system changes it.
class Member {
 public:
  enum class Status : std::uint8_t { asleep, busy, needs_serial };

  explicit Member(Term name) : name_(std::move(name)) {}

  [[nodiscard]] const Term& name() const { return name_; }

  std::uint64_t number = 0;   // In order of creation.
  Time alarm = never;         // Its entry among the system's timers.
  Time instant{};             // The simulated instant in which it last ran.
  std::uint32_t spent = 0;    // Of its allowance for that instant.
  std::uint32_t backlog = 0;  // After its last turn, with the mail that has come since.
  Status status = Status::asleep;
  bool is_scheduled = false;
  bool is_full = false;  // Its backlog is at the limit. This stays as it is during a round.
  bool is_dead = false;
  bool is_away = false;  // Its mind is on another rank.

 private:
  Term name_;
};

}  // namespace conatus::engine
