// From the door to a reserved table. One member, the convener, keeps time and claims the table; the
// others answer it and wait for its word. If it leaves, the next most dominant starts afresh.
{ begin namespace(seating) }

best(Table) :- seating.party.ranking([value(Table, _) | _]).

+!scan : duration(scan_time, Scan) & seating.party.clock(Elapsed, _) <- !pause(Scan - Elapsed).

+!agree(Table, Position, Milliseconds)
    : seating.party.state(reserved(Table, Position, Milliseconds)).
+!agree(_, _, _) : seating.party.state(given_up)
   <- .fail(error(no_table), error_msg("no table became free in time")).
+!agree(_, _, _) : seating.party.state(too_late) <- !miss_place.
+!agree(Table, Position, Milliseconds) : seating.party.convene(Elapsed)
   <- -+elapsed(Elapsed);
      !choose;
      !agree(Table, Position, Milliseconds).
// A convener that is killed sends no news, so the others also look up now and then.
+!agree(Table, Position, Milliseconds) : duration(glance_time, Glance)
   <- .wait(seating::news(_), Glance, _);
      .abolish(seating::news(_));
      !agree(Table, Position, Milliseconds).

// Goes on until the party has a table, or has given up.
+!choose : not seating.party.state(choosing).
+!choose : not best(_) <- !wait_for_table; !choose.
+!choose : seating.party.pattern(proposal) <- !negotiate(1, []); !choose.
+!choose : seating.party.pattern(Pattern) & duration(decision_time, Duration)
   <- !spend(Duration);
      !decide(Pattern);
      !choose.

+!decide(leader) : best(Table) <- !claim(Table, leader).
+!decide(random) : seating.party.ranking(Ranking) & Ranking \== []
   <- .nth(math.floor(math.random * .length(Ranking)), Ranking, value(Table, _));
      !claim(Table, random).
// The last table was taken meanwhile.
+!decide(_).

+!claim(Table, How) : party(_, Party) & elapsed(Elapsed) & Seconds = Elapsed / 1000
   <- seating.party.claim(Table);
      seating.party.settle;
      if (seating.party.state(choosing)) {
         conatus.trace(table_lost(party(Party), table(Table)));
      } else {
         conatus.trace(table_reserved(party(Party), table(Table), how(How), seconds(Seconds)));
         .signal({+seating::announced(Table, How, Seconds)});
         !tell_companions(table(Table));
      }.

+!tell_companions(News) : seating.party.companions(Companions)
   <- !inform(Companions, tell, news(News)).

// Waiting by the entrance.

+!wait_for_table : party(_, Party) & elapsed(Elapsed)
   <- .abolish(seating::released(_));
      seating.party.wait(Elapsed, Until);
      conatus.trace(table_awaited(party(Party)));
      .signal({+seating::waiting});
      !watch(Until).

+!watch(Until) : has_reached(Until) & party(_, Party)
   <- !draw_attention_if_due;
      seating.party.give_up;
      conatus.trace(table_given_up(party(Party)));
      !tell_companions(no_table).
// Nobody reports a table whose guests were killed, or a friend who has just sat down.
+!watch(_) : (released(_) | best(_)) & duration(scan_time, Scan) <- !spend(Scan).
+!watch(Until) : elapsed(Before) & duration(glance_time, Glance) & seating.party.clock(_, Limit)
   <- !draw_attention_if_due;
      if (has_reached(Limit)) { Next = Until } else { Next = math.min(Until, Limit) };
      .wait(seating::released(_), math.min(Glance, Next - Before), Waited);
      -+elapsed(Before + Waited);
      !watch(Until).

// Decision time. elapsed(Milliseconds) adds up planned steps, so that a party which agrees exactly
// at its limit is in time on a real clock too.

has_reached(Time) :- elapsed(Elapsed) & Elapsed >= Time.

+!spend(Duration) : elapsed(Before) & seating.party.clock(_, Limit)
   <- InTime = math.max(0, math.min(Duration, Limit - Before));
      !pause(InTime);
      if (Before + Duration > Limit) { !draw_attention; !pause(Duration - InTime) };
      -+elapsed(Before + Duration).

+!draw_attention_if_due : seating.party.clock(_, Limit) & has_reached(Limit) <- !draw_attention.
+!draw_attention_if_due.

+!draw_attention : party(_, Party) & seating.party.draw_attention(Onlookers)
   <- conatus.trace(attention(party(Party)));
      !inform(Onlookers, signal, attention(Party)).
+!draw_attention.

{ end }
