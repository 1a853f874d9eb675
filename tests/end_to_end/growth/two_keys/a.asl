!main.
+!main : conatus.parameter(n, N) & Side = math.floor(math.sqrt(N))
   <- for (.range(X, 1, Side) & .range(Y, 1, Side)) { +cell(X, Y, 0) };
      for (.range(X, 1, Side) & .range(Y, 1, Side)) { ?cell(X, Y, _) }.
