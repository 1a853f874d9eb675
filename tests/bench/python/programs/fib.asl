// Subgoals that return their results.
+!start <- !fib(20, F); .print(F).

+!fib(N, N) : N < 2.
+!fib(N, F) : N >= 2 <- !fib(N - 1, A); !fib(N - 2, B); F = A + B.
