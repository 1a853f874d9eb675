!step(1).
+!step($i) : true <- !step($next).
+!step(_).
