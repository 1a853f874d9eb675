// A belief, a goal, and a plan that uses the one to reach the other.
audience(world).

!greet.

+!greet : audience(Who) <- .print("hello, ", Who).
