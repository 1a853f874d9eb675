// An agent as the scheduler and other agents know it, wherever its mind is.
#pragma once

#include <cstdint>
#include <utility>

#include "runtime/agent/time.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// It is an Agent unless it is remote. Only the system changes it.
class Member : public pool::Pooled {
 public:
  enum class Status : std::uint8_t {
    busy,
    needs_serial,
    asleep,
    polling,   // Asleep, in a loop that changes nothing.
    watching,  // Asleep, in a loop or a condition that reads shared state.
  };

  explicit Member(Term name) : name_(std::move(name)) {}

  [[nodiscard]] const Term& name() const { return name_; }

  Member* older = nullptr;
  Member* newer = nullptr;
  std::uint64_t number = 0;        // In order of creation.
  std::uint64_t instant_work = 0;  // In cycles, since simulated time last moved.
  std::uint32_t instant = 0;       // The number of the instant that `instant_work` is for.
  std::uint32_t turn_work = 0;     // In its last turn.
  Time alarm = never;              // Its entry among the system's timers.
  std::uint32_t backlog = 0;       // After its last turn, with the mail that has come since.
  Status status = Status::asleep;
  bool is_scheduled = false;
  bool is_full = false;  // Its backlog is at the limit. This stays as it is during a round.
  bool is_dead = false;
  bool is_remote = false;  // Its mind is on another rank.

 private:
  Term name_;
};

}  // namespace conatus::engine
