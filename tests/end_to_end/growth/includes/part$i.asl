fact($i).
+!goal$i : fact($i).
