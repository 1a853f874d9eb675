// Finds a seat with its party, stays a while, and goes.
{ include("conatus/seating.asl") }

seating::friend(Friend) :- regular & .df_search(regular, Regulars) & .member(Friend, Regulars).

+regular <- .df_register(regular).

+!visit(Party, Members) : conatus.parameter(stay, Seconds)
   <- world::become(guest);
      world::enter([0, 4]);
      !seating::find_seat(cafe, Party, Members);
      ?seating::seat(Table, Chair);
      .print("sits on ", Chair);
      !rate(Table);
      !report(share_seated, 1);
      .wait(Seconds * 1000);
      !seating::leave;
      !go.
-!visit(_, _)[error(no_table)] <- .print("gives up"); !report(share_seated, 0); !go.

+!go : .my_name(Me) <- world::vacate; world::go([-1.5, 4]); .kill_agent(Me).

+!seating::walk(Table, _) <- world::go(Table, 1).
+!seating::sit(Chair, _) <- world::go(Chair); world::sit(Chair).

+seating::proposed(Table) <- .print("How about ", Table, "?").
+seating::answered(_, yes) <- .print("Fine.").
+seating::answered(_, nod) <- .print("nods").
+seating::answered(_, no) <- .print("I'd rather not.").
+seating::waiting <- .print("waits by the entrance").
+seating::attention(Party) <- .print("looks up at ", Party).

+seating::announced(Table, How, Seconds)
   <- .print("heads for ", Table, " (", How, ", after ", Seconds, " s)");
      !report(mean_seconds_to_choose, Seconds).

+!rate(Table) : seating::profile(Profile) & seating.table(cafe, Table, _, Features, _)
   <- seating.affinity(Profile, Features, Score);
      !report(mean_affinity, Score).

+!report(Name, Value) <- .send(street, signal, sample(Name, Value)).
