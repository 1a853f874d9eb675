!main.
+!main : conatus.parameter(n, N) <- !grow(N, "").
+!grow(0, _).
+!grow(K, Text) <- .concat("<section>", Text, "some more words</section>", More); !grow(K - 1, More).
