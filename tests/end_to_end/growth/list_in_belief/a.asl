!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      +items(List);
      for (.range(I, 1, N)) { .wait(1); ?items(Items); .nth(I - 1, Items, I); .random(Items, _) }.
