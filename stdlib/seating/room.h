// A room and the parties in it. Who holds which table is worked out from the parties, so that no
// reservation can outlive one.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "stdlib/seating/layout.h"
#include "stdlib/seating/party.h"
#include "stdlib/seating/survey.h"

namespace conatus::seating {

struct Sitter {
  const Party* party;
  const Member* member;
  std::size_t table;
  std::size_t chair;
};

// Times are milliseconds on the run's clock.
class Room {
 public:
  // To be restored.
  Room() = default;
  explicit Room(const Property& description);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  // Changes nothing if any part is refused.
  void configure(const Property& changes);
  void follow(const Room& old, const Room& now) { settings_.follow(old.settings_, now.settings_); }

  [[nodiscard]] const std::map<std::string, Party>& parties() const { return parties_; }
  // Null if it is not in the room.
  [[nodiscard]] Party* find_party(const Value& name);
  [[nodiscard]] std::vector<Sitter> sitters() const;
  [[nodiscard]] std::vector<Occupancy> occupancy(double now) const;
  [[nodiscard]] Survey survey(const Party& party, double now) const;

  // The first to enter founds the party. Throws Error if `members` is not what the others gave.
  std::pair<Party*, Member*> enter(const Value& name, const std::vector<std::string>& members,
                                   const std::string& agent, Person person, double now);
  // The party ends with the last that is present.
  void leave(Party& party, Member& member);
  // Grants the claims that can be met: first that of the party that entered first.
  void settle_claims(double now);
  // Null if the member's place is no longer kept.
  [[nodiscard]] const Chair* take_chair(const Party& party, Member& member, Point from,
                                        double now) const;

  void archive(Archive& state);

 private:
  void keep_place(Member& member, double now) const;

  Layout layout_;
  Settings settings_;
  std::map<std::string, Party> parties_;
};

}  // namespace conatus::seating
