// From a reserved table to a chair.
{ begin namespace(seating) }

whereabouts(Point) :- position(Point) | setting(entrance, Point).

+!occupy(Search, Table, Position, Milliseconds)
   <- ++table(Table);
      +walking(Search);
      !!hold_place(Search, Milliseconds);
      !reach(Search, Table, Position);
      -walking(Search);
      !take_chair(Table).

// In an intention of its own, so that it works even while the walk is suspended.
+!hold_place(Search, Milliseconds)
   <- .wait(not (seating::walking(Search) & seating::searching(Search)), Milliseconds, _);
      !end_walk(Search).

@end_walk[atomic]
+!end_walk(Search) : walking(Search) & searching(Search)
   <- !withdraw;
      .succeed_goal(seating::reach(Search, _, _)).
+!end_walk(Search) <- -walking(Search).

+!reach(_, Table, Position) : .relevant_plan({+!seating::walk(Table, Position)}, _)
   <- !walk(Table, Position).
+!reach(_, _, Position) <- !usual_walk(Position).

+!usual_walk([X, Y]) : whereabouts([FromX, FromY]) & setting(walking_speed, Speed)
   <- !pause(math.round(1000 * math.sqrt((X - FromX) ** 2 + (Y - FromY) ** 2) / Speed)).

+!take_chair(Table) : party(_, Party) & whereabouts(Point)
   <- if (not seating.party.state(reserved(_, _, _))) { !miss_place };
      seating.party.take_chair(Point, Chair, Position);
      conatus.trace(chair_taken(party(Party), table(Table), chair(Chair)));
      if (.relevant_plan({+!seating::sit(Chair, Position)}, _)) { !sit(Chair, Position) };
      ++seat(Table, Chair).
+!take_chair(_) <- !miss_place.

+!miss_place <- .fail(error(too_late), error_msg("its place at the table is no longer kept")).

{ end }
