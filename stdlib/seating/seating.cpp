// The actions for any agent: describing a room, and asking about it.
#include "stdlib/seating/seating.h"

#include <fmt/format.h>

#include <tuple>

#include "stdlib/seating/party_actions.h"
#include "stdlib/seating/rooms.h"

namespace conatus::seating {
namespace {

Room& room_named(Context& caller, const Value& name) { return *caller.system_state<Rooms>()[name]; }

double published_affinity(const Value& traits, const Value& features) {
  const Traits person = read_traits(Property("Traits", traits));
  return affinity(person, Property("Features", features).numbers(feature_names, 0, 1),
                  published_affinities);
}

void open_room(Context& caller, const Value& name, const Value& description) {
  caller.system_state<Rooms>().open(caller, name, description);
}

void configure(Context& caller, const Value& name, const Value& changes) {
  room_named(caller, name).configure(Property::from_terms("room " + name.to_string(), changes));
}

std::optional<Value> setting(Context& caller, const Value& name, const Atom& key) {
  const Room& room = room_named(caller, name);
  const Layout& layout = room.layout();
  if (key.name == "size") return layout.size.term();
  if (key.name == "corner") return layout.corner.term();
  if (key.name == "entrance") return layout.entrance.term();
  if (key.name == "counter")
    return layout.counter ? std::optional(layout.counter->term()) : std::nullopt;
  if (std::optional<Value> found = room.settings().find(key.name)) return found;
  throw Error(fmt::format("unknown key {}; the keys are size, corner, entrance, counter, {}",
                          key.name, fmt::join(Settings::keys(), ", ")));
}

Value rank(Context& caller, const Value& name, const Value& terms, const Value& size) {
  const Room& room = room_named(caller, name);
  const Person person = read_person(terms);
  const Survey survey(room.layout(), room.settings(), room.occupancy(caller.now()), {&person},
                      Property("Size", size).whole(1, most_seats));
  return ranking_term(room.layout(), survey.ranking({&person}));
}

using TableRow = std::tuple<Value, Value, Value, std::vector<Value>>;

AnswerList<TableRow> tables(Context& caller, const Value& name) {
  const Room& room = room_named(caller, name);
  AnswerList<TableRow> rows;
  for (const Table& table : room.layout().tables) {
    const Features features = table.features();
    rows.emplace_back(table.name, table.position.term(),
                      std::vector(features.begin(), features.end()), std::vector<Value>());
  }
  for (const auto& [key, party] : room.parties()) {
    if (party.table && party.places(caller.now()) > 0)
      std::get<std::vector<Value>>(rows[*party.table]).push_back(party.name);
  }
  return rows;
}

using ChairRow = std::tuple<Value, Value, Value, Value>;

AnswerList<ChairRow> chairs(Context& caller, const Value& name) {
  const Room& room = room_named(caller, name);
  AnswerList<ChairRow> rows;
  std::vector<std::size_t> first_rows;
  for (const Table& table : room.layout().tables) {
    first_rows.push_back(rows.size());
    for (const Chair& chair : table.chairs)
      rows.emplace_back(table.name, chair.name, chair.position.term(), Atom{"free"});
  }
  for (const Sitter& sitter : room.sitters()) {
    std::get<3>(rows[first_rows[sitter.table] + sitter.chair]) =
        literal("taken", Atom{sitter.member->name});
  }
  return rows;
}

}  // namespace

void install(Library& library) {
  using enum Touches;
  library.state<Rooms>("seating.rooms");
  library.action("seating.affinity(+Traits, +Features, ?Score)", published_affinity, R"(
      Score says how well a table suits a guest, by the paper's formula.
      - Traits is the guest's `[Privacy, SelfConsciousness, BarLiking]`, or the name of a profile.
      - Features is the table's `[Perimeter, Privacy, Distance, Bar]`.
      > seating.affinity([1, 0.5, 0], [1, 1, 0, 0], Score); .printf("%.3f", Score)
      0.208)",
                 local);
  library.action("seating.open(+Room, +Description)", open_room, R"(
      Makes Room. Description is the name of a TOML file, or a list of terms.
      - The list has `size`, `entrance`, and a `table(Name, Details)` for each table. It may have
        `corner` and `counter`.
      - Details has `position`. It gives the chairs as a `chair(Name, Point)` for each, or as
        `seats` and `radius`. It may have `bar`, `outdoors`, `view`, `access`, `perimeter`,
        `distance` and `privacy`.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.setting(cafe, size, Size); .print(Size)
      [8,6])");
  library.action("seating.configure(+Room, +Settings)", configure, R"(
      Changes Room's settings, given as a list such as [beta(0.2), weather(1)].
      - `pattern` is `dominance`, `leader` or `random`.
      - These take a list of numbers: `privacy_affinity`, `self_affinity`, `bar_affinity` and
        `weights`.
      - These take a number: `exact_fit`, `loose_fit`, `beta`, `friend_weight_alone`,
        `friend_weight_group`, `spacing_range`, `neighbour_range`, `weather`, `personal_space`,
        `leader_dominance`, `leader_margin`, `wear`, `majority`, `speaking_extroversion`,
        `scan_time`, `decision_time`, `round_time`, `limit_base`, `limit_per_member`,
        `waiting_time`, `holding_time`, `glance_time` and `walking_speed`. docs/seating.md
        explains them.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.configure(cafe, [beta(0.5)]); seating.setting(cafe, beta, Beta); .print(Beta)
      0.5)");
  library.action("seating.setting(+Room, +Key, ?Value)", setting, R"(
      Gives the Value of one of Room's settings.
      - Key is a setting of seating.configure, or `size`, `corner`, `entrance` or `counter`.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.setting(cafe, entrance, Point); .print(Point)
      [0,3])",
                 reads);
  library.action("seating.rank(+Room, +Person, +Size, ?Ranking)", rank, R"(
      Ranks the tables that Person may take with a party of Size people. Ranking has value(Table,
      Value) for each, with the best first.
      - Person is a list that may have `profile(P)`, `dominance(D)`, `extroversion(E)` and
        `friends(Names)`. P is `[Privacy, SelfConsciousness, BarLiking]`, or `selfconscious`,
        `private`, `barfly` or `neutral`.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.rank(cafe, [profile(private)], 1, [value(Best, _) | _]); .print(Best)
      t1)",
                 reads);
  library.action("seating.table(+Room, ?Table, ?Position, ?Features, ?Parties)", tables, R"(
      Gives each table in Room, on backtracking. Parties lists those that sit at it or have reserved
      it.
      - Features is as for seating.affinity.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.table(cafe, Table, Position, _, _); .print(Table, " at ", Position)
      t1 at [2,5])",
                 reads);
  library.action("seating.chair(+Room, ?Table, ?Chair, ?Position, ?State)", chairs, R"(
      Gives each chair in Room, on backtracking. State is `free` or `taken(Agent)`.
      > seating.open(cafe, [size([8, 6]), entrance([0, 3]),
      >   table(t1, [position([2, 5]), chair(left, [1.4, 5])])]);
      > seating.chair(cafe, t1, Chair, _, State); .print(Chair, " is ", State)
      left is free)",
                 reads);
  install_party_actions(library);
}

}  // namespace conatus::seating
