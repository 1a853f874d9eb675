!main.
+!main : conatus.parameter(n, N)
   <- for (.range(I, 1, N)) { +reading(I)[sensor(I)] };
      for (.range(I, 1, N)) { ?reading(_)[sensor(I)] };
      for (.range(I, 1, N)) { -reading(_)[sensor(I)] }.
