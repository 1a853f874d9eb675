// Whoever approaches asks for this at every step.
navigation::pose([0, 0, 0]).

+hello[source(Guest)] <- .print("welcome, ", Guest).
