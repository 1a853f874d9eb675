!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { +vote(I, yes); .count(vote(_, _), I); I == .count(vote(Who, What)) }.
