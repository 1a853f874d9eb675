// A guest to whom a mishap may happen. It traces its own view of the visit, against which
// ../reproduce.py checks the room's.
{ include("conatus/seating.asl") }

// Half of all others, so that tables are often shared in extended mode.
seating::friend(Friend) :- .all_names(Names) & .member(Friend, Names) & math.random < 0.5.

+!visit(_, _) : mishap(absent) <- !go.
+!visit(Party, Members)
   <- conatus.trace(came(party(Party)));
      if (mishap(drops) | mishap(dies)) { !!break_off };
      !seating::find_seat(cafe, Party, Members);
      ?seating::seat(_, Chair);
      conatus.trace(sat(chair(Chair)));
      .wait(1000 * math.floor(20 + math.random * 40));
      conatus.trace(went(why(finished)));
      !seating::leave;
      !go.
-!visit(_, _)[error(Error)] : .member(Error, [no_table, too_late, tripped])
   <- conatus.trace(went(why(Error)));
      !linger.

+!seating::walk(_, _) : mishap(dawdles) <- .wait(90000).
+!seating::walk(_, _) : mishap(trips) <- .wait(2000); .fail(error(tripped)).
+!seating::walk(_, _) <- .wait(1000 * math.floor(math.random * 10)).

+!break_off <- .wait(1000 * math.floor(math.random * 15)); !stop.

@stop[atomic]
+!stop : mishap(dies) <- conatus.trace(went(why(died))); !go.
@drop[atomic]
+!stop : not seating::seat(_, _) & .intend(seating::find_seat(_, _, _))
   <- conatus.trace(went(why(dropped)));
      .drop_intention(visit(_, _));
      !!linger.
+!stop.

// It lives on, or its death would free whatever the library had failed to.
+!linger <- .wait(100000); !go.

+!go : .my_name(Me) <- .kill_agent(Me).
