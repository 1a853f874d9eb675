!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      !scan(List).
+!scan([]).
+!scan([Head | Tail]) : .prefix([Head], [Head | Tail]) <- !scan(Tail).
