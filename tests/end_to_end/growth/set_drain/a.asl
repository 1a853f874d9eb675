!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List); .set.add_all(Set, List); !drain(Set).
+!drain(Set) : .member(Item, Set)
   <- .min(Set, Item); .max(Set, _); .set.remove(Set, Item); !drain(Set).
+!drain(_).
