// Percepts: at(X, Y), bay(X, Y), and crate(X, Y) for each one that nobody has claimed.
!work.

+!work
    : at(X, Y)
    & .findall(to(math.abs(U - X) + math.abs(V - Y), U, V), crate(U, V), Crates)
    & .min(Crates, to(_, U, V))
   <- !fetch(U, V);
      !!work.
+!work <- .print("no crate is left").

+!fetch(X, Y) : bay(U, V)
   <- claim(X, Y);
      !go(X, Y);
      lift;
      !go(U, V);
      unload;
      .print("brought the crate from ", X, ",", Y).
-!fetch(_, _)[code(claim(_, _))].  // The other one was quicker.

+!go(X, Y) : at(X, Y).
+!go(X, Y) : at(FromX, FromY) & route.next(FromX, FromY, X, Y, NextX, NextY)
   <- move(NextX, NextY);
      !go(X, Y).
