+!greet[source(Parent)] <- .print("was born of ", Parent, " and draws ", math.random).
+!slip <- .fail.
+jag_shutting_down(Delay) <- .print("has ", Delay, " ms left").
+!hang. +!breed.
