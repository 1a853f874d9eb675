!main.
+!main <- X = math.sqrt(-1); .print(math.min(1, X), " ", math.max(1, X), " ", math.min(X, 1)).
