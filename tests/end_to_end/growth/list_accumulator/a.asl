!main.
+!main : conatus.parameter(n, N)
   <- !up([], N).
+!up(List, N) : .length(List) < N <- !up([item | List], N).
+!up(_, _).
