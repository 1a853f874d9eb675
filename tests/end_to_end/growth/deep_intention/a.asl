!main.
+!main : conatus.parameter(n, N) <- !down(N).
+!down(0).
+!down(K) : .intend(main) & not .intend(down(K - 1)) <- !down(K - 1); true.
