// Messages between the two agents.
+!start <- .send(b, achieve, ball(20000, 1, a, b)).

+!ball(0, Hash, _, _) <- .print(Hash).
+!ball(Left, Hash, From, To)
   <- .send(From, achieve, ball(Left - 1, (Hash * 31 + Left) mod 1000003, To, From)).
