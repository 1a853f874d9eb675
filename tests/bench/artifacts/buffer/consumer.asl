size(100000).
sum(0).

!start.

+!start : size(N)
    <- !find;
       for (.range(_, 1, N)) { take(Item); ?sum(Sum); -+sum(Sum + Item) };
       ?sum(Total);
       .print("total ", Total);
       .stopMAS.

+!find <- lookupArtifact("buffer", Id); focus(Id).
-!find <- .wait(10); !find.
