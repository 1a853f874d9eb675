!main.
+!main : conatus.parameter(n, N)
   <- .map.create(Map); for (.range(I, 1, N)) { .map.put(Map, key(I), I) }; !drain(Map).
+!drain(Map) : .map.key(Map, Key)
   <- .map.value(Map, Value); .map.remove(Map, Key, Value); !drain(Map).
+!drain(_).
