!main.
+!main : conatus.parameter(n, N) <- .findall(I, .range(I, 1, N), List); !drain(List).
+!drain(List) : .empty(List).
+!drain(List) <- .nth(0, List, _); .delete(0, List, Rest); !drain(Rest).
