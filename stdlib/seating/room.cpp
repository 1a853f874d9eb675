#include "stdlib/seating/room.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "stdlib/seating/names.h"

namespace conatus::seating {
namespace {

void check_members(const Value& party, const std::vector<std::string>& members,
                   const std::string& agent) {
  if (members.size() > most_seats)
    throw Error(fmt::format("a party may have {} members", most_seats));
  std::set<std::string> seen;
  for (const std::string& member : members) {
    if (!seen.insert(member).second)
      throw Error(fmt::format("party {} lists {} twice", party.to_string(), member));
  }
  if (!seen.contains(agent))
    throw Error(fmt::format("the members of party {} must include {}", party.to_string(), agent));
}

bool has_priority(const Party* left, const Party* right) {
  if (left->entered != right->entered) return left->entered < right->entered;
  return comes_before(left->name, right->name);
}

}  // namespace

Room::Room(const Property& description) {
  std::vector<std::string_view> keys = Layout::keys();
  std::ranges::copy(Settings::keys(), std::back_inserter(keys));
  description.allow_only(keys);
  layout_ = Layout::read(description);
  settings_ = settings_.with(description);
}

void Room::configure(const Property& changes) {
  changes.allow_only(Settings::keys());
  settings_ = settings_.with(changes);
}

std::vector<Sitter> Room::sitters() const {
  std::vector<Sitter> all;
  for (const auto& [key, party] : parties_) {
    for (const Member& member : party.members) {
      if (party.table && member.chair)
        all.push_back({&party, &member, *party.table, *member.chair});
    }
  }
  return all;
}

std::vector<Occupancy> Room::occupancy(double now) const {
  std::vector<Occupancy> tables(layout_.tables.size());
  for (const auto& [key, party] : parties_) {
    if (party.table) tables[*party.table].places += party.places(now);
  }
  for (const Sitter& sitter : sitters())
    tables[sitter.table].sitters.push_back(sitter.member->name);
  return tables;
}

Survey Room::survey(const Party& party, double now) const {
  return {layout_, settings_, occupancy(now), party.people(), party.size()};
}

std::pair<Party*, Member*> Room::enter(const Value& name, const std::vector<std::string>& members,
                                       const std::string& agent, Person person, double now) {
  check_members(name, members, agent);
  Party newcomers{name, {}, now};
  for (const std::string& each : members) newcomers.members.push_back({each});
  Party& party = parties_.try_emplace(name.to_source(), std::move(newcomers)).first->second;
  if (!std::ranges::is_permutation(party.members, members, {}, &Member::name)) {
    throw Error(fmt::format("party {} is already in the room, with other members than [{}]",
                            name.to_string(), fmt::join(members, ",")));
  }
  Member& member = *std::ranges::find(party.members, agent, &Member::name);
  member.presence = Member::Presence::present;
  member.person = std::move(person);
  // One who comes after the choice gets a place if the party still has the table, and it has room.
  if (party.table && party.places(now) > 0) {
    const std::size_t seats = layout_.tables[*party.table].chairs.size();
    if (member.has_place(now) || occupancy(now)[*party.table].places < seats)
      keep_place(member, now);
  }
  return {&party, &member};
}

void Room::leave(Party& party, Member& member) {
  member = {member.name, Member::Presence::gone};
  if (party.convener == &member) {
    party.convener = nullptr;
    party.claim.reset();
  }
  if (std::ranges::none_of(party.members, &Member::is_present))
    parties_.erase(party.name.to_source());
}

void Room::settle_claims(double now) {
  std::vector<Party*> claimants;
  for (auto& [key, party] : parties_) {
    if (party.claim) claimants.push_back(&party);
  }
  std::ranges::sort(claimants, has_priority);
  for (Party* party : claimants) {
    const std::optional<std::size_t> table = std::exchange(party->claim, std::nullopt);
    if (!table || !survey(*party, now).is_eligible(*table)) continue;
    party->table = table;
    for (Member& member : party->members) {
      if (member.presence != Member::Presence::gone) keep_place(member, now);
    }
  }
}

void Room::keep_place(Member& member, double now) const {
  member.kept_until = now + milliseconds(settings_.holding_time);
}

const Chair* Room::take_chair(const Party& party, Member& member, Point from, double now) const {
  if (!party.table || !member.has_place(now)) return nullptr;
  const std::vector<Chair>& chairs = layout_.tables[*party.table].chairs;
  std::set<std::size_t> taken;
  std::vector<Point> strangers;
  for (const Sitter& sitter : sitters()) {
    if (sitter.member == &member) return &chairs[sitter.chair];
    if (sitter.table == *party.table) taken.insert(sitter.chair);
    if (sitter.party != &party && !member.person.friends.contains(sitter.member->name))
      strangers.push_back(layout_.tables[sitter.table].chairs[sitter.chair].position);
  }
  const auto drawbacks = [&](std::size_t chair) {
    const Point at = chairs[chair].position;
    const bool is_crowded =
        settings_.is_extended() && std::ranges::any_of(strangers, [&](Point stranger) {
          return distance(at, stranger) < settings_.personal_space - rounding;
        });
    return std::tuple(taken.contains(chair), is_crowded, distance(at, from));
  };
  // A place was kept, so some chair is free.
  std::size_t best = 0;
  for (std::size_t chair = 1; chair < chairs.size(); ++chair) {
    if (drawbacks(chair) < drawbacks(best)) best = chair;
  }
  member.chair = best;
  return &chairs[best];
}

Party* Room::find_party(const Value& name) {
  const auto found = parties_.find(name.to_source());
  return found != parties_.end() ? &found->second : nullptr;
}

void Room::archive(Archive& state) {
  state.version(1);
  state(layout_, settings_, parties_);
  const std::vector<Table>& tables = layout_.tables;
  for (const auto& [key, party] : parties_) {
    state.require(key == party.name.to_source() && (!party.claim || *party.claim < tables.size()) &&
                  (!party.table || *party.table < tables.size()));
    const std::size_t chairs = party.table ? tables[*party.table].chairs.size() : 0;
    for (const Member& member : party.members)
      state.require(!member.chair || *member.chair < chairs);
  }
}

}  // namespace conatus::seating
