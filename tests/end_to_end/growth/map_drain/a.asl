!main.
+!main : conatus.parameter(n, N)
   <- .map.create(Map);
      for (.range(I, 1, N)) { .map.put(Map, key(I), I) };
      while (.map.key(Map, Key)) { .map.value(Map, Value); .map.remove(Map, Key, Value) }.
