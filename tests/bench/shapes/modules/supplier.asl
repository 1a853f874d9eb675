// Quotes in whichever namespace the call names, and counts its wins there.
+call(Id, crates(Amount))[reply_in(Lane), urgency(Urgency), source(Buyer)]
   <- !rank(Rank);
      Cost = ((Id * Rank + Amount) mod 23 + Urgency) * 10 + Rank;
      +Lane::quoted(Id, Cost);
      .send(Buyer, tell, Lane::offer(Id, Cost)[days(Rank + Urgency), terms(net(30))]).
+!rank(Rank) : rank(Rank).
+!rank(Rank)
   <- .my_name(Me); .delete("supplier", Me, Digits); .term2string(Rank, Digits); +rank(Rank).
+!close(Id)[outcome(Outcome), lane(Lane), source(Buyer)]
   <- -call(Id, _)[source(Buyer)];
      -Lane::quoted(Id, Cost);
      -+Lane::last(Outcome, Cost).
