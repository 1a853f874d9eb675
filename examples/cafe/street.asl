// Sends parties into the café, and keeps the score.
sizes([1, 1, 1, 2, 2, 3, 4]).
profiles([selfconscious, private, barfly, neutral]).
names([ann, bob, cat, dan]).

any(List, Item) :- .nth(math.floor(math.random * .length(List)), List, Item).

!open.

+!open : conatus.parameter(parties, Parties) & conatus.parameter(interval, Interval)
   <- seating.open(cafe, "cafe.toml");
      !furnish;
      for (.range(Number, 1, Parties)) {
         !send_party(Number);
         // In whole seconds, so that parties now and then reach for a table at the same moment.
         .wait(1000 * math.floor(math.random * (2 * Interval + 1)));
      }.

+!furnish
   <- for (seating.table(cafe, Table, Position, _, _)) {
         // Its top leaves room for knees.
         .min(Gap, seating.chair(cafe, Table, _, At, _) & Gap = world.distance(Position, At),
              Least);
         world::add(table, Position, [size(2 * (Least - 0.22))], Table);
         for (seating.chair(cafe, Table, Chair, Point, _)) {
            world::add(chair, Point, [of(Table)], Chair)
         }
      }.

+!send_party(Number) : sizes(Sizes) & any(Sizes, Size) & names(Names)
   <- .findall(Member,
               .nth(Index, Names, Name)
               & Index < Size
               & .concat(Name, Number, Text)
               & .term2string(Member, Text),
               Members);
      for (.member(Member, Members)) { .create_agent(Member, "guest.asl"); !introduce(Member) };
      .send(Members, achieve, visit(party(Number), Members)).

// One guest in three is a regular, and the regulars know each other.
+!introduce(Guest) : profiles(Profiles) & any(Profiles, Profile)
   <- .send(Guest, tell,
            [seating::profile(Profile), seating::dominance(math.random),
             seating::extroversion(math.random)]);
      if (math.random < 1 / 3) { .send(Guest, tell, regular) }.

+sample(Name, Value) <- !add(Name, Value).

@add[atomic]
+!add(Name, Value) : total(Name, Count, Sum) | Count = 0 & Sum = 0
   <- -total(Name, _, _);
      +total(Name, Count + 1, Sum + Value);
      conatus.metric(Name, (Sum + Value) / (Count + 1)).
