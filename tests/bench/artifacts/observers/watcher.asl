size(40000).
changes(0).

!start.

+!start <- lookupArtifact("counter", Id); focus(Id); .send(user, tell, watching).
-!start <- .wait(10); !start.

@note[atomic]
+count(N) : N > 0 & changes(Seen) & size(Size)
    <- -+changes(Seen + 1);
       if (N == Size) { .send(user, tell, seen(Seen + 1)) }.
