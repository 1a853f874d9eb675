{ include("guest.asl") }

+!open(Tables) <- seating.open(cafe, [size(10, 10), entrance(0, 5) | Tables]).
+!open_one <- !open([table(only, [position(6, 5), seats(2)])]).
+!open_two
   <- !open([table(corner, [position(9, 9), seats(3)]), table(middle, [position(5, 5), seats(3)])]).

@[test] +!a_guest_walks_to_the_table
   <- !open_one;
      !seating::find_seat(cafe);
      !assert_true(seating::seat(only, _));
      // Two seconds to scan, one to decide, and five to walk.
      !assert_equals(8, conatus.seconds).

@[test] +!a_party_agrees_on_one_table_and_takes_different_chairs
   <- !open_two;
      Sit = { !seating::find_seat(cafe, party, [ann, bob, cat]) };
      Sit |&| !at(bob, Sit) |&| !at(cat, Sit);
      ?seating::seat(Table, First);
      !at(bob, { ?seating::seat(Bobs, Second) });
      !at(cat, { ?seating::seat(Cats, Third) });
      !assert_equals([Table, Table], [Bobs, Cats]);
      .setof(Chair, .member(Chair, [First, Second, Third]), Chairs);
      !assert_equals(3, .length(Chairs)).

@[test] +!strangers_who_want_one_table_get_one_each
   <- !open_two;
      !seating::find_seat(cafe) |&| !at(bob, { !seating::find_seat(cafe) });
      ?seating::seat(Mine, _);
      !at(bob, { ?seating::seat(Bobs, _) });
      .sort([Mine, Bobs], Tables);
      !assert_equals([corner, middle], Tables).

@[test] +!a_guest_gives_up_when_no_table_is_freed
   <- !open_one;
      !at(bob, { !seating::find_seat(cafe) });
      !attempt({ !seating::find_seat(cafe) });
      !assert_true(ended(no_table));
      !assert_false(seating::party(_, _)).

@[test] +!a_waiting_guest_gets_the_table_that_is_left
   <- !open_one;
      !at(bob, { !seating::find_seat(cafe) });
      !start(bob, { .wait(20000); !seating::leave });
      !seating::find_seat(cafe);
      !assert_true(seating.table(cafe, only, _, _, [ann])).

@[test] +!a_party_outlives_its_leader
   <- !open_two;
      !start(bob, { +seating::dominance(0.9); !seating::find_seat(cafe, party, [ann, bob]) });
      !seating::find_seat(cafe, party, [ann, bob]) |&| (.wait(2500); .kill_agent(bob));
      ?seating::seat(Table, _);
      !assert_true(seating.table(cafe, Table, _, _, [party])).
