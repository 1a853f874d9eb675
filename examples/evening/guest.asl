// One of a party that agrees on a table, is served there, and talks.
{ include("conatus/seating.asl") }
{ include("manners.asl") }

!visit.
+!visit : .findall(Each, world.product(Each), Menu) & .shuffle(Menu, [Wish | _])
   <- world::enter;
      !survey;
      !seating::find_seat(hall, friends, [ann, bob, cy]);
      ?seating::seat(Table, _);
      .print("sits at ", Table);
      world::order(Wish, Order);
      .wait(world::holding(Order));
      if (talks_to(Other)) { !!talk(Other) };
      world::consume(Order);
      .wait(not posture::partner(_));
      !seating::leave;
      world::go([0, 4]);
      world::leave.

seating::profile(Profile) :- default::temper(Profile, _).
seating::dominance(Dominance) :- default::temper(_, Dominance).
+!seating::walk(Table, _) <- world::go(Table, 1).
+!seating::sit(Chair, _) <- world::go(Chair); world::sit(Chair).

// The seating model's room is made from the world's tables and chairs.
+!survey
   <- .findall(table(Table, [position(Point) | Chairs]),
               world.instance(table, Table) & world.position(Table, Point) & chairs(Table, Chairs),
               Tables);
      seating.open(hall, [size(13, 10), entrance(0, 4), counter(9, 9) | Tables]).

chairs(Table, Chairs)
   :- .findall(chair(Chair, Point),
               world.instance(chair, Chair)
               & world.property(Chair, of, Table)
               & world.position(Chair, Point),
               Chairs).
