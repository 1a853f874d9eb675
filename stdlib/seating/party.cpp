#include "stdlib/seating/party.h"

#include <algorithm>

namespace conatus::seating {

std::size_t Party::size() const {
  return members.size() - static_cast<std::size_t>(std::ranges::count(
                              members, Member::Presence::gone, &Member::presence));
}

std::size_t Party::places(double now) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(members, [&](const Member& each) { return each.has_place(now); }));
}

std::vector<const Person*> Party::people() const {
  std::vector<const Person*> all;
  for (const Member& member : members) {
    if (member.is_present()) all.push_back(&member.person);
  }
  return all;
}

std::vector<const Member*> Party::speakers() const {
  std::vector<const Member*> all;
  for (const Member& member : members) {
    if (member.presence != Member::Presence::gone) all.push_back(&member);
  }
  std::ranges::sort(all, {}, [&](const Member* each) {
    return std::tuple(each != convener, -each->person.dominance, each - members.data());
  });
  return all;
}

bool Party::has_leader(const Settings& settings) const {
  const std::vector<const Member*> order = speakers();
  if (settings.pattern == Pattern::leader || order.size() == 1) return true;
  const double first = order[0]->person.dominance;
  return first >= settings.leader_dominance - rounding &&
         first - order[1]->person.dominance >= settings.leader_margin - rounding;
}

double Party::limit(const Settings& settings) const {
  return settings.limit_base + (settings.limit_per_member * static_cast<double>(size()));
}

double Party::threshold(const Settings& settings, std::uint64_t round) const {
  const double elapsed = settings.scan_time + (settings.round_time * static_cast<double>(round));
  return 1 - (settings.wear * elapsed / limit(settings));
}

void Member::archive(Archive& state) {
  state(name, presence, person.traits, person.dominance, person.extroversion, person.friends,
        kept_until, chair);
  state.require(presence <= Presence::gone);
}

void Party::archive(Archive& state) {
  state(name, members, entered, has_convened, claim, table, waiting_since, has_drawn_attention,
        has_given_up);
  const std::size_t place = state.pass(place_of(convener));
  convener = place < members.size() ? &members[place] : nullptr;
  state.require(std::ranges::any_of(members, &Member::is_present));
}

}  // namespace conatus::seating
