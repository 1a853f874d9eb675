size(21000).
sum(0).

+!work : size(N) & .my_name(Me)
    <- lookupArtifact("shared", Id);
       focus(Id);
       for (.range(_, 1, N)) { take(Item); ?sum(Sum); -+sum(Sum + Item) };
       ?sum(Total);
       .send(judge, tell, done(Me, Total)).
