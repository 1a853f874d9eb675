!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      .reverse(List, Back);
      for (.range(I, 0, N - 1)) {
         .nth(I, List, X); .nth(I, Back, Y); X + Y == .length(List) + 1
      }.
