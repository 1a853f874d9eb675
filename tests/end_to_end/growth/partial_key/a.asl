!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { +order(item(I, small), [I, paid]) };
      for (.range(I, 1, N)) { ?order(item(I, _), _); ?order(_, [I | _]) }.
