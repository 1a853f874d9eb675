!main.
+!main : conatus.parameter(n, N) <- for (.range(I, 1, N)) { !!race(I) }.
+!race(I) <- .wait(I) ||| .wait(1000000); !finish.
+!finish <- .done.
