!main.
@main[atomic]
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { if (not .desire(job(I))) { !!job(I) } };
      for (.range(I, 1, N)) { .drop_desire(job(I)) }.
