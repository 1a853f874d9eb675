// A plan of several formulas wakes its agent, which then falls asleep again.
naps(0).
+jag_sleeping : naps(N) & N < 3 <- .print(nap, " ", N); -+naps(N + 1); .print(over).
+jag_awaking <- .print(awake).
