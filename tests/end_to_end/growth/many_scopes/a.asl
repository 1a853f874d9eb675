!main.
+!main : conatus.parameter(n, N) <- for (.range(I, 1, N)) { !!job(I) }.
+!job(I) <- !inner. { +!inner <- .wait(I). }
