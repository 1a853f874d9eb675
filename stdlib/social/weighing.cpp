#include "stdlib/social/weighing.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "stdlib/venue/venue.h"
#include "stdlib/world/space.h"

namespace conatus::social {
namespace {

double owes(double received, double done) { return (received + 1) / (done + 1); }

struct Bidder {
  std::size_t rank = 0;
  // The favours that the auctioneer has done it, and has received from it.
  double done = 0;
  double received = 0;
};

using Bidders = absl::flat_hash_map<std::string_view, Bidder>;

Bidder* find_bidder(Bidders& bidders, View name) {
  const auto found = name.kind() == View::Kind::literal ? bidders.find(name.text()) : bidders.end();
  return found != bidders.end() ? &found->second : nullptr;
}

Bidders read_bidders(const std::vector<View>& names, const std::vector<View>& favours) {
  Bidders bidders(names.size());
  for (const View name : names) bidders.try_emplace(name.text(), Bidder{bidders.size()});
  for (const View each : favours) {
    if (!each.is("favours", 3))
      throw Error("expected favours(Other, Done, Received), but got " + each.to_string());
    if (Bidder* other = find_bidder(bidders, each[0]))
      *other = {other->rank, each[1].number(), each[2].number()};
  }
  return bidders;
}

// The internal one and the external one.
std::pair<double, double> weights_of(const Bidder& bidder, const std::string& weighting) {
  const double theirs = owes(bidder.done, bidder.received);
  const double mine = owes(bidder.received, bidder.done);
  if (weighting == "none") return {1, 1};
  return weighting == "printed" ? std::pair(mine, theirs) : std::pair(theirs, mine);
}

View weigh(const Context& caller, Builder& make, const std::vector<View>& bids,
           const std::vector<View>& names, View site, const std::vector<View>& favours,
           const Atom& weighting) {
  struct Entry {
    std::pair<double, std::size_t> place;  // Metres from the site, and rank.
    View bid;
  };
  // An auction of a task that has no site needs no world.
  const world::Scene* scene = site.is("here", 0) ? nullptr : &world::Venue::scene_of(caller);
  const world::Destination destination =
      scene != nullptr ? world::destination_of(*scene, site) : world::Destination();
  Bidders bidders = read_bidders(names, favours);
  std::vector<Entry> entries;
  for (const View bid : bids) {
    if (!bid.is("bid", 5))
      throw Error("expected bid(Bidder, Task, P, I, E), but got " + bid.to_string());
    const Bidder* bidder = find_bidder(bidders, bid[0]);
    if (bidder == nullptr) continue;
    const double metres =
        scene != nullptr ? world::route_length(*scene, scene->position(bid[0]), destination) : 0;
    const auto [internal, external] = weights_of(*bidder, weighting.name);
    entries.push_back({{metres, bidder->rank},
                       make.literal("bid", bid[0], bid[2], bid[3], bid[4], internal, external)});
  }
  std::ranges::stable_sort(entries, {}, &Entry::place);
  std::vector<View> weighed;
  weighed.reserve(entries.size());
  for (const Entry& each : entries) weighed.push_back(each.bid);
  return make.list(weighed);
}

}  // namespace

void install_weighing(Library& library) {
  library.function("social.owes(+Received, +Done)", owes, R"(
      How much an agent owes another, if it has Received that many favours from the other and Done
      that many in return. It is (Received + 1) / (Done + 1).
      > .print(social.owes(3, 1))
      2)");
  library.action("social.weigh(+Bids, +Bidders, +Site, +Favours, +Weighting, -Weighed)", weigh, R"(
      Gives each bid its two weights, and sorts the bids. The bidder that is nearest to Site comes
      first, and ties keep the order of Bidders.
      - Each `bid(Bidder, Task, P, I, E)` becomes
        `bid(Bidder, P, I, E, InternalWeight, ExternalWeight)`. P, I and E are the performance,
        internal and external utilities.
      - Site is an object, a point or `here`. Favours is a list of `favours(Other, Done, Received)`.
      - Weighting is `swapped` for the corrected weights, `printed` for those of the paper, or
        `none`.
      > Bids = [bid(ann, sweep, 1, 0, 0)];
      > social.weigh(Bids, [ann], here, [favours(ann, 1, 0)], swapped, Weighed); .print(Weighed)
      [bid(ann,1,0,0,2,0.5)])",
                 Touches::reads);
}

}  // namespace conatus::social
