!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      .set.add_all(Set, List);
      while (.member(Item, Set)) { .min(Set, Item); .max(Set, _); .set.remove(Set, Item) }.
