// Chooses its plans by its beliefs.
at(0, 0).
energy(20).
heading(0, 1, 0).
heading(1, 0, 1).
heading(2, 63, 0).
heading(3, 0, 63).
food_here :- at(X, Y) & (X * 7 + Y * 13) mod 11 == 0.

+!start <- !live(5000, 1).

+!live(0, Seed) <- .print(Seed).
+!live(Left, Seed) <- !act(Seed mod 4); ?energy(E); !!live(Left - 1, (Seed * 31 + E) mod 1000003).

+!act(_) : energy(E) & E < 15 & food_here <- -+energy(E + 12).
+!act(_) : energy(E) & E < 3 <- -+energy(E + 4).
+!act(Way) : energy(E) & at(X, Y) & heading(Way, DX, DY)
   <- -+at((X + DX) mod 64, (Y + DY) mod 64);
      -+energy(E - 1).
