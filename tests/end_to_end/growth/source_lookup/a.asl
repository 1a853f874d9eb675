!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { +offer(I)[source(I)]; +ready[source(I)] };
      for (.range(I, 1, N)) { ?offer(_)[source(I)]; ?ready[source(I)] };
      for (.range(I, 1, N)) { .abolish(offer(_)[source(I)]); -ready[source(I)] }.
