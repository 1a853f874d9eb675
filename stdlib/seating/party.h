// People who choose a table together. One person alone is a party too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "stdlib/seating/person.h"
#include "stdlib/seating/settings.h"

namespace conatus::seating {

// Times are milliseconds on the run's clock.
struct Member {
  enum class Presence : std::uint8_t { expected, present, gone };

  std::string name;
  Presence presence = Presence::expected;
  Person person;
  // Until then, some chair at the party's table is kept for it.
  double kept_until = -std::numeric_limits<double>::infinity();
  std::optional<std::size_t> chair;

  [[nodiscard]] bool is_present() const { return presence == Presence::present; }
  [[nodiscard]] bool has_place(double now) const { return chair || now <= kept_until; }
  void archive(Archive& state);
};

struct Party {
  Value name = 0;
  std::vector<Member> members;
  double entered = 0;
  // The member that keeps time, counts the votes and claims the table.
  const Member* convener = nullptr;
  bool has_convened = false;
  std::optional<std::size_t> claim;
  std::optional<std::size_t> table;
  std::optional<double> waiting_since;  // Counted from its entry.
  bool has_drawn_attention = false;
  bool has_given_up = false;

  // Those that are still expected count, since they will need chairs.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::size_t places(double now) const;
  [[nodiscard]] bool is_choosing() const { return !table && !has_given_up; }
  // Those that are present.
  [[nodiscard]] std::vector<const Person*> people() const;
  // By falling dominance. The convener stays first even if a more dominant member comes late.
  [[nodiscard]] std::vector<const Member*> speakers() const;
  [[nodiscard]] bool has_leader(const Settings& settings) const;
  // The seconds that it may take before it draws attention.
  [[nodiscard]] double limit(const Settings& settings) const;
  // The share of its own best value that a member asks of a proposal in `round`, from 1.
  [[nodiscard]] double threshold(const Settings& settings, std::uint64_t round) const;

  // The size of `members` for null.
  [[nodiscard]] std::size_t place_of(const Member* member) const {
    return member != nullptr ? static_cast<std::size_t>(member - members.data()) : members.size();
  }
  void archive(Archive& state);
};

}  // namespace conatus::seating
