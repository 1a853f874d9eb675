// Subgoals, results, loops, failure plans and concurrent intentions.
stock(0).
level(5).
mode(calm).

!main.

+!main
   <- for (.range(Day, 1, 150)) {
         !choose(9, 4, Ways);
         !gcd(Ways * Day + 1, 462, Divisor);
         !sum([Day, Ways, Divisor, 4, 5, 6], 0, Total);
         !restock(Total mod 20 + 20);
         !fetch(item(Day, [size(Divisor)]), Where)[priority(Day mod 3)];
         !report(Where, Day mod 12);
      };
      for (.range(Id, 1, 40)) { !!patrol(Id, 400, pos(0, Id)) };
      .wait(done(40));
      (!gcd(84, 36, _) |&| !choose(4, 2, _)).

+!choose(_, 0, 1).
+!choose(N, K, Ways) : K == N <- Ways = 1.
+!choose(N, K, Ways)
   <- !choose(N - 1, K - 1, With); !choose(N - 1, K, Without); Ways = With + Without.

+!gcd(A, 0, A).
+!gcd(A, B, Divisor) : B > 0 <- !gcd(B, A mod B, Divisor).

+!sum([], Total, Total).
+!sum([First | Rest], Before, Total) <- !sum(Rest, Before + First, Total).

+!restock(Wanted)
   <- -+stock(0);
      while (stock(Held) & Held < Wanted) {
         ?level(Level);
         -+level((Level * 3 + Held) mod 11);
         -+stock(Held + 1);
         if (Level > 7) { -+mode(busy) } elif (mode(busy)) { -+mode(calm) };
      }.
+mode(busy) : stock(Held) & Held > 10 <- +alarm(Held); -alarm(_).

+!fetch(item(Id, _), shelf(Id))[priority(0)].
+!fetch(Item, Where)[priority(Priority)] <- !reach(Priority, Item); Where = cart.
+!reach(1, _) <- .fail.
+!reach(Height, _) <- ?ladder(Height).
-!fetch(_, floor)[error(ia_failed)].
-!fetch(Item, Where) <- !fetch(Item, Where)[priority(0)].

+!report(_, 0).
+!report(_, 1).
+!report(_, 2).
+!report(cart, 3).
+!report(floor, 4) <- ?rank(4, _).
+!report(shelf(_), 5) : mode(calm).
+!report(shelf(Id), 6) : Id > 50 & not mode(busy).
+!report(Where, Hour) <- -+seen(Where, Hour).
+?rank(Hour, Rank) <- Rank = Hour * 2 - 1.

+!patrol(Id, 0, _) <- +done(Id).
+!patrol(Id, Left, pos(X, Y))
   <- !turn((X + Y * Id) mod 4, X, Y, Next);
      if (Left mod 100 == 0) { .wait(Id); !tally };
      !patrol(Id, Left - 1, Next).
+!turn(0, X, Y, pos(X + 1, Y)).
+!turn(1, X, Y, pos(X, Y + 1)) : mode(_).
+!turn(Way, X, Y, Next) : Way >= 2 <- Next = pos(math.abs(X - Way) + 1, (Y * Way) mod 7).
@tally[atomic]
+!tally : stock(Held) <- -+stock(Held + 1); .count(.intend(patrol(7, _, _)), _).
