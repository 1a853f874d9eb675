// Never sleeps, so the clock has to move on without it.
+!poll <- !poll(0).
+!poll(Count) : enough <- .print("polled ", Count, " times").
+!poll(Count) <- !poll(Count + 1).

+!unpack(_, _, _, _). +!bind(_, _, _). +!breed. +!slip. +!hang.
