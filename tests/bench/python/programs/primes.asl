// Rules and backtracking.
has_factor(N, D) :- D * D <= N & (N mod D == 0 | has_factor(N, D + 1)).

+!start <- !count(2, 0).

+!count(N, Primes) : N > 3000 <- .print(Primes).
+!count(N, Primes) : has_factor(N, 2) <- !!count(N + 1, Primes).
+!count(N, Primes) <- !!count(N + 1, Primes + 1).
