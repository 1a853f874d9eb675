!main.
+!main <-
   +fact($i); ?fact($i);
   .abolish(fact(_)).
