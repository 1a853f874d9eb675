#include "stdlib/seating/party_actions.h"

#include <algorithm>
#include <tuple>

#include "stdlib/seating/names.h"
#include "stdlib/seating/rooms.h"

namespace conatus::seating {
namespace {

// An agent's stay in a room. It is destroyed with the agent, between rounds, so that one which is
// killed gives up its place.
struct Visit {
  Visit() = default;
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
  ~Visit() { end(); }

  void end() {
    if (room) std::exchange(room, nullptr)->leave(*party, *member);
  }

  // It gets its room last, so that a visit which fails to be restored has nothing to end.
  void archive(Archive& state) {
    const std::shared_ptr<Room> visited = state.pass(room);
    if (!visited) return;
    state(room_name);
    party = visited->find_party(state.pass(room ? party->name : Value(0)));
    state.require(party != nullptr);
    const std::size_t place = state.pass(party->place_of(member));
    state.require(place < party->members.size() && party->members[place].is_present());
    member = &party->members[place];
    room = visited;
  }

  std::shared_ptr<Room> room;  // Null between visits.
  Value room_name = 0;
  Party* party = nullptr;
  Member* member = nullptr;
};

Visit& visit_of(Context& caller) {
  auto& visit = caller.state<Visit>();
  if (!visit.room) throw Error(caller.agent() + " is in no party");
  return visit;
}

Value ranking_by(Context& caller, const std::vector<const Person*>& judges) {
  const Visit& visit = visit_of(caller);
  return ranking_term(visit.room->layout(),
                      visit.room->survey(*visit.party, caller.now()).ranking(judges));
}

void enter(Context& caller, const Value& room_name, const Value& name, const Value& members,
           const Value& person) {
  auto& visit = caller.state<Visit>();
  if (visit.room) throw Error(caller.agent() + " is already in a party");
  if (!is_name(name)) Property("Party", name).expect("a name without variables");
  const std::shared_ptr<Room>& room = caller.system_state<Rooms>()[room_name];
  const std::vector<std::string> names = Property("Members", members).words();
  std::tie(visit.party, visit.member) =
      room->enter(name, names, caller.agent(), read_person(person), caller.now());
  visit.room = room;
  visit.room_name = room_name;
}

std::optional<std::tuple<Value, Value>> membership(Context& caller) {
  const auto& visit = caller.state<Visit>();
  if (!visit.room) return std::nullopt;
  return std::tuple(visit.room_name, visit.party->name);
}

// Gives the tables that this frees, which are one or none, and the conveners of other parties.
std::tuple<std::vector<Value>, std::vector<Atom>> leave(Context& caller) {
  Visit& visit = visit_of(caller);
  const std::shared_ptr<Room> room = visit.room;
  const std::optional<std::size_t> table = visit.party->table;
  const bool ends_party = visit.party->people().size() == 1;
  visit.end();
  std::vector<Value> released;
  std::vector<Atom> conveners;
  if (table && ends_party) {
    released.push_back(room->layout().tables[*table].name);
    for (const auto& [key, party] : room->parties()) {
      if (party.is_choosing() && party.convener != nullptr)
        conveners.push_back({party.convener->name});
    }
  }
  return {released, conveners};
}

Value state(Context& caller) {
  const Visit& visit = visit_of(caller);
  const Party& party = *visit.party;
  if (!party.table) return Atom{party.has_given_up ? "given_up" : "choosing"};
  if (!visit.member->has_place(caller.now())) return Atom{"too_late"};
  const Table& table = visit.room->layout().tables[*party.table];
  return literal("reserved", table.name, table.position.term(),
                 visit.member->kept_until - caller.now());
}

std::tuple<double, double> clock(Context& caller) {
  const Visit& visit = visit_of(caller);
  return {caller.now() - visit.party->entered,
          milliseconds(visit.party->limit(visit.room->settings()))};
}

std::vector<Atom> speakers(Context& caller) {
  std::vector<Atom> names;
  for (const Member* member : visit_of(caller).party->speakers()) names.push_back({member->name});
  return names;
}

std::vector<Atom> companions(Context& caller) {
  const Visit& visit = visit_of(caller);
  std::vector<Atom> names;
  for (const Member& member : visit.party->members) {
    if (member.is_present() && &member != visit.member) names.push_back({member.name});
  }
  return names;
}

std::optional<double> convene(Context& caller) {
  const Visit& visit = visit_of(caller);
  Party& party = *visit.party;
  const std::vector<const Member*> order = party.speakers();
  if (!party.is_choosing() || party.convener != nullptr ||
      *std::ranges::find_if(order, &Member::is_present) != visit.member)
    return std::nullopt;
  party.convener = visit.member;
  // The first starts from the planned time, so that a real clock's lag cannot pass the limit.
  return std::exchange(party.has_convened, true) ? caller.now() - party.entered
                                                 : milliseconds(visit.room->settings().scan_time);
}

Atom pattern(Context& caller) {
  const Visit& visit = visit_of(caller);
  const Settings& settings = visit.room->settings();
  if (settings.pattern == Pattern::random) return {"random"};
  return {visit.party->has_leader(settings) ? "leader" : "proposal"};
}

Value ranking(Context& caller) { return ranking_by(caller, {&visit_of(caller).member->person}); }

Value joint_ranking(Context& caller) {
  return ranking_by(caller, visit_of(caller).party->people());
}

double threshold(Context& caller, std::uint64_t round) {
  const Visit& visit = visit_of(caller);
  return visit.party->threshold(visit.room->settings(), round);
}

bool speaks(Context& caller) {
  const Visit& visit = visit_of(caller);
  return visit.member->person.extroversion >= visit.room->settings().speaking_extroversion;
}

// It is slow only because, on the virtual clock, a slow action ends once every agent is waiting. By
// then all the claims of this instant are in, and no environment was needed to collect them.
void claim(Context& caller, const Completion& done, const Value& table) {
  const Visit& visit = visit_of(caller);
  if (!visit.party->is_choosing()) throw Error("the party has already chosen");
  visit.party->claim = visit.room->layout().index_of(table);
  done.succeed();
}

void settle(Context& caller) { visit_of(caller).room->settle_claims(caller.now()); }

double wait(Context& caller, double elapsed) {
  const Visit& visit = visit_of(caller);
  const double since = visit.party->waiting_since.value_or(elapsed);
  visit.party->waiting_since = since;
  return since + milliseconds(visit.room->settings().waiting_time);
}

void give_up(Context& caller) { visit_of(caller).party->has_given_up = true; }

std::optional<std::vector<Atom>> draw_attention(Context& caller) {
  const Visit& visit = visit_of(caller);
  if (std::exchange(visit.party->has_drawn_attention, true)) return std::nullopt;
  std::vector<Atom> onlookers;
  for (const Sitter& sitter : visit.room->sitters()) onlookers.push_back({sitter.member->name});
  return onlookers;
}

std::optional<std::tuple<Value, Value>> take_chair(Context& caller, const Value& from) {
  const Visit& visit = visit_of(caller);
  const Chair* chair = visit.room->take_chair(
      *visit.party, *visit.member, Point::read(Property("position", from)), caller.now());
  if (chair == nullptr) return std::nullopt;
  return std::tuple(chair->name, chair->position.term());
}

}  // namespace

void install_party_actions(Library& library) {
  using enum Touches;
  library.state<Visit>("seating.visit");
  library.action("seating.party.enter(+Room, +Party, +Members, +Person)", enter, R"(
      Private. The agent enters Room as one of Party.
      - Person is as for seating.rank.)");
  library.action("seating.party.membership(?Room, ?Party)", membership,
                 "Private. The agent is in Room as one of Party.", reads);
  library.action(
      "seating.party.leave(-Released, -Waiting)", leave,
      "Private. The agent leaves. Released lists the table that its party thereby gives up, and "
      "Waiting those to tell of that.");
  library.action(
      "seating.party.state(?State)", state,
      "Private. State is choosing, given_up, too_late or reserved(Table, Position, Milliseconds).",
      reads);
  library.action(
      "seating.party.clock(?Elapsed, ?Limit)", clock,
      "Private. The milliseconds since the party entered, and those it has to choose in.", reads);
  library.action("seating.party.speakers(?Members)", speakers,
                 "Private. Members are the party, in the order in which they propose.", reads);
  library.action("seating.party.companions(?Members)", companions,
                 "Private. Members are the others of the party that are in the room.", reads);
  library.action(
      "seating.party.convene(-Elapsed)", convene,
      "Private. The agent takes charge of the choice, if nobody has and it is the most dominant.");
  library.action("seating.party.pattern(?Pattern)", pattern,
                 "Private. The party chooses by leader, proposal or random.", reads);
  library.action("seating.party.ranking(?Ranking)", ranking,
                 "Private. As seating.rank, for the agent in its party.", reads);
  library.action("seating.party.joint_ranking(?Ranking)", joint_ranking,
                 "Private. As seating.rank, by the sum of the members' values.", reads);
  library.action("seating.party.threshold(+Round, ?Share)", threshold,
                 "Private. In Round, a member approves a table that has Share of its best value.",
                 reads);
  library.action("seating.party.speaks", speaks,
                 "Private. The agent approves aloud, and not with a nod.", reads);
  library.action("seating.party.claim(+Table)", claim,
                 "Private. Claims Table, and waits for the other claims of this instant.");
  library.action("seating.party.settle", settle,
                 "Private. Grants or refuses every claim in the room.");
  library.action(
      "seating.party.wait(+Elapsed, -Until)", wait,
      "Private. The party waits for a table, at most until Until milliseconds after it entered.");
  library.action("seating.party.give_up", give_up, "Private. The party stops waiting.");
  library.action("seating.party.draw_attention(-Onlookers)", draw_attention,
                 "Private. Onlookers are all that are seated. Succeeds once for each party.");
  library.action(
      "seating.party.take_chair(+From, -Chair, -Position)", take_chair,
      "Private. Takes the best free chair at the party's table, if a place is still kept.");
}

}  // namespace conatus::seating
