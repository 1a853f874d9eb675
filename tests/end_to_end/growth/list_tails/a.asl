!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      !down(List, N).
+!down([], 0).
+!down([_ | Tail], N) <- .length(Tail, N - 1); !down(Tail, N - 1); .length(Tail, N - 1).
