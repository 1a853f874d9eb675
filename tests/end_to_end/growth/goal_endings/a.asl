!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { !!job(I) };
      .wait(1);
      for (.range(I, 1, N) & .intend(job(I))) { .succeed_goal(job(I)) }.
+!job(_) <- .wait(1000).
